// From a planned contact to what the kernels solve, and back.
#pragma once

#include <cmath>

#include "base/arena_list.hpp"
#include "dynamics/contact_law.hpp"
#include "dynamics/contact_plan.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// A contact parts slowly if it gives up less than this share of its compression in a step.
constexpr double slow_release_in(const Interval& interval, double substep) {
  return 0.2 * substep / interval.duration;
}

[[gnu::always_inline]] inline ContactRest<double> rest_of(const Interval& interval,
                                                          const Contact& contact) {
  const Pair& pair = contact.pair;
  return {.touching = interval.movers.path[pair.a].radius + interval.movers.path[pair.b].radius,
          .most_recovery = contact.recovers ? contact.fall_speed * interval.duration / 2 : 0,
          .spare = interval.movers.mover[pair.a].calm ? 1.0 : 0};
}

/// As ContactLaw::resume() takes them: of the reach and the distance only the difference counts.
/// The offset is that between the bodies' tiles.
[[gnu::always_inline]] inline ContactTerms<double> terms_of(const Interval& interval,
                                                            const Contact& contact,
                                                            double substep) {
  const auto& [pair, recovers, load, bounce_speed, fall_speed] = contact;
  const Mover& a = interval.movers.mover[pair.a];
  const Mover& b = interval.movers.mover[pair.b];
  const Vec2 offset = interval.wrapping.is_on() ? -interval.wrapping.offset(pair.image) : Vec2{};
  double compression = load.compression;
  if (std::abs(load.substep - substep) * compression > 0)
    compression *= square(substep / load.substep);
  const double inverse_mass = a.inverse_mass + b.inverse_mass;
  const double mass = 1 / inverse_mass;
  const double rim_share_a = a.inverse_inertia * square(interval.movers.path[pair.a].radius) * mass;
  const double rim_share_b = b.inverse_inertia * square(interval.movers.path[pair.b].radius) * mass;
  return {.offset_x = offset.x,
          .offset_y = offset.y,
          .reach = compression,
          .mass = mass,
          .share_a = a.inverse_mass * mass,
          .share_b = b.inverse_mass * mass,
          .rim_share_a = rim_share_a,
          .rim_share_b = rim_share_b,
          .tangent_share = 1 / (1 + rim_share_a + rim_share_b),
          .friction = combined(a.material, b.material).friction,
          .slow_parting = fall_speed * substep,
          .bounce_speed = contact.bounce_speed_in(interval, substep),
          .distance = 0,
          .force_x = 0,
          .force_y = 0,
          .normal_force = load.normal_force * inverse_mass,
          .tangent_force = load.tangent_force * inverse_mass};
}

/// Lists a pair that a kernel left to the impact loop. Returns whether it may be left out again,
/// which a pair in a collapsing crowd may not.
inline bool hand_over(const Interval& interval, const Pair& pair, ArenaList<Pair>& pairs) {
  const Mover& a = interval.movers.mover[pair.a];
  const Mover& b = interval.movers.mover[pair.b];
  if (a.is_substepped() && b.is_substepped()) pairs.push_back(pair);
  return !a.is_collapsing() && !b.is_collapsing();
}

}  // namespace carom
