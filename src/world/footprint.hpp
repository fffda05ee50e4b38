// Whether a body would overlap something, for those that look for a free place.
#pragma once

#include <cstddef>

#include "state/bodies.hpp"
#include "world/figure.hpp"

namespace carom {

/// A body's shape at some angle. A disc has no geometry.
struct TurnedShape {
  const Geometry* geometry = nullptr;
  Vec2 turn{1, 0};  // The cosine and the sine of the angle.
};

/// The room that a body takes up. It lies within the circle of `radius` about its centre of mass.
struct Footprint {
  Vec2 center;
  double radius = 0;
  TurnedShape shape{};
};

TurnedShape shape_of(const Bodies& bodies, std::size_t row);

/// For two whose bounding circles overlap, and of which at least one is not a disc.
bool parts_meet(const Footprint& body, const Figure& figure, const TurnedShape& shape);

/// A figure with a `shape` is the bounding circle of that shape.
inline bool overlaps(const Footprint& body, const Figure& figure, const TurnedShape& shape = {}) {
  if (distance(figure, body.center) >= body.radius) return false;
  return (body.shape.geometry == nullptr && shape.geometry == nullptr) ||
         parts_meet(body, figure, shape);
}

}  // namespace carom
