#include "forces/stiffness.hpp"

#include <carom/limits.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/room.hpp"
#include "forces/force_formula.hpp"
#include "forces/scope.hpp"
#include "state/geometry.hpp"

namespace carom {
namespace {

/// If nothing does, constant drag has nothing to hold a body against, and its closed form is exact.
bool anything_presses(const State& state) {
  return state.settings.gravity != Vec2{} || state.bodies.any_pushed || state.any_joined() ||
         !state.grabs.empty() || state.forces.has_flows() || state.forces.has_attraction();
}

double top_speed(const Bodies& bodies) {
  double most = 0;
  for (const Motion& motion : bodies.motion) most = std::max(most, length_squared(motion.velocity));
  return std::sqrt(most);
}

/// How many times in a second the torque of fluids on a shaped body changes, at the most. None if
/// it is in no fluid.
std::optional<double> pace_of_turning(const State& state, std::uint32_t row, const Sweep& reach) {
  const Matter& matter = state.bodies.matter[row];
  const Geometry* const geometry = state.bodies.geometry[row].get();
  if (geometry == nullptr) return std::nullopt;
  std::optional<double> pace;
  for (const auto& [key, def] : state.forces.fluids.entries()) {
    if (exposure(def, matter, reach, Wrapping(state.settings)) == 0) continue;
    // It swings about its centre of buoyancy, and rolls on a waterline as long as its diameter.
    const double moment =
        matter.radius * (geometry->area + (def.region ? square(matter.radius) * 2 / 3 : 0));
    const double righting = def.density * length(state.settings.gravity) * moment;
    pace = std::max(pace.value_or(0), std::sqrt(righting / inertia(matter)) +
                                          std::abs(state.bodies.motion[row].spin));
  }
  return pace;
}

/// Whether a link, a joint or friction ties what its own drag slows to what that does not. Split
/// from the motion, the drag would pull them apart in every step. A crowd slips more than that
/// anyway.
bool passes_own_drag_on(const State& state, std::uint32_t row) {
  if (!has_drag(state.bodies.traits[row])) return false;
  if (state.is_joined(state.bodies.identity[row].id)) return true;
  const History& history = state.bodies.history[row];
  if (history.crowded_for > 0) return false;
  for (std::uint32_t at = history.first_contact; at != kNoContact; at = state.contacts[at].next) {
    if (state.contacts[at].load.tangent_force != 0) return true;
  }
  return false;
}

/// What the media that a body may reach do to it, but for its own speed.
struct Resistance {
  bool is_any = false;
  bool needs_substeps = false;  // However mild it is.
  double constant = 0;
  double rate = 0;
  double pace = 0;
};

/// Those choose their own substeps, so they are never stiff here.
bool is_resisted_by_formula(const State& state, const Matter& matter) {
  return std::ranges::any_of(state.forces.formulas.entries(), [&](const auto& entry) {
    return may_resist(entry.def) && is_among(entry.def.groups, matter);
  });
}

/// A blow may give any body the speed of the `fastest` within the interval.
Resistance resistance_to(const State& state, const Media& media, std::uint32_t row, double fastest,
                         double duration) {
  const Bodies& bodies = state.bodies;
  const Matter& matter = bodies.matter[row];
  const Motion& motion = bodies.motion[row];
  Medium sum;
  Vec2 pull = state.gravity_on(row) + bodies.push[row].force / matter.mass;
  // A force that its circle may reach counts in full. One that is split from the motion would act
  // on half of the next interval's way too, so this looks two intervals ahead.
  const Sweep reach{motion.position, matter.radius, motion.velocity * (4 * duration)};
  const Passage passage{.matter = matter, .sweep = reach, .counts_in_full = true};
  media.for_each(state, bodies.traits[row], passage, [&](const Medium& medium) {
    sum.constant += medium.constant;
    sum.linear += medium.linear;
    if (medium.quadratic > 0)
      sum.linear += 2 * medium.quadratic * (fastest + length(medium.velocity));
    sum.quadratic += medium.quadratic;
    sum.pace += medium.pace;
    pull += medium.lift;
  });
  const std::optional<double> turning = pace_of_turning(state, row, reach);
  // No path may have an acceleration beyond the limit, though its resistance may well cancel it.
  const bool is_in_range = largest_component(pull) <= limits::kMaxMagnitude;
  return {.is_any = sum.constant + sum.linear + sum.quadratic > 0 ||
                    is_resisted_by_formula(state, matter),
          .needs_substeps = turning || !is_in_range || passes_own_drag_on(state, row),
          .constant = sum.constant,
          // A body that is slow now may be at its terminal speed within the interval.
          .rate = std::max(sum.linear + std::sqrt(sum.quadratic * largest_component(pull)),
                           matter.rotates ? bodies.traits[row].spin_drag : 0),
          .pace = std::max(sum.pace, turning.value_or(0))};
}

/// Whether that is the same for every body.
bool resists_all_alike(const State& state) {
  const auto is_for_all = [](const auto& entry) { return !is_limited(entry.def); };
  const auto is_even = [&](const auto& entry) { return is_for_all(entry) && entry.def.gust == 0; };
  return state.bodies.traits.values.empty() && !state.bodies.any_pushed &&
         state.forces.fluids.entries().empty() &&
         std::ranges::all_of(state.forces.formulas.entries(), is_for_all) &&
         std::ranges::all_of(state.forces.drags.entries(), is_for_all) &&
         std::ranges::all_of(state.forces.winds.entries(), is_even);
}

}  // namespace

void Stiffness::find(const State& state, const Media& media, double duration) {
  bodies_.clear();
  by_row_.clear();
  const Bodies& bodies = state.bodies;
  if (state.forces.drags.entries().empty() && !state.forces.has_flows() &&
      state.forces.formulas.entries().empty() &&
      std::ranges::none_of(bodies.traits.values, has_drag)) {
    return;
  }
  refill(by_row_, bodies.rows(), Level::kNone);
  const bool may_hold = anything_presses(state);
  const double fastest = top_speed(bodies);
  const double changes = duration / kMostChange;
  const bool is_alike = resists_all_alike(state);

  std::optional<Resistance> resistance;
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (!bodies.matter[row].is_free() || !bodies.is_awake(row)) continue;
    if (!is_alike || !resistance) resistance = resistance_to(state, media, row, fastest, duration);
    const auto& [is_any, needs_substeps, constant, rate, pace] = *resistance;
    if (is_any) by_row_[row] = Level::kMild;
    const double dry =
        may_hold && constant > 0 ? constant / length(bodies.motion[row].velocity) : 0;
    if (!needs_substeps && (rate + dry + pace) * changes <= 1) continue;
    by_row_[row] = Level::kStiff;
    if (bodies_.empty()) make_room(bodies_, bodies.rows());
    bodies_.push_back({row, rate * changes, dry * changes, pace * changes});
  }
}

}  // namespace carom
