#pragma once

#include <cmath>

#include "solve/event_queue.hpp"
#include "solve/impact_log.hpp"
#include "solve/leg.hpp"

namespace carom {

/// Resolves the impact that a gas is made of, in half of the instructions that the general way
/// takes: two smooth elastic discs in free flight. It must be the only impact of its moment.
/// Returns false, having changed nothing of substance, for any other kind.
inline bool try_plain_impact(const Leg& leg, const Event& event, double now) {
  if (event.kind != Event::Kind::kBodies || leg.budget.events_left <= 0) return false;
  const Mover& a = leg.movers.mover[event.a];
  const Mover& b = leg.movers.mover[event.b];
  Arc& arc_a = leg.movers.path[event.a].arc;
  Arc& arc_b = leg.movers.path[event.b].arc;
  if (!a.flies_free() || !b.flies_free() || arc_a.acceleration != arc_b.acceleration ||
      leg.dissipates(combined(a.material, b.material))) {
    return false;
  }

  leg.movers.advance(event.a, now);
  leg.movers.advance(event.b, now);
  const Vec2 offset = arc_a.position - arc_b.position - leg.wrapping.offset(event.image);
  const double approach = dot(offset, arc_b.velocity - arc_a.velocity);
  if (approach <= 0) return false;

  // The impulse as a multiple of the offset, so that the new paths need not wait for a square root.
  const double multiple =
      2 * approach / (length_squared(offset) * (a.inverse_mass + b.inverse_mass));
  arc_a.velocity += offset * (multiple * a.inverse_mass);
  arc_b.velocity -= offset * (multiple * b.inverse_mass);

  --leg.budget.events_left;
  const double distance = length(offset);
  leg.state.tally.virial += multiple * length_squared(offset) / 2;
  log_impact(leg, event, now, offset / distance, multiple * distance, approach / distance);
  return true;
}

}  // namespace carom
