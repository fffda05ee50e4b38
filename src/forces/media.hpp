// What bodies move through: drags, fluids and winds, as one kind of thing.
#pragma once

#include <carom/forces.hpp>

#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

#include "base/vec2.hpp"
#include "forces/gusts.hpp"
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

  /// The acceleration for each unit of speed through it, without the constant part.
  [[nodiscard]] double rate_at(Vec2 body_velocity) const {
    return quadratic == 0 ? linear : linear + quadratic * length(velocity - body_velocity);
  }
};

/// The media of a world through one interval. Each function calls `visit(medium)` for those that
/// act on a body, by as much as `share_of(def)` says.
class Media {
 public:
  void begin(const State& state, double time) {
    gusts_.clear();
    for (const auto& [key, def] : state.forces.winds.entries()) {
      gusts_.emplace_back(def, state.settings.seed, time);
    }
  }

  /// Fluids and winds, `elapsed` seconds into the interval.
  template <typename ShareOf, typename Visit>
  void for_each_flow(const State& state, const Matter& matter, Vec2 position, double elapsed,
                     const ShareOf& share_of, const Visit& visit) const {
    const Vec2 gravity = state.settings.gravity;
    for (const auto& [key, def] : state.forces.fluids.entries()) {
      const double share = share_of(def);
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
      const double share = share_of(def);
      if (share == 0) continue;
      // The wind carries its gusts along, so what blows here was upwind as the interval began.
      visit(Medium{.velocity = gusts_[index].air_at(position - def.velocity * elapsed),
                   .linear = share * def.linear,
                   .quadratic = share * def.quadratic,
                   .drives = true,
                   .pace = def.gust > 0 ? 1 / def.gust_period : 0});
    }
  }

  /// Drags too.
  template <typename ShareOf, typename Visit>
  void for_each(const State& state, const Matter& matter, Vec2 position, double elapsed,
                const ShareOf& share_of, const Visit& visit) const {
    for (const auto& [key, def] : state.forces.drags.entries()) {
      const double share = share_of(def);
      if (share == 0) continue;
      visit(Medium{.constant = share * def.constant,
                   .linear = share * def.linear,
                   .quadratic = share * def.quadratic});
    }
    for_each_flow(state, matter, position, elapsed, share_of, visit);
  }

 private:
  std::vector<Gusts> gusts_;  // For each wind.
};

}  // namespace carom
