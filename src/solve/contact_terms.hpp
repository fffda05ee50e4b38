// From a planned contact to what the kernels solve, and back.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "solve/contact_law.hpp"
#include "solve/contact_plan.hpp"
#include "solve/leg.hpp"

namespace carom {

/// A contact parts slowly if it gives up less than this share of its compression in a step.
constexpr double slow_release_in(const Leg& leg, double slice) {
  return 0.2 * slice / leg.duration;
}

/// Only overlap that force made may push back, so that neither a body born inside another nor a
/// change of stiffness releases energy. In a heap, the rest of it is handed back a little at a
/// time. In a calm one a contact keeps its force even if it has grown too soft for its overlap.
[[gnu::always_inline]] inline double reach_of(const Leg& leg, const Contact& contact,
                                              double distance, double slice) {
  constexpr double kRecovery = 0.1;  // Of the excess, in each step.
  const Pair& pair = contact.pair;
  const ContactLoad& load = contact.load;
  const double touching = leg.movers.path[pair.a].radius + leg.movers.path[pair.b].radius;
  double compression = load.compression;
  if (std::abs(load.slice - slice) * compression > 0) compression *= square(slice / load.slice);
  const double keeping_force = distance + compression;
  const double fall = contact.recovers ? contact.fall_speed * leg.duration / 2 : 0;
  const double recovery = std::min(kRecovery * std::max(touching - keeping_force, 0.0), fall);
  const double spare = leg.movers.mover[pair.a].calm ? compression : 0;
  return std::min(keeping_force + recovery, touching + spare);
}

/// The offset is the whole of it, as the leg begins.
[[gnu::always_inline]] inline ContactTerms<double> terms_of(const Leg& leg, const Contact& contact,
                                                            double slice) {
  const Pair& pair = contact.pair;
  const Mover& a = leg.movers.mover[pair.a];
  const Mover& b = leg.movers.mover[pair.b];
  const Vec2 offset = leg.offset_at_start(pair);
  const double distance = length(offset);
  const double lightness = a.inverse_mass + b.inverse_mass;
  const double mass = 1 / lightness;
  const double rim_share_a = a.inverse_rim_mass() * mass;
  const double rim_share_b = b.inverse_rim_mass() * mass;
  const double per_force = distance > 0 ? lightness : 0;
  const double normal_force = contact.load.normal_force * per_force;
  const double tangent_force = contact.load.tangent_force * per_force;
  const Vec2 normal = offset / (distance + std::numeric_limits<double>::min());
  const Vec2 force = normal * normal_force + perpendicular(normal) * tangent_force;
  return {.offset_x = offset.x,
          .offset_y = offset.y,
          .reach = reach_of(leg, contact, distance, slice),
          .mass = mass,
          .share_a = a.inverse_mass * mass,
          .share_b = b.inverse_mass * mass,
          .rim_share_a = rim_share_a,
          .rim_share_b = rim_share_b,
          .tangent_share = 1 / (1 + rim_share_a + rim_share_b),
          .friction = combined(a.material, b.material).friction,
          .slow_parting = contact.fall_speed * slice,
          .bounce_speed = contact.bounce_speed_in(leg, slice),
          .distance = distance,
          .force_x = force.x,
          .force_y = force.y,
          .normal_force = normal_force,
          .tangent_force = tangent_force};
}

/// Lists a pair that a kernel left to the impact loop. Returns whether it may be left out again,
/// which a pair in a collapsing crowd may not.
inline bool hand_over(const Leg& leg, const Pair& pair, std::vector<Pair>& pairs) {
  const Mover& a = leg.movers.mover[pair.a];
  const Mover& b = leg.movers.mover[pair.b];
  if (a.is_sliced() && b.is_sliced()) pairs.push_back(pair);
  return !a.is_collapsing() && !b.is_collapsing();
}

}  // namespace carom
