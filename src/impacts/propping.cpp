#include "impacts/propping.hpp"

#include <algorithm>
#include <cmath>

#include "dynamics/free_body_notes.hpp"
#include "dynamics/participants.hpp"
#include "dynamics/rolling.hpp"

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

void Props::begin(const Interval& interval, const Hit& hit, double now) {
  Mover& mover = interval.movers.mover[hit.event.a];
  Path& path = interval.movers.path[hit.event.a];
  const Surface& surface = interval.neighbours.surface(hit.event.b);
  const Arc arc = interval.arc_by_surface(hit.event.pair(), now);
  const Proximity near = proximity(surface.shape, arc.position, path.radius);
  const Encounter meeting = encounter(near, arc);
  mover.propped = true;
  propped_.push_back(hit.event.a);
  const double turn = std::abs(near.curvature) * length(arc.velocity) * (interval.duration - now);
  if (meeting.pressing <= 0 || turn > kMostProppedTurn) return;

  const double normal_force = meeting.pressing / mover.inverse_mass;
  path.arc.acceleration += meeting.normal * meeting.pressing;
  if (is_measured(interval, hit.event.a))
    measured_.push_back({hit.event.pair(), meeting.normal, now});
  if (surface.target.kind == Target::Kind::kBounds) {
    interval.state.tally.bounds_impulse += normal_force * (interval.duration - now);
  }
  if (hit.material.friction + hit.material.rolling_resistance > 0 && now != interval.duration)
    rub(interval, hit, near, normal_force, now);
}

/// As in a lasting contact, friction and rolling resistance are the constant forces that come
/// nearest to ending the slip and the spin.
void Props::rub(const Interval& interval, const Hit& hit, const Proximity& near,
                double normal_force, double now) {
  const std::uint32_t index = hit.event.a;
  Mover& mover = interval.movers.mover[index];
  Arc& arc = interval.movers.path[index].arc;
  Rotation& rotation = mover.rotation;
  const double radius = interval.movers.path[index].radius;
  const double lever = rolling_radius(radius, near.gap, near.curvature);
  const double belt_speed =
      Participants(interval, Contact::Kind::kSurface, hit.event.pair())
          .belt_speed(interval, arc.position - near.normal * radius, near.normal);

  const double left = interval.duration - now;
  const double slip = cross(near.normal, arc.velocity) - rotation.spin * radius - belt_speed;
  const double slip_rate = cross(near.normal, arc.acceleration) - rotation.acceleration * radius;
  const GripResponse response{mover.inverse_mass + mover.inverse_inertia * square(radius),
                              -mover.inverse_inertia * radius * lever,
                              mover.inverse_inertia * square(lever)};
  const Grip force = response.solve(
      {-(slip_rate + slip / left), -lever * (rotation.acceleration + rotation.spin / left)},
      {hit.material.friction * normal_force, hit.material.rolling_resistance * normal_force});
  arc.acceleration += perpendicular(near.normal) * (force.sliding * mover.inverse_mass);
  rotation.acceleration -= (force.sliding * radius - force.rolling * lever) * mover.inverse_inertia;

  if (belt_speed != 0) belt_powers_.resize(interval.movers.count(), 0);
  if (!belt_powers_.empty()) belt_powers_[index] = force.sliding * belt_speed;
  mover.rubs = true;
  book(interval, index, now, -1);
}

/// What the present forces would have done since the interval began. Booking that with a sign of -1
/// as they begin, and of 1 as they end, leaves what they did.
void Props::book(const Interval& interval, std::uint32_t index, double now, double sign) const {
  const double by_belt = belt_powers_.empty() ? 0 : belt_powers_[index] * now;
  Tally& tally = interval.state.tally;
  tally.added_energy += sign * by_belt;
  tally.lost.friction += sign * (by_belt - work_so_far(interval, index));
}

void Props::note_support(const Interval& interval, std::uint32_t index, double now) {
  measured_.erase_if([&](const Measured& prop) {
    if (prop.pair.a != index) return false;
    const Movers& movers = interval.movers;
    const Vec2 impulse = (movers.path[index].arc.acceleration - movers.free_acceleration(index)) *
                         (movers.mover[index].mass() * (now - prop.since));
    note_contact(interval, Contact::Kind::kSurface, prop.pair,
                 {prop.normal, dot(prop.normal, impulse), cross(prop.normal, impulse)});
    return true;
  });
}

void Props::end(const Interval& interval, std::uint32_t index, double now) {
  Mover& mover = interval.movers.mover[index];
  if (!mover.propped) return;
  interval.movers.advance(index, now);
  if (mover.rubs) book(interval, index, now, 1);
  if (is_measured(interval, index)) note_support(interval, index, now);
  mover.rubs = false;
  interval.movers.let_fly(index, interval.state.bodies);
}

}  // namespace carom
