#include "impacts/propping.hpp"

#include <cmath>

namespace carom {
namespace {

// Radians. A constant force cannot follow a curve: it errs in energy by the square of the turn. A
// body that would turn further gets round by small impacts.
constexpr double kMostProppedTurn = 0.003;

}  // namespace

void prop_up(const Interval& interval, const Hit& hit, double now) {
  Mover& mover = interval.movers.mover[hit.event.a];
  Path& path = interval.movers.path[hit.event.a];
  const Surface& surface = interval.neighbours.surface(hit.event.b);
  const Arc arc = interval.arc_by_surface(hit.event.pair(), now);
  const Encounter meeting = encounter(surface.shape, arc, path.radius);
  mover.propped = true;
  const double curvature = proximity(surface.shape, arc.position, path.radius).curvature;
  const double turn = std::abs(curvature) * length(arc.velocity) * (interval.duration - now);
  if (meeting.pressing <= 0 || turn > kMostProppedTurn) return;

  interval.movers.fall_alike = false;
  const double normal_force = meeting.pressing / mover.inverse_mass;
  path.arc.acceleration += meeting.normal * meeting.pressing;
  if (surface.target.kind == Target::Kind::kBounds) {
    interval.state.tally.bounds_impulse += normal_force * (interval.duration - now);
  }

  // Friction that sticks is a constant force too. Friction that slips may reverse, so it waits.
  const double slip_rate = cross(meeting.normal, path.arc.acceleration) - mover.rim_acceleration;
  const double to_stick = -slip_rate / hit.inverse_slip_mass();
  const bool has_stuck = std::abs(hit.friction_impulse) < hit.material.friction * hit.impulse;
  if (has_stuck && std::abs(to_stick) <= hit.material.friction * normal_force) {
    path.arc.acceleration += perpendicular(meeting.normal) * (to_stick * mover.inverse_mass);
    mover.rim_acceleration -= to_stick * mover.inverse_rim_mass();
  }
}

}  // namespace carom
