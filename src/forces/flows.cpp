#include "forces/flows.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

#include "base/room.hpp"
#include "forces/gusts.hpp"
#include "forces/scope.hpp"

namespace carom {
namespace {

// The largest acceleration that a world accepts from its user, which keeps a step within a double.
constexpr double kMostLift = 1e30;

double diameter_over_mass(const Matter& matter) { return 2 * matter.radius / matter.mass; }

/// The acceleration for each unit of speed through the flow.
double resistance(const auto& def, double speed) { return def.linear + def.quadratic * speed; }

/// The acceleration of a body that is wholly under: Archimedes' principle.
Vec2 buoyancy(const FluidDef& def, const Matter& matter, Vec2 gravity) {
  const double displaced = def.density * std::numbers::pi * square(matter.radius);
  const Vec2 lift = gravity * -(displaced / matter.mass);
  return lift / std::max(1.0, largest_component(lift) / kMostLift);
}

Flows::Acceleration acceleration_of(const State& state, std::span<const Gusts> gusts,
                                    std::size_t row, double duration) {
  const Motion& motion = state.bodies.motion[row];
  const Matter& matter = state.bodies.matter[row];
  Flows::Acceleration sum;
  Vec2 lift;
  double total_rate = 0;
  for (const auto& [key, def] : state.forces.fluids.entries()) {
    const double share = exposure(def, state, row, duration);
    if (share == 0) continue;
    const Vec2 slip = def.velocity - motion.velocity;
    const double rate = share * diameter_over_mass(matter) * resistance(def, length(slip));
    (def.velocity == Vec2{} ? sum.resisting : sum.driving) += slip * rate;
    total_rate += rate;
    if (def.density > 0) lift += buoyancy(def, matter, state.settings.gravity) * share;
  }
  const auto winds = state.forces.winds.entries();
  for (std::size_t index = 0; index < winds.size(); ++index) {
    const double share = exposure(winds[index].def, state, row, duration);
    if (share == 0) continue;
    const Vec2 slip = gusts[index].air_at(motion.position) - motion.velocity;
    const double rate = share * resistance(winds[index].def, length(slip));
    sum.driving += slip * rate;
    total_rate += rate;
  }
  // However short of intervals the step is, no body overshoots the flow.
  const double easing = 1 / std::max(1.0, total_rate * duration);
  return {sum.resisting * easing, (sum.driving + lift) * easing,
          easing < 1 || largest_component(lift) > kMostLift / 2};
}

}  // namespace

void Flows::find_accelerations(const State& state, double time, double duration, Workers& workers,
                               std::vector<Acceleration>& out) {
  gusts_.clear();
  for (const auto& [key, def] : state.forces.winds.entries()) {
    gusts_.emplace_back(def, state.settings.seed, time);
  }
  refill(out, state.bodies.rows(), {});
  workers.for_items(out.size(), [&](std::uint32_t row) {
    if (state.bodies.matter[row].is_free())
      out[row] = acceleration_of(state, gusts_, row, duration);
  });
}

bool Flows::begin(const State& state, double time, double duration, Workers& workers,
                  std::span<Vec2> accelerations) {
  find_accelerations(state, time, duration, workers, before_);
  refit(starts_, before_.size());
  for (std::size_t row = 0; row < before_.size(); ++row) {
    starts_[row] = state.bodies.motion[row].position;
    accelerations[row] += pull_on(row);
  }
  return std::none_of(before_.begin(), before_.end(),
                      [](const Acceleration& each) { return each.is_eased; });
}

void Flows::finish(State& state, double time, double duration, Workers& workers) {
  find_accelerations(state, time, duration, workers, after_);
  double resisting_work = 0;
  double driving_work = 0;
  for (std::size_t row = 0; row < before_.size(); ++row) {
    Motion& motion = state.bodies.motion[row];
    const Acceleration& before = before_[row];
    const Vec2 resisting_kick = (after_[row].resisting - before.resisting) * (duration / 2);
    const Vec2 driving_kick = (after_[row].driving - before.driving) * (duration / 2);
    const Vec2 mean_velocity = motion.velocity + (resisting_kick + driving_kick) / 2;
    const Vec2 travel = motion.position - starts_[row];
    const double mass = state.bodies.matter[row].mass;
    const double work = mass * (dot(before.resisting, travel) + dot(resisting_kick, mean_velocity));
    // A reel can take a body back along its way within the interval, and was then spared this much.
    const bool is_spared = work > 0 && !state.links.at(state.bodies.identity[row].id).empty();
    (is_spared ? driving_work : resisting_work) += work;
    driving_work += mass * (dot(before.driving, travel) + dot(driving_kick, mean_velocity));
    motion.velocity += resisting_kick + driving_kick;
  }
  state.tally.lost.drag -= resisting_work;
  state.tally.added_energy += driving_work;
}

double Flows::fastest_rate(const State& state) {
  if (!state.forces.has_flows()) return 0;
  const double gravity = length(state.settings.gravity);
  double fastest = 0;
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    const Matter& matter = state.bodies.matter[row];
    if (!matter.is_free()) continue;
    const Vec2 velocity = state.bodies.motion[row].velocity;
    double rate = 0;
    for (const auto& [key, def] : state.forces.fluids.entries()) {
      if (!may_act_in_step(def, state, row)) continue;
      const double scale = diameter_over_mass(matter);
      // A body that is slow now may be at its terminal speed within the step.
      const double pull =
          length(state.settings.gravity + buoyancy(def, matter, state.settings.gravity));
      rate += scale * resistance(def, 2 * length(def.velocity - velocity)) +
              std::sqrt(scale * def.quadratic * pull);
      // It bobs on the surface at this angular frequency.
      if (def.region) rate += std::sqrt(scale * def.density * gravity);
    }
    for (const auto& [key, def] : state.forces.winds.entries()) {
      if (!may_act_in_step(def, state, row)) continue;
      const double slip = length(def.velocity - velocity) + def.gust * length(def.velocity);
      rate += resistance(def, 2 * slip);
    }
    fastest = std::max(fastest, rate);
  }
  return fastest;
}

}  // namespace carom
