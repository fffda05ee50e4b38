// When and where a pair with shapes meets.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "collide/advancement.hpp"
#include "dynamics/shape_pair.hpp"
#include "dynamics/thresholds.hpp"
#include "impacts/event_queue.hpp"

namespace carom {

/// What has rested on one tile has sunk a little, and must still slide onto the next. Between
/// elastic things in flight no overlap is let off.
inline Grazing grazing_for(const Interval& interval, const Pair& pair, bool is_surface,
                           const ShapePair& shapes) {
  const bool may_have_sunk = interval.dissipates(shapes.material) ||
                             interval.movers.mover[pair.a].is_substepped() ||
                             (!is_surface && interval.movers.mover[pair.b].is_substepped());
  return {may_have_sunk ? kNear * shapes.thickness : kToleratedRounding * shapes.tolerance,
          interval.duration};
}

/// What presses a corner on is soon gone if the bodies spin.
inline double patience_of_shapes(const ShapePair& shapes, double patience) {
  return std::min(patience, 1 / (std::abs(shapes.a.spin) + std::abs(shapes.b.spin)));
}

struct Touch {
  const PartPair& parts;
  const Features& features;
  ManifoldPoint point;
  Quadratic gap;
};

/// Calls `visit(touch)` for each point at which the pair of an event touches, closing or not. Parts
/// that share a corner touch there once.
template <typename Visit>
void for_each_touch(const Interval& interval, const Event& event, const ShapePair& shapes,
                    const Visit& visit) {
  const Grazing grazing =
      grazing_for(interval, event.pair(), event.kind == Event::Kind::kSurface, shapes);
  const double touching = kSamePlace * shapes.thickness + kToleratedRounding * shapes.tolerance;
  // The parts at one corner come close together in a search, so the last few points will do.
  std::array<ManifoldPoint, 8> recent;
  std::size_t count = 0;
  const auto is_new = [&](const ManifoldPoint& point) {
    return std::none_of(recent.begin(), recent.begin() + std::min(count, recent.size()),
                        [&](const ManifoldPoint& other) {
                          return largest_component(point.arm_a - other.arm_a) <= touching &&
                                 largest_component(point.normal - other.normal) <= kSamePlace;
                        });
  };
  shapes.for_each_near(touching + grazing.slack, [&](const PartPair& parts) {
    const Manifold manifold = collide(parts.shapes, shapes.a, shapes.b, grazing);
    if (manifold.separation > touching) return;
    for (const Features& features : manifold.points()) {
      const ManifoldPoint point = features.locate(parts.shapes, shapes.a, shapes.b);
      if (point.gap > touching || !is_new(point)) continue;
      recent[count++ % recent.size()] = point;
      visit(Touch{parts, features, point, features.gap(parts.shapes, shapes.a, shapes.b)});
    }
  });
}

}  // namespace carom
