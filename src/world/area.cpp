#include "world/area.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "world/check.hpp"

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

void check_fits(const WorldDef& world, const Matter& matter) {
  const bool confined = wraps(world) || (is_walled(world) && matter.is_free());
  const double largest = std::min(world.size.x, world.size.y) / 2;
  if (confined && matter.radius > largest) {
    refuse("radius", "must be at most " + to_text(largest) + " to fit the bounds", matter.radius);
  }
}

void check_inside(const WorldDef& world, const Matter& matter, Vec2 position) {
  if (matter.is_free() && !is_inside(world, position)) {
    refuse("position", "must be inside the bounds, from [0, 0] to " + to_text(world.size),
           position);
  }
}

}  // namespace carom
