#pragma once

#include <cmath>

#include "dynamics/interval.hpp"
#include "impacts/event_queue.hpp"
#include "impacts/impact_log.hpp"

namespace carom {

/// Resolves the impact that a gas is made of, in half of the instructions that the general way
/// takes: two smooth elastic discs in free flight. It must be the only impact of its moment.
/// Returns false, having changed nothing of substance, for any other kind.
inline bool try_plain_impact(const Interval& interval, const Event& event, double now) {
  if (event.kind != Event::Kind::kBodies || interval.budget.events_left <= 0) return false;
  const Mover& a = interval.movers.mover[event.a];
  const Mover& b = interval.movers.mover[event.b];
  Arc& arc_a = interval.movers.path[event.a].arc;
  Arc& arc_b = interval.movers.path[event.b].arc;
  if (!a.flies_free() || !b.flies_free() || arc_a.acceleration != arc_b.acceleration ||
      interval.dissipates(combined(a.material, b.material))) {
    return false;
  }

  interval.movers.advance(event.a, now);
  interval.movers.advance(event.b, now);
  const Vec2 offset = arc_a.position - arc_b.position - interval.wrapping.offset(event.image);
  const double approach = dot(offset, arc_b.velocity - arc_a.velocity);
  if (approach <= 0) return false;

  // The impulse as a multiple of the offset, so that the new paths need not wait for a square root.
  const double multiple =
      2 * approach / (length_squared(offset) * (a.inverse_mass + b.inverse_mass));
  arc_a.velocity += offset * (multiple * a.inverse_mass);
  arc_b.velocity -= offset * (multiple * b.inverse_mass);

  --interval.budget.events_left;
  const double distance = length(offset);
  interval.state.tally.virial += multiple * length_squared(offset) / 2;
  log_impact(interval, event, now, offset / distance, multiple * distance, approach / distance);
  return true;
}

}  // namespace carom
