#include "solve/links/rods.hpp"

namespace carom {

void Rods::load(const Leg& leg, std::span<const Assembly* const> assemblies, std::uint8_t rung,
                SlicedBodies& bodies) {
  if (assemblies.empty()) return;
  restart_all(leg.arena, frames_, meshes_, strays_);
  frames_.reserve(assemblies.size());
  ends_by_slot_.restart(leg.arena);
  first_kept_slot_ = bodies.spare_slot(0);
  part_by_slot_.restart(leg.arena, first_kept_slot_, 0);
  for (const Assembly* assembly : assemblies) {
    if (!assembly->is_frame()) continue;
    const auto part = static_cast<std::uint32_t>(frames_.size());
    frames_.emplace_back().load(leg, *assembly, bodies, ends_by_slot_);
    for (const std::uint32_t mover : assembly->members) {
      part_by_slot_[leg.movers.mover[mover].slot] = part;
    }
  }
  for (const Assembly* assembly : assemblies) {
    if (!assembly->is_frame()) load_mesh(leg, *assembly, rung, bodies);
  }
}

void Rods::load_mesh(const Leg& leg, const Assembly& assembly, std::uint8_t rung,
                     SlicedBodies& bodies) {
  if (meshes_.empty()) spare_.reset(leg.arena, bodies.spare_slot(1));
  Mesh& mesh = *assembly.mesh;
  const auto part = static_cast<std::uint32_t>(frames_.size() + meshes_.size());
  const auto first_slot = static_cast<std::uint32_t>(part_by_slot_.size());
  mesh.load(leg, rung, first_slot, bodies, spare_);
  meshes_.push_back(&mesh);
  part_by_slot_.resize(first_slot + mesh.places(), part);
  for (const MeshNodes::Borrowed& node : mesh.nodes().borrowed()) part_by_slot_[node.slot] = part;
}

double Rods::account(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
  double work = 0;
  for (Mesh* const mesh : meshes_) work += mesh->account(leg, kick, bodies);
  for (Frame& frame : frames()) work += frame.account(leg, kick, bodies);
  return work;
}

}  // namespace carom
