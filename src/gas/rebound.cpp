#include "gas/rebound.hpp"

#include <carom/limits.hpp>

#include <algorithm>

#include "dynamics/thresholds.hpp"
#include "impacts/encounter.hpp"

namespace carom {

bool Rebound::work_out(const Flock& flock, const Surface& surface, Vec2 gravity, double duration) {
  Flyer& disc = discs[0] = flock.flyers[date.a];
  material = combined(flock.material(date.a), surface.material);
  const Encounter meeting =
      encounter(surface.shape, disc.falling_from(date.time, gravity), disc.radius);
  normal = duo(meeting.normal);
  speed = meeting.closing;
  impulse = (1 + material.restitution) * speed * disc.mass;
  disc.kick(normal * ((1 + material.restitution) * speed), date.time);
  // To someone who falls, the surface rises.
  if (material.friction > 0) rub(flock, duo(gravity) * -date.time);
  discs[1] = disc;
  return speed > rest_speed(material.restitution, meeting.pressing, duration) &&
         !meeting.is_still(duration);
}

/// Coulomb friction: stops the slip if it can.
void Rebound::rub(const Flock& flock, Duo other_velocity) {
  const Duo tangent = duo(perpendicular(vec2(normal)));
  double slip = dot(tangent, discs[0].velocity - other_velocity);
  double inverse_slip_mass = 0;
  date.for_each_disc([&](std::uint32_t index) {
    slip -= flock.spin(index) * flock.flyers[index].radius;
    inverse_slip_mass += (flock.matter(index).rotates ? 3 : 1) / flock.flyers[index].mass;
  });
  const double limit = std::max(material.friction * impulse, 0.0);
  friction_impulse = std::clamp(-slip / inverse_slip_mass, -limit, limit);
  heat = -friction_impulse * (slip + friction_impulse * inverse_slip_mass / 2);
  discs[0].kick(tangent * (friction_impulse / discs[0].mass), date.time);
  if (date.is_with_surface()) return;
  discs[1].kick(tangent * (-friction_impulse / discs[1].mass), date.time);
}

bool Rebound::scuff(Flock& flock, Vec2 gravity, double duration) const {
  // Elastic impacts only pile up without end where a force presses the discs together.
  const bool crowds = material.restitution < 1 || gravity != Vec2{};
  bool is_plain = true;
  date.for_each_disc([&](std::uint32_t index) {
    Flock::Scuff& scuff = flock.scuff(index);
    if (crowds) scuff.crowding += crowding_from(material.restitution);
    is_plain = is_plain && scuff.crowding < kCrowded;
    if (material.friction == 0 || !flock.matter(index).rotates) return;
    const Flyer& disc = flock.flyers[index];
    const double spin = -2 * friction_impulse / (disc.mass * disc.radius);
    scuff.spin += spin;
    scuff.angle += spin * (duration - date.time);
    is_plain = is_plain && std::abs(flock.spin(index)) <= limits::kMaxMagnitude;
  });
  return is_plain;
}

}  // namespace carom
