#include "collide/hull.hpp"

#include "base/assert.hpp"

namespace carom {

Hull::Hull(const Polygon& polygon, double radius)
    : rounding(static_cast<float>(polygon.rounding / radius)),
      count(static_cast<std::uint32_t>(polygon.corners.size())) {
  CAROM_ASSERT(count <= kMostCorners);
  for (std::uint32_t at = 0; at < kMostCorners; ++at) {
    const auto& corner = polygon.corners[at < count ? at : 0];
    const Vec2 normal = count > 1 ? corner.normal : Vec2{};
    corners[at] = {static_cast<float>(corner.point.x / radius),
                   static_cast<float>(corner.point.y / radius), static_cast<float>(normal.x),
                   static_cast<float>(normal.y)};
  }
}

}  // namespace carom
