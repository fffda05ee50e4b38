// The laws of a gas's impacts. They are those of impacts/impulses.cpp, for one impact at a time.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <tuple>

#include "gas/particle.hpp"
#include "gas/particles.hpp"
#include "state/surfaces.hpp"

namespace carom {

/// An impact that will happen, unless one of its discs has another first.
struct GasEvent {
  double time = 0;
  std::uint32_t a = 0;                // A particle.
  std::uint32_t b = 0;                // Another, or `a` again if it meets a surface.
  std::uint32_t surface = 0;          // In that case.
  std::uint32_t predicted_after = 0;  // The number of the last impact when it was predicted.

  [[nodiscard]] bool is_with_surface() const { return a == b; }
  [[nodiscard]] auto subject() const { return std::tuple(a, b, surface); }
  template <typename Visit>
  void for_each_disc(const Visit& visit) const {
    visit(a);
    if (!is_with_surface()) visit(b);
  }

  friend bool operator<(const GasEvent& one, const GasEvent& other) {
    return one.time < other.time;
  }
};

/// What would come of an event. Working it out changes nothing else.
struct Rebound {
  /// On their new paths. At a surface, both are the one disc.
  std::array<Particle, 2> discs{};
  GasEvent event;
  Material material;
  Duo normal{};  // Toward the first disc.
  double speed = 0;
  double impulse = 0;
  // These two hold only if there is friction.
  double friction_impulse = 0;
  double heat = 0;

  [[nodiscard]] bool is_lossy() const { return material.restitution < 1 || material.friction > 0; }
  /// Along the normal.
  [[nodiscard]] double loss() const { return (1 - material.restitution) * impulse * speed / 2; }

  // These two return false if the discs would not bounce, but come to rest.

  [[nodiscard, gnu::always_inline]] bool solve(const Particles& particles) {
    Particle a = particles.tangent(event.a, event.time);
    Particle b = particles.tangent(event.b, event.time);
    material = combined(particles.material(event.a), particles.material(event.b));
    const Duo offset = particles.offset_between(a, b, event.time);
    const double approach = dot(offset, b.velocity - a.velocity);
    // As a multiple of the offset, so that the new paths need not wait for a square root.
    const double share =
        (1 + material.restitution) * approach / (dot(offset, offset) * (a.mass + b.mass));
    a.kick(offset * (share * b.mass), event.time);
    b.kick(offset * (-share * a.mass), event.time);
    discs[0] = a;
    discs[1] = b;

    const double distance = std::sqrt(dot(offset, offset));
    normal = offset / distance;
    speed = approach / distance;
    impulse = share * a.mass * b.mass * distance;
    if (material.friction > 0) apply_friction(particles, b.velocity);
    return approach > 0;
  }
  [[nodiscard]] bool solve(const Particles& particles, const Surface& surface, Vec2 gravity,
                           double duration);

  /// After either, if the paths are bent. Returns false if the discs are pressed together too
  /// hard to bounce.
  [[nodiscard]] bool bend(const Particles& particles, double duration);

  /// Turns the discs by their friction, and counts toward their collapse. Returns false if one is
  /// collapsing, or spins beyond the limits.
  [[nodiscard]] bool apply_losses(Particles& particles, Vec2 gravity, double duration) const;

 private:
  void apply_friction(const Particles& particles, Duo other_velocity);
};

}  // namespace carom
