// What the bounds mean for a position.
#pragma once

#include <carom/definitions.hpp>

#include "state/bodies.hpp"

namespace carom {

constexpr bool is_walled(const WorldDef& world) { return world.bounds.type == BoundsType::kWalls; }
constexpr bool wraps(const WorldDef& world) { return world.bounds.type == BoundsType::kWrap; }

/// Where gravity's potential is zero.
constexpr Vec2 datum_of(const WorldDef& world) {
  const Vec2 lowest_corner{world.gravity.x > 0 ? world.size.x : 0,
                           world.gravity.y > 0 ? world.size.y : 0};
  return world.datum.value_or(lowest_corner);
}

/// The same place inside the area, if the bounds wrap.
Vec2 wrap_position(const WorldDef& world, Vec2 position);
/// The shortest way to the same place, if the bounds wrap.
Vec2 wrap_offset(const WorldDef& world, Vec2 offset);
/// The whole tiles nearest to an offset, if the bounds wrap, and otherwise none.
Vec2 whole_tiles(const WorldDef& world, Vec2 offset);
/// If the bounds wrap, a box over the same places that starts inside the area and is no larger.
Box wrap_box(const WorldDef& world, const Box& box);

/// Whether the bounds let a free body's centre of mass be there.
bool is_inside(const WorldDef& world, Vec2 position);
/// Throws if the bounds leave no room anywhere for the body at this angle. A disc has no geometry.
void check_fits(const WorldDef& world, const Matter& matter, const Geometry* geometry = nullptr,
                double angle = 0);
/// Throws if the bounds do not let the body's frame be there.
void check_inside(const WorldDef& world, const Matter& matter, const Geometry* geometry,
                  const Pose& frame);

}  // namespace carom
