// Which bodies a force acts on, and how fully.
#pragma once

#include <carom/values.hpp>

#include <cstddef>
#include <optional>

#include "outline/integrals.hpp"
#include "state/state.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// To a region or to groups.
constexpr bool is_limited(const auto& def) { return def.region || def.groups != Groups{}; }

/// A body whose centre of mass passes through `center`, half way along its `travel`.
struct Sweep {
  Vec2 center;
  double radius = 0;
  Vec2 travel{};
  const Geometry* geometry = nullptr;  // Without one it is a disc.
  double angle = 0;
};

/// Over `duration` about the present moment, so that the intervals of a fast body join up and it
/// skips no part of a region.
inline Sweep sweep_of(const Bodies& bodies, std::size_t row, double duration) {
  const Motion& motion = bodies.motion[row];
  return {motion.position, bodies.matter[row].radius, motion.velocity * duration,
          bodies.geometry[row].get(), motion.angle};
}

/// The share of the body's area that is inside the region, on average along its way.
double share_inside(const Box& region, const Sweep& sweep, const Wrapping& wrapping);

/// For a shaped body: the integrals over that area, about its centre of mass. With no region, it is
/// all inside.
Integrals integrals_inside(const std::optional<Box>& region, const Sweep& sweep,
                           const Wrapping& wrapping);

/// How much of a force acts on a body, from 0 to 1, on average along its way.
template <typename Def>
double exposure(const Def& def, const Matter& matter, const Sweep& sweep,
                const Wrapping& wrapping) {
  if (!is_among(def.groups, matter)) return 0;
  return def.region ? share_inside(*def.region, sweep, wrapping) : 1;
}

/// The same along sweep_of() the body.
template <typename Def>
double exposure(const Def& def, const State& state, std::size_t row, double duration) {
  return exposure(def, state.bodies.matter[row], sweep_of(state.bodies, row, duration),
                  Wrapping(state.settings));
}

}  // namespace carom
