#include "gas/rebound.hpp"

#include <carom/limits.hpp>

#include <algorithm>

#include "dynamics/thresholds.hpp"
#include "impacts/encounter.hpp"

namespace carom {
namespace {

/// How much an impulse along a disc's rim speeds the rim by turning it, as a share of how much it
/// speeds the centre. That is 2 for a uniform disc.
double rim_share(const Matter& matter) {
  return matter.rotates ? square(matter.radius) / matter.unit_inertia : 0;
}

bool bounces(const Encounter& meeting, Material material, const Particles& particles,
             double duration) {
  const double restitution = settling_restitution(material, particles.are_resisted());
  return meeting.closing > rest_speed(restitution, meeting.pressing, duration) &&
         !meeting.is_still(duration);
}

}  // namespace

bool Rebound::solve(const Particles& particles, const Surface& surface, Vec2 gravity,
                    double duration) {
  Particle& disc = discs[0] = particles.tangent(event.a, event.time);
  material = combined(particles.material(event.a), surface.material);
  const Encounter meeting =
      encounter(surface.shape, particles.arc_from(event.a, event.time, gravity), disc.radius);
  normal = duo(meeting.normal);
  speed = meeting.closing;
  impulse = (1 + material.restitution) * speed * disc.mass;
  disc.kick(normal * ((1 + material.restitution) * speed), event.time);
  // To someone who falls, the surface rises.
  if (material.friction > 0) apply_friction(particles, duo(gravity) * -event.time);
  discs[1] = disc;
  const bool is_plain = material.static_friction <= material.friction &&
                        material.rolling_resistance == 0 && surface.belt.speed == 0 &&
                        surface.one_way == Vec2{};
  return is_plain && bounces(meeting, material, particles, duration);
}

bool Rebound::bend(const Particles& particles, double duration) {
  particles.turn_into_chord(discs[0], event.a, event.time);
  particles.turn_into_chord(discs[1], event.b, event.time);
  if (event.is_with_surface()) return true;
  const Encounter meeting = encounter(particles.relative_arc(event.a, event.b, event.time),
                                      particles.radius(event.a) + particles.radius(event.b));
  return bounces(meeting, material, particles, duration);
}

/// Coulomb friction: stops the slip if it can.
void Rebound::apply_friction(const Particles& particles, Duo other_velocity) {
  const Duo tangent = duo(perpendicular(vec2(normal)));
  double slip = dot(tangent, discs[0].velocity - other_velocity);
  double inverse_slip_mass = 0;
  event.for_each_disc([&](std::uint32_t index) {
    slip -= particles.spin(index) * particles.radius(index);
    inverse_slip_mass += (1 + rim_share(particles.matter(index))) / particles[index].mass;
  });
  const double limit = std::max(material.friction * impulse, 0.0);
  friction_impulse = std::clamp(-slip / inverse_slip_mass, -limit, limit);
  heat = -friction_impulse * (slip + friction_impulse * inverse_slip_mass / 2);
  discs[0].kick(tangent * (friction_impulse / discs[0].mass), event.time);
  if (event.is_with_surface()) return;
  discs[1].kick(tangent * (-friction_impulse / discs[1].mass), event.time);
}

bool Rebound::apply_losses(Particles& particles, Vec2 gravity, double duration) const {
  // Elastic impacts only pile up without end where a force presses the discs together.
  const bool crowds = material.restitution < 1 || gravity != Vec2{} || particles.are_bent();
  bool is_plain = true;
  event.for_each_disc([&](std::uint32_t index) {
    Particles::Changes& changes = particles.changes(index);
    if (crowds) changes.crowding += crowding_from(material.restitution);
    is_plain = is_plain && changes.crowding < kCrowded;
    if (material.friction == 0 || !particles.matter(index).rotates) return;
    const double spin = -rim_share(particles.matter(index)) * friction_impulse /
                        (particles[index].mass * particles.radius(index));
    changes.spin += spin;
    changes.angle += spin * (duration - event.time);
    is_plain = is_plain && std::abs(particles.spin(index)) <= limits::kMaxMagnitude;
  });
  return is_plain;
}

}  // namespace carom
