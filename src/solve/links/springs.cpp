#include "solve/links/springs.hpp"

#include <algorithm>
#include <cmath>

#include "solve/links/link_slices.hpp"

namespace carom {
namespace {

// Radians of the fastest oscillation in a slice. The first gives periods within 2e-5. Leapfrog is
// stable up to 2, but each impact errs by the square of the phase. A lone spring takes all of the
// impacts, so it gets the second, and only a large network the third.
constexpr double kExactPhase = 0.02;
constexpr double kMostPhaseAlone = 0.1;
constexpr double kMostPhase = 1;
// The same for the share of a speed that dampers take in a slice. They are stable up to 1.
constexpr double kExactDecay = 0.05;
constexpr double kMostDecay = 0.4;
// Springs × slices that a network may cost in a step, for exactness.
constexpr double kExactSpringWork = 4096;
// A driven end may swing a spring round however soft that is, and its work is summed by slices.
constexpr double kLeastDrivenSlices = 4;

double most_phase(double size) {
  return std::min(kMostPhaseAlone * std::sqrt(std::sqrt(size)), kMostPhase);
}

}  // namespace

void Springs::enrol(const Leg& leg, Slicing& slicing) {
  paces_.restart(leg.arena);
  if (leg.rigging.springs().empty()) return;
  paces_.reserve(leg.rigging.springs().size());
  weigh_networks(leg);
  for (const std::uint32_t link : leg.rigging.springs()) {
    const Tie& tie = leg.rigging[link];
    const Link& spring = leg.state.links.link[link];
    LinkLoad& load = leg.state.links.load[link];
    const Vec2 span = span_from(tie, leg.movers, 0).position;
    const double distance = length(span);
    const double force = spring.stiffness * load.firmness * (distance - spring.length);
    if (any_mover(tie) == Movers::kNone) {
      load.tension += force * leg.duration * leg.state.settings.rate;
      continue;
    }
    if (distance > 0) foresee(leg.movers, tie, span * (force / distance));

    const Pace& pace = paces_.emplace_back(pace_of(leg, link));
    const double phase = std::sqrt(pace.omega_squared) * leg.duration;
    const double decay = pace.decay * leg.duration;
    const SliceWish wish{.exact = std::max(phase / kExactPhase, decay / kExactDecay),
                         .sound = std::max(phase / pace.most_phase, decay / kMostDecay),
                         .exact_work = kExactSpringWork};
    const bool is_driven = tie[0].moves() != tie[0].is_free(leg.movers) ||
                           tie[1].moves() != tie[1].is_free(leg.movers);
    slicing.tether(
        leg, tie,
        std::max(afford(leg, wish, pace.network_size), is_driven ? kLeastDrivenSlices : 1));
  }
}

void Springs::weigh_networks(const Leg& leg) {
  networks_.reset(leg.movers.count());
  degrees_.restart(leg.arena, leg.movers.count(), 0);
  network_sizes_.restart(leg.arena, leg.movers.count(), 0);
  for (const std::uint32_t link : leg.rigging.springs()) {
    const auto& [from, to] = leg.rigging[link];
    if (from.moves() && to.moves()) networks_.join(from.mover, to.mover);
    if (from.is_free(leg.movers)) ++degrees_[from.mover];
    if (to.is_free(leg.movers)) ++degrees_[to.mover];
  }
  for (const std::uint32_t link : leg.rigging.springs()) {
    const std::uint32_t mover = any_mover(leg.rigging[link]);
    if (mover != Movers::kNone) ++network_sizes_[networks_.root(mover)];
  }
}

/// Share each body's mass equally among its springs, and the network falls apart into pairs. None
/// of its modes is faster than the fastest of those (Irons' theorem).
Springs::Pace Springs::pace_of(const Leg& leg, std::uint32_t link) {
  const Link& spring = leg.state.links.link[link];
  double lightness = 0;
  for (const End& end : leg.rigging[link]) {
    if (end.moves()) lightness += degrees_[end.mover] * lightness_of(leg.movers, end);
  }
  const std::uint32_t mover = any_mover(leg.rigging[link]);
  const double size = network_sizes_[networks_.root(mover)];
  return {link,
          mover,
          size,
          most_phase(size),
          spring.stiffness * lightness,
          spring.damping * lightness};
}

bool Springs::load(const Leg& leg, std::uint8_t rung, const SlicedBodies& bodies) {
  springs_[rung].restart(leg.arena);
  const auto is_in_batch = [&](const Pace& pace) {
    return leg.movers.mover[pace.mover].batch == rung;
  };
  springs_[rung].reserve(std::count_if(paces_.begin(), paces_.end(), is_in_batch));
  const double slice = leg.duration / kSliceLadder[rung];
  // Rounding must not soften a spring that got just the slices that it asked for.
  const auto share_within = [](double limit, double value) {
    return value > limit * (1 + 1e-9) ? limit / value : 1;
  };
  for (const Pace& pace : paces_) {
    if (!is_in_batch(pace)) continue;
    const std::uint32_t link = pace.link;
    const Link& spring = leg.state.links.link[link];
    const double firmness = share_within(square(pace.most_phase / slice), pace.omega_squared);
    const double thickness = share_within(kMostDecay / slice, pace.decay);
    leg.budget.softened_springs |= firmness < 1 || thickness < 1;
    leg.state.links.load[link].firmness = firmness;
    springs_[rung].push_back({Strand(leg, link, bodies), link, spring.length,
                              spring.stiffness * firmness, spring.damping * thickness});
  }
  leg.budget.plan(std::uint64_t{3} * springs_[rung].size() * kSliceLadder[rung]);
  return !springs_[rung].empty();
}

void Springs::accelerate(const Leg& /*leg*/, const Kick& kick, SlicedBodies& bodies) {
  for (Spring& spring : springs_[kick.rung]) {
    spring.axis = spring.strand.axis(bodies.position);
    if (spring.damping > 0) {
      spring.damper_force =
          spring.damping * spring.strand.opening(bodies.velocity_after(kick.lag), spring.axis);
    }
    spring.force = spring.stiffness * (spring.axis.distance - spring.length) + spring.damper_force;
    spring.impulse += spring.force * kick.duration;
    spring.strand.pull(bodies.applied, spring.axis, spring.force);
  }
}

void Springs::account(const Leg& leg, const Kick& kick, const SlicedBodies& bodies) {
  double heat = 0;
  double driven = 0;
  for (const Spring& spring : springs_[kick.rung]) {
    driven += spring.force * spring.strand.driven_opening(bodies.mean_velocity(), spring.axis);
    if (spring.damping > 0) {
      heat += spring.damper_force * spring.strand.opening(bodies.mean_velocity(), spring.axis);
    }
    if (kick.drift == 0) add_tension(leg, spring.link, spring.impulse, spring.axis.distance);
  }
  leg.state.tally.lost.damping += heat * kick.duration;
  leg.state.tally.added_energy += driven * kick.duration;
}

}  // namespace carom
