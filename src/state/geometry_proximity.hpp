#pragma once

#include <cstdint>

#include "collide/shape.hpp"
#include "state/geometry.hpp"

namespace carom {

/// How a point stands to the nearest part of a body, about its centre of mass and along its axes.
/// If none is within `reach`, the gap may be kNever.
inline Proximity proximity(const Geometry& geometry, Vec2 point, double reach) {
  Proximity nearest{.normal = {}, .gap = kNever};
  geometry.tree.search(
      Extent::around(point, reach), {}, [&](std::uint32_t part, const auto&, Image) {
        const Polygon& polygon = geometry.parts[part].polygon;
        const Proximity near =
            proximity({Shape::Kind::kPolygon, {}, {1, 0}, 0, polygon.rounding, &polygon}, point, 0);
        if (near.gap < nearest.gap) nearest = near;
      });
  return nearest;
}

}  // namespace carom
