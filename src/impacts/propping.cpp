#include "impacts/propping.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

// Radians. A constant force cannot follow a curve: it errs in energy by the square of the turn. A
// body that would turn further gets round by small impacts.
constexpr double kMostProppedTurn = 0.003;

/// The work that the surface's present force would do along the body's way since the interval
/// began. The force is constant, so the difference between two times is what it did between them.
double work_so_far(const Interval& interval, std::uint32_t index) {
  const Mover& mover = interval.movers.mover[index];
  const Path& path = interval.movers.path[index];
  const Bodies& bodies = interval.state.bodies;
  const double along = dot(path.arc.acceleration - interval.movers.free_acceleration(index),
                           path.arc.position - bodies.motion[mover.row].position);
  const double torque =
      mover.inverse_inertia > 0
          ? mover.rotation.acceleration / mover.inverse_inertia - bodies.push[mover.row].torque
          : 0;
  return along / mover.inverse_mass + torque * mover.rotation.angle;
}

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

  const double normal_force = meeting.pressing / mover.inverse_mass;
  path.arc.acceleration += meeting.normal * meeting.pressing;
  if (surface.target.kind == Target::Kind::kBounds) {
    interval.state.tally.bounds_impulse += normal_force * (interval.duration - now);
  }

  if (hit.material.friction == 0 || now == interval.duration) return;

  // As in a lasting contact, friction is the constant force that comes nearest to ending the slip.
  const double slip = cross(meeting.normal, path.arc.velocity) - mover.rotation.spin * path.radius;
  const double slip_rate =
      cross(meeting.normal, path.arc.acceleration) - mover.rotation.acceleration * path.radius;
  const double to_stick = -(slip_rate + slip / (interval.duration - now)) /
                          (mover.inverse_mass + mover.inverse_inertia * square(path.radius));
  const double limit = hit.material.friction * normal_force;
  const double friction = std::clamp(to_stick, -limit, limit);
  path.arc.acceleration += perpendicular(meeting.normal) * (friction * mover.inverse_mass);
  mover.rotation.acceleration -= friction * path.radius * mover.inverse_inertia;
  mover.rubs = true;
  interval.state.tally.lost.friction += work_so_far(interval, hit.event.a);
}

void end_prop(const Interval& interval, std::uint32_t index, double now) {
  Mover& mover = interval.movers.mover[index];
  if (!mover.propped) return;
  interval.movers.advance(index, now);
  if (mover.rubs) interval.state.tally.lost.friction -= work_so_far(interval, index);
  mover.rubs = false;
  interval.movers.let_fly(index, interval.state.bodies);
}

}  // namespace carom
