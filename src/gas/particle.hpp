// A disc of a gas while a step is under way. Times count from the start of the step.
#pragma once

#include <carom/ids.hpp>

#include <cstdint>

#include "base/duo.hpp"
#include "collide/arc.hpp"
#include "collide/extent.hpp"

namespace carom {

/// All that an elastic impact needs of a disc, in one cache line. Its path is as someone sees it
/// who begins to fall as the step does, and so is straight. If other forces bend it, this is its
/// chord over the whole step, and the radius includes how far it strays from that: see Particles.
struct alignas(64) Particle {
  Duo position;  // Where its present path, drawn backward, is at time 0.
  Duo velocity;
  double radius;
  double mass;
  BodyId id;
  std::uint32_t slot;         // In the ProxyGrid.
  std::uint32_t last_impact;  // Impacts are numbered from 1.

  [[nodiscard]] Duo position_at(double time) const { return position + velocity * time; }
  [[nodiscard]] Duo offset_from(const Particle& other, double time) const {
    return position - other.position + (velocity - other.velocity) * time;
  }
  /// Its path as someone at rest sees it, from `time` on.
  [[nodiscard]] Arc falling_from(double time, Vec2 gravity) const {
    return Arc{vec2(position), vec2(velocity), gravity}.from(time);
  }

  // A box around the disc, from time 0 or from another.
  [[nodiscard]] DuoBox swept(double until) const { return around(position, position_at(until)); }
  [[nodiscard]] DuoBox swept(double from, double until) const {
    return around(position_at(from), position_at(until));
  }

  void kick(Duo change, double time) {
    velocity += change;
    position -= change * time;
  }
  void take_path_of(const Particle& other, std::uint32_t impact) {
    position = other.position;
    velocity = other.velocity;
    last_impact = impact;
  }

 private:
  [[nodiscard]] DuoBox around(Duo from, Duo to) const {
    return {least(from, to) - radius, most(from, to) + radius};
  }
};

static_assert(sizeof(Particle) == 64);

}  // namespace carom
