#include "joints/springs.hpp"

#include <algorithm>
#include <cmath>

#include "dynamics/free_body_notes.hpp"
#include "joints/link_load.hpp"
#include "joints/link_substeps.hpp"

namespace carom {
namespace {

// A row needs a length, to have a direction. This is in radii.
constexpr double kShortestRow = 1e-4;

}  // namespace

std::span<const std::uint32_t> Springs::find_implicit(const Interval& interval) {
  restart_all(interval.arena, paces_, implicit_);
  if (interval.graph.springs().empty()) return {};
  paces_.reserve(interval.graph.springs().size());
  weigh_networks(interval);
  for (const std::uint32_t link : interval.graph.springs()) {
    const Tie& tie = interval.graph[link];
    const Link& spring = interval.state.links.all[link];
    LinkLoad& load = interval.state.links.load[link];
    const bool was_implicit = load.is_implicit;
    load.is_implicit =
        any_mover(tie) != Movers::kNone && paces_.emplace_back(pace_of(interval, link)).is_implicit;
    if (!load.is_implicit) continue;
    implicit_.push_back(link);
    load.reeled =
        std::max(spring.length, kShortestRow * interval.movers.path[any_mover(tie)].radius);
    load.is_reeled_in = true;
    if (was_implicit) continue;
    load.stretch = length(span_from(tie, interval.movers, 0).position) - spring.length;
    load.earlier_force = 0;
  }
  return implicit_;
}

void Springs::enrol(const Interval& interval, Islands& islands) {
  for (const std::uint32_t link : interval.graph.springs()) {
    LinkLoad& load = interval.state.links.load[link];
    if (load.is_implicit) continue;
    const Tie& tie = interval.graph[link];
    const Link& spring = interval.state.links.all[link];
    const Vec2 span = span_from(tie, interval.movers, 0).position;
    const double force = spring.stiffness * (length(span) - spring.length);
    add_to_paths(interval.movers, tie, span, force);
    if (any_mover(tie) == Movers::kNone)
      load.tension += force * interval.duration * interval.state.settings.rate;
  }
  for (const Pace& pace : paces_) {
    islands.tether(interval, interval.graph[pace.link], pace.substeps);
    if (pace.least_substeps > kAlwaysAffordable) islands.require(pace.mover, pace.least_substeps);
  }
}

void Springs::weigh_networks(const Interval& interval) {
  networks_.reset(interval.movers.count());
  degrees_.restart(interval.arena, interval.movers.count(), 0);
  network_sizes_.restart(interval.arena, interval.movers.count(), 0);
  for (const std::uint32_t link : interval.graph.springs()) {
    const auto& [from, to] = interval.graph[link];
    if (from.moves() && to.moves()) networks_.join(from.mover, to.mover);
    if (from.is_free(interval.movers)) ++degrees_[from.mover];
    if (to.is_free(interval.movers)) ++degrees_[to.mover];
  }
  for (const std::uint32_t link : interval.graph.springs()) {
    const std::uint32_t mover = any_mover(interval.graph[link]);
    if (mover != Movers::kNone) ++network_sizes_[networks_.root(mover)];
  }
}

/// Share each body's mass equally among its springs, and the network falls apart into pairs. None
/// of its modes is faster than the fastest of those (Irons' theorem).
Springs::Pace Springs::pace_of(const Interval& interval, std::uint32_t link) {
  const Link& spring = interval.state.links.all[link];
  double inverse_mass = 0;
  bool is_driven = false;
  for (const End& end : interval.graph[link]) {
    if (!end.moves()) continue;
    inverse_mass += degrees_[end.mover] * inverse_mass_of(interval.movers, end);
    is_driven = is_driven || !end.is_free(interval.movers);
  }
  const std::uint32_t mover = any_mover(interval.graph[link]);
  const double size = network_sizes_[networks_.root(mover)];
  SpringPace pace = pace_for(interval, spring.stiffness, spring.damping, inverse_mass, size);
  if (is_driven && !pace.is_implicit) pace.substeps = std::max(pace.substeps, kLeastDrivenSubsteps);
  return {pace, link, mover};
}

bool Springs::load(const Interval& interval, std::uint8_t rung) {
  springs_[rung].restart(interval.arena);
  const auto is_in_batch = [&](const Pace& pace) {
    return interval.movers.mover[pace.mover].batch == rung && !pace.is_implicit;
  };
  springs_[rung].reserve(std::count_if(paces_.begin(), paces_.end(), is_in_batch));
  for (const Pace& pace : paces_) {
    if (!is_in_batch(pace)) continue;
    const std::uint32_t link = pace.link;
    const Link& spring = interval.state.links.all[link];
    springs_[rung].push_back(
        {LinkShape(interval, link, Slots{interval.movers}), link, spring.length, spring.stiffness,
         spring.damping, spare_impulse(interval.state, link), has_snapped(interval.state, link)});
  }
  interval.budget.plan(std::uint64_t{3} * springs_[rung].size() * kSubstepLadder[rung]);
  return !springs_[rung].empty();
}

void Springs::accelerate(const Interval& /*interval*/, const Kick& kick, SolverBodies& bodies) {
  for (Spring& spring : springs_[kick.rung]) {
    spring.distance = spring.shape.linearize(bodies, spring.row);
    if (spring.damping > 0)
      spring.damper_force = -spring.damping * spring.row.speed(bodies.velocities_after(kick.lag));
    spring.force = spring.stiffness * (spring.distance - spring.length) + spring.damper_force;
    // Once it has pulled with all its strength for this step, it is as good as broken.
    spring.shortfall =
        spring.has_snapped
            ? spring.force
            : std::max(spring.force - (spring.spare - spring.impulse) / kick.duration, 0.0);
    spring.has_snapped |= spring.shortfall > 0;
    spring.force -= spring.shortfall;
    spring.withheld += spring.shortfall * kick.duration;
    spring.impulse += spring.force * kick.duration;
    bodies.push(spring.row, spring.force, bodies.applied);
  }
}

void Springs::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  const Blend mean = bodies.mean_velocities();
  double heat = 0;
  double driven = 0;
  for (const Spring& spring : springs_[kick.rung]) {
    note_pull(interval, spring.link, spring.row, spring.force * kick.duration);
    driven -= spring.force * bodies.driven_speed(spring.row, mean);
    if (spring.damping > 0) heat -= spring.damper_force * spring.row.speed(mean);
    // The ledger goes on counting its stretch until it is removed, though no work went into that.
    if (spring.has_snapped)
      interval.state.tally.lost.breaks += spring.shortfall * kick.duration * spring.row.speed(mean);
    if (kick.drift > 0) continue;
    add_tension(interval, spring.link, spring.impulse, spring.distance);
    if (spring.has_snapped) snap(interval.state, spring.link, spring.withheld);
  }
  interval.state.tally.lost.damping += heat * kick.duration;
  interval.state.tally.added_energy += driven * kick.duration;
}

}  // namespace carom
