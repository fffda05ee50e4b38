// Which bodies a force acts on, and how fully.
#pragma once

#include <carom/values.hpp>

#include <cstddef>

#include "state/state.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// An empty set stands for all groups.
constexpr bool is_among(Groups groups, const Matter& matter) {
  return groups.bits() == 0 || (groups.bits() & matter.filter.group_bit) != 0;
}

/// A disc that passes through `center`, half way along its `travel`.
struct Sweep {
  Vec2 center;
  double radius = 0;
  Vec2 travel{};
};

/// The share of the disc's area that is inside the region, on average along its way.
double share_inside(const Box& region, const Sweep& sweep, const Wrapping& wrapping);

/// How much of a force acts on a body, from 0 to 1, on average along its way.
template <typename Def>
double exposure(const Def& def, const Matter& matter, const Sweep& sweep,
                const Wrapping& wrapping) {
  if (!is_among(def.groups, matter)) return 0;
  return def.region ? share_inside(*def.region, sweep, wrapping) : 1;
}

/// The same over `duration` about the present moment, so that the intervals of a fast body join up
/// and it skips no part of a region.
template <typename Def>
double exposure(const Def& def, const State& state, std::size_t row, double duration) {
  const Matter& matter = state.bodies.matter[row];
  const Motion& motion = state.bodies.motion[row];
  return exposure(def, matter, {motion.position, matter.radius, motion.velocity * duration},
                  Wrapping(state.settings));
}

}  // namespace carom
