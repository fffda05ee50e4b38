#include "solve/links/rods.hpp"

namespace carom {

void Rods::load(const Leg& leg, std::span<const Assembly* const> assemblies, double slice,
                SlicedBodies& bodies) {
  frame_count_ = 0;
  ends_by_slot_.clear();
  if (!assemblies.empty()) frame_by_slot_.assign(bodies.spare_slot(0), kInMesh);
  for (const Assembly* assembly : assemblies) {
    if (!assembly->is_frame) continue;
    if (frames_.size() == frame_count_) frames_.emplace_back();
    frames_[frame_count_].load(leg, *assembly, bodies, ends_by_slot_);
    for (const std::uint32_t mover : assembly->members) {
      frame_by_slot_[leg.movers.mover[mover].slot] = frame_count_;
    }
    ++frame_count_;
  }
  meshes_.load(leg, assemblies, slice, bodies);
}

double Rods::account(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
  double work = meshes_.account(leg, kick, bodies);
  for (Frame& frame : frames()) work += frame.account(leg, kick, bodies);
  return work;
}

}  // namespace carom
