#include "world/area.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "base/numbers.hpp"
#include "state/frames.hpp"
#include "world/check.hpp"
#include "world/solids.hpp"

namespace carom {
namespace {

/// In [0, period). Remainders are exact, so they are the same on every platform.
double wrap(double coordinate, double period) {
  const double rest = std::fmod(coordinate, period);
  if (rest >= 0) return rest;
  return rest + period < period ? rest + period : 0;
}

}  // namespace

Vec2 wrap_position(const WorldDef& world, Vec2 position) {
  if (!wraps(world)) return position;
  return {wrap(position.x, world.size.x), wrap(position.y, world.size.y)};
}

Vec2 wrap_offset(const WorldDef& world, Vec2 offset) {
  if (!wraps(world)) return offset;
  return {std::remainder(offset.x, world.size.x), std::remainder(offset.y, world.size.y)};
}

Vec2 whole_tiles(const WorldDef& world, Vec2 offset) {
  if (!wraps(world)) return {};
  const Vec2 tile = world.size;
  return {std::round(offset.x / tile.x) * tile.x, std::round(offset.y / tile.y) * tile.y};
}

Box wrap_box(const WorldDef& world, const Box& box) {
  if (!wraps(world)) return box;
  const Vec2 corner = wrap_position(world, {box.x, box.y});
  return {corner.x, corner.y, std::min(box.width, world.size.x),
          std::min(box.height, world.size.y)};
}

bool is_inside(const WorldDef& world, Vec2 position) {
  return !is_walled(world) || (position.x >= 0 && position.y >= 0 && position.x <= world.size.x &&
                               position.y <= world.size.y);
}

void check_fits(const WorldDef& world, const Matter& matter, const Geometry* geometry,
                double angle) {
  const bool confined = wraps(world) || (is_walled(world) && matter.is_free());
  const double largest = std::min(world.size.x, world.size.y) / 2;
  if (!confined || matter.radius <= largest) return;
  if (geometry == nullptr) {
    refuse("radius", "must be at most " + to_text(largest) + " to fit the bounds", matter.radius);
  }
  // Wrapped, it could turn and meet itself.
  if (wraps(world)) {
    refuse(size_key_of(geometry),
           "must keep the body within " + to_text(largest) +
               " of its centre of mass, since the bounds wrap",
           matter.radius);
  }
  const Extent extent = extent_of(*geometry, angle);
  const Vec2 size = extent.high - extent.low;
  if (size.x > world.size.x || size.y > world.size.y) {
    refuse(size_key_of(geometry), "must let the body fit the bounds, of " + to_text(world.size),
           size);
  }
}

void check_inside(const WorldDef& world, const Matter& matter, const Geometry* geometry,
                  const Pose& frame) {
  const Vec2 center = center_of(geometry, frame);
  if (!matter.is_free() || is_inside(world, center)) return;
  const std::string rule = center == frame.position ? "must be" : "must put the centre of mass";
  refuse("position", rule + " inside the bounds, from [0, 0] to " + to_text(world.size), center);
}

}  // namespace carom
