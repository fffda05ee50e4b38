#pragma once

#include <carom/definitions.hpp>

namespace carom::draw {

/// Under wrapping bounds, what reaches over an edge shows at the far one too. Calls `visit(shift)`
/// for each such copy of a thing that lies within this circle.
template <typename Visit>
void for_each_copy(const WorldDef& settings, Vec2 center, double radius, const Visit& visit) {
  if (settings.bounds.type != BoundsType::kWrap) return;
  const Vec2 size = settings.size;
  const auto shows = [&](double at, double end) { return at > -radius && at < end + radius; };
  for (const double y : {0.0, -size.y, size.y}) {
    for (const double x : {0.0, -size.x, size.x}) {
      if ((x != 0 || y != 0) && shows(center.x + x, size.x) && shows(center.y + y, size.y)) {
        visit(Vec2{x, y});
      }
    }
  }
}

}  // namespace carom::draw
