#include "forces/stiffness.hpp"

#include <carom/limits.hpp>

#include <algorithm>
#include <cmath>

#include "base/room.hpp"
#include "forces/scope.hpp"

namespace carom {
namespace {

/// If nothing does, constant drag has nothing to hold a body against, and its closed form is exact.
bool anything_presses(const State& state) {
  return state.settings.gravity != Vec2{} || state.bodies.any_pushed || state.links.rows() > 0 ||
         !state.grabs.empty() || state.forces.has_flows() || state.forces.has_attraction();
}

double top_speed(const Bodies& bodies) {
  double most = 0;
  for (const Motion& motion : bodies.motion) most = std::max(most, length_squared(motion.velocity));
  return std::sqrt(most);
}

}  // namespace

void Stiffness::find(const State& state, const Media& media, double duration) {
  bodies_.clear();
  by_row_.clear();
  if (state.forces.drags.entries().empty() && !state.forces.has_flows()) return;
  const Bodies& bodies = state.bodies;
  refill(by_row_, bodies.rows(), Level::kNone);
  const bool may_hold = anything_presses(state);
  // A blow may give any body this speed within the interval.
  const double fastest = top_speed(bodies);
  const double changes = duration / kMostChange;

  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    const Matter& matter = bodies.matter[row];
    if (!matter.is_free() || !bodies.is_awake(row)) continue;
    const Motion& motion = bodies.motion[row];
    Medium sum;
    Vec2 pull = state.settings.gravity + bodies.push[row].force / matter.mass;
    // A force that the body may reach counts in full. One that is split from the motion would act
    // on half of the next interval's way too, so this looks two intervals ahead.
    const auto share_of = [&](const auto& def) {
      return exposure(def, state, row, 4 * duration) > 0 ? 1.0 : 0.0;
    };
    media.for_each(state, matter, motion.position, 0, share_of, [&](const Medium& medium) {
      sum.constant += medium.constant;
      sum.linear += medium.linear;
      if (medium.quadratic > 0)
        sum.linear += 2 * medium.quadratic * (fastest + length(medium.velocity));
      sum.quadratic += medium.quadratic;
      sum.pace += medium.pace;
      pull += medium.lift;
    });
    if (sum.constant + sum.linear + sum.quadratic > 0) by_row_[row] = Level::kMild;
    // A body that is slow now may be at its terminal speed within the interval.
    const double rate = sum.linear + std::sqrt(sum.quadratic * largest_component(pull));
    const double dry = may_hold && sum.constant > 0 ? sum.constant / length(motion.velocity) : 0;
    // No path may have an acceleration beyond the limit, though its resistance may well cancel it.
    if ((rate + dry + sum.pace) * changes <= 1 && largest_component(pull) <= limits::kMaxMagnitude)
      continue;
    by_row_[row] = Level::kStiff;
    if (bodies_.empty()) make_room(bodies_, bodies.rows());
    bodies_.push_back({row, rate * changes, dry * changes, sum.pace * changes});
  }
}

}  // namespace carom
