// What bodies move through: drags, fluids and winds, as one kind of thing.
#pragma once

#include <carom/forces.hpp>

#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>
#include <vector>

#include "base/vec2.hpp"
#include "forces/gusts.hpp"
#include "forces/scope.hpp"
#include "state/state.hpp"

namespace carom {

/// One force on one body, as accelerations. At a speed v through it, it resists by constant +
/// linear·v + quadratic·v².
struct Medium {
  Vec2 velocity{};
  double constant = 0;  // Only drag has one, so it is always against the ground.
  double linear = 0;
  double quadratic = 0;
  Vec2 lift{};          // Buoyancy.
  bool drives = false;  // The work of its resistance is added, and not lost to drag.
  /// How many times in a second it changes, with its gusts or as the body bobs on its surface.
  double pace = 0;
  // A fluid acts on a shaped body at `arm` from its centre of mass, and `velocity` is less that
  // which the spin gives that point. It also slows the spin ω, by spin_linear·ω +
  // spin_quadratic·ω².
  Vec2 arm{};
  double spin_linear = 0;
  double spin_quadratic = 0;
  BodyForceType type = BodyForceType::kFluid;

  /// Tells of its lift and its resistance, on a body that keeps this velocity for `duration`.
  /// Returns the change in velocity that they come to.
  Vec2 note(State& state, std::size_t row, Vec2 body_velocity, double duration) const {
    const double mass = state.bodies.matter[row].mass;
    const Vec2 resistance = (velocity - body_velocity) * rate_at(body_velocity);
    state.free_bodies.add(row, type, lift * (mass * duration), arm, 1);
    state.free_bodies.add(row, type, resistance * (mass * duration), arm);
    return (lift + resistance) * duration;
  }

  /// The acceleration for each unit of speed through it, without the constant part.
  [[nodiscard]] double rate_at(Vec2 body_velocity) const {
    return quadratic == 0 ? linear : linear + quadratic * length(velocity - body_velocity);
  }
};

/// A body on its way through the media.
struct Passage {
  const Matter& matter;
  Sweep sweep;
  Vec2 velocity{};
  double spin = 0;
  double elapsed = 0;           // Since the interval began.
  bool counts_in_full = false;  // Each force that acts on any of it.

  [[nodiscard]] double share_of(const auto& def, const State& state) const {
    const double share = exposure(def, matter, sweep, Wrapping(state.settings));
    return counts_in_full && share > 0 ? 1 : share;
  }
};

constexpr bool has_drag(const Traits& traits) {
  return traits.linear_drag > 0 || traits.spin_drag > 0;
}

/// None if no part of the body is in the fluid.
std::optional<Medium> fluid_around_shape(const State& state, const FluidDef& def,
                                         const Passage& body);

/// The media of a world through one interval. Each function calls `visit(medium)` for those that
/// act on a body.
class Media {
 public:
  void begin(const State& state, double time) {
    gusts_.clear();
    for (const auto& [key, def] : state.forces.winds.entries()) {
      gusts_.emplace_back(def, state.settings.seed, time);
    }
  }

  /// Fluids and winds.
  template <typename Visit>
  void for_each_flow(const State& state, const Passage& body, const Visit& visit) const {
    const Matter& matter = body.matter;
    const Vec2 gravity = state.settings.gravity;
    for (const auto& [key, def] : state.forces.fluids.entries()) {
      if (body.sweep.geometry != nullptr) {
        if (const auto medium = fluid_around_shape(state, def, body)) visit(*medium);
        continue;
      }
      const double share = body.share_of(def, state);
      if (share == 0) continue;
      const double scale = 2 * matter.radius / matter.mass;
      const double displaced = def.density * std::numbers::pi * square(matter.radius);
      visit(Medium{.velocity = def.velocity,
                   .linear = share * scale * def.linear,
                   .quadratic = share * scale * def.quadratic,
                   .lift = gravity * -(share * displaced / matter.mass),
                   .drives = def.velocity != Vec2{},
                   .pace = def.region ? std::sqrt(scale * def.density * length(gravity)) : 0});
    }
    const auto winds = state.forces.winds.entries();
    for (std::size_t index = 0; index < winds.size(); ++index) {
      const WindDef& def = winds[index].def;
      const double share = body.share_of(def, state);
      if (share == 0) continue;
      // The wind carries its gusts along, so what blows here was upwind as the interval began.
      visit(
          Medium{.velocity = gusts_[index].air_at(body.sweep.center - def.velocity * body.elapsed),
                 .linear = share * def.linear,
                 .quadratic = share * def.quadratic,
                 .drives = true,
                 .pace = def.gust > 0 ? 1 / def.gust_period : 0,
                 .type = BodyForceType::kWind});
    }
  }

  /// Drags too, with the body's own.
  template <typename Visit>
  void for_each(const State& state, const Traits& own, const Passage& body,
                const Visit& visit) const {
    if (has_drag(own)) {
      visit(Medium{
          .linear = own.linear_drag, .spin_linear = own.spin_drag, .type = BodyForceType::kDrag});
    }
    for (const auto& [key, def] : state.forces.drags.entries()) {
      const double share = body.share_of(def, state);
      if (share == 0) continue;
      visit(Medium{.constant = share * def.constant,
                   .linear = share * def.linear,
                   .quadratic = share * def.quadratic,
                   .type = BodyForceType::kDrag});
    }
    for_each_flow(state, body, visit);
  }

 private:
  std::vector<Gusts> gusts_;  // For each wind.
};

}  // namespace carom
