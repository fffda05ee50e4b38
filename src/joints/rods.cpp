#include "joints/rods.hpp"

namespace carom {

void Rods::load(const Interval& interval, std::span<const Articulation* const> articulations,
                std::uint8_t rung, SolverBodies& bodies) {
  if (articulations.empty()) return;
  restart_all(interval.arena, frames_, cloths_, strays_);
  frames_.reserve(articulations.size());
  ends_by_slot_.restart(interval.arena);
  first_kept_slot_ = bodies.spare_slot(0);
  part_by_slot_.restart(interval.arena, first_kept_slot_, 0);
  for (const Articulation* articulation : articulations) {
    if (!articulation->is_frame()) continue;
    const auto part = static_cast<std::uint32_t>(frames_.size());
    frames_.emplace_back().load(interval, *articulation, bodies, ends_by_slot_);
    for (const std::uint32_t mover : articulation->members) {
      part_by_slot_[interval.movers.mover[mover].slot] = part;
    }
  }
  for (const Articulation* articulation : articulations) {
    if (!articulation->is_frame()) load_cloth(interval, *articulation, rung, bodies);
  }
}

void Rods::load_cloth(const Interval& interval, const Articulation& articulation, std::uint8_t rung,
                      SolverBodies& bodies) {
  if (cloths_.empty()) spare_.reset(interval.arena, bodies.spare_slot(1));
  Cloth& cloth = *articulation.cloth;
  const auto part = static_cast<std::uint32_t>(frames_.size() + cloths_.size());
  const auto first_slot = static_cast<std::uint32_t>(part_by_slot_.size());
  cloth.load(interval, rung, first_slot, bodies, spare_);
  cloths_.push_back(&cloth);
  part_by_slot_.resize(first_slot + cloth.places(), part);
  for (const ClothNodes::Borrowed& node : cloth.nodes().borrowed()) part_by_slot_[node.slot] = part;
}

double Rods::account(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  double work = 0;
  for (Cloth* const cloth : cloths_) work += cloth->account(interval, kick, bodies);
  for (Frame& frame : frames()) work += frame.account(interval, kick, bodies);
  return work;
}

}  // namespace carom
