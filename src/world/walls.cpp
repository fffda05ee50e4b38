#include <carom/error.hpp>
#include <carom/world.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include "base/numbers.hpp"
#include "collide/extent.hpp"
#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/rosters.hpp"

namespace carom {
namespace {

void check_polyline(const std::vector<Vec2>& points) {
  check_at_most("points", points.size(), limits::kMaxWallPoints, "points");
  check_points("points", points);
  const auto is_elsewhere = [&](Vec2 point) {
    return largest_component(point - points.front()) >= kSmallest;
  };
  if (std::none_of(points.begin(), points.end(), is_elsewhere)) {
    throw Error("points", "must hold at least 2 different points");
  }
}

void check_ring(const WallDef& def) {
  if (!def.points.empty()) throw Error("points", "cannot be given together with center or radius");
  if (!def.center) throw Error("center", "must be given for a ring");
  if (!def.radius) throw Error("radius", "must be given for a ring");
  check_magnitude("center", *def.center);
  check_length("radius", *def.radius);
  if (def.thickness >= 2 * *def.radius) {
    refuse("thickness", "must be below the ring's diameter", def.thickness);
  }
}

/// Under wrapping bounds, what lies too many tiles away would have no copy in the area.
void check_tiles(const WallDef& def, const WorldDef& world) {
  if (!wraps(world)) return;
  constexpr auto kTiles = static_cast<double>(limits::kMaxWraps);
  const auto check_near = [&](std::string_view field, Vec2 point, double reach) {
    const Vec2 margin = world.size * kTiles;
    if (Extent{-margin, world.size + margin}.depth_of(point) >= reach) return;
    throw Error(field, "must keep the wall within " + to_text(kTiles) +
                           " widths and heights of the area, since the bounds wrap");
  };
  for (const Vec2 point : def.points) check_near("points", point, 0);
  if (def.center && def.radius) {
    check_near("center", *def.center, 0);
    check_near("radius", *def.center, *def.radius);
  }
}

void check(const WallDef& def) {
  check_not_negative("thickness", def.thickness);
  if (def.center || def.radius) {
    check_ring(def);
  } else {
    check_polyline(def.points);
    if (def.angles) throw Error("angles", "needs a ring, with a center and a radius");
  }
  check_material(def);
  check_magnitude("surface_speed", def.surface_speed);
  group_bit(def.group);
}

/// The same arc, with its second angle above the first by no more than a turn.
Range growing_arc(Range angles) {
  constexpr double kTurn = 2 * std::numbers::pi;
  const Vec2 given{angles.low, angles.high};
  check_magnitude("angles", given);
  if (angles.high < angles.low) {
    angles.high = angles.low + (kTurn - std::fmod(angles.low - angles.high, kTurn));
  }
  if (angles.high == angles.low) refuse("angles", "must be two different angles", given);
  return {angles.low, std::min(angles.high, angles.low + kTurn)};
}

}  // namespace

WallId World::add_wall(const WallDef& def) {
  State& state = data_->state;
  check_room("walls", state.walls.entries().size(), 1, limits::kMaxWalls, "walls");
  check(def);
  check_tiles(def, state.settings);
  WallDef wall = def;
  if (def.one_way) wall.one_way = direction_of("one_way", *def.one_way);
  if (def.angles) wall.angles = growing_arc(*def.angles);
  ++state.scenery_version;
  state.parting_spawns = true;
  return state.walls.add(std::move(wall));
}

void World::remove(WallId wall) {
  remove_from(data_->state.walls, "wall", wall);
  ++data_->state.scenery_version;
}

bool World::contains(WallId wall) const { return data_->state.walls.find(wall) != nullptr; }
std::vector<WallId> World::walls() const { return ids_of(data_->state.walls); }
WallDef World::wall(WallId wall) const { return look_up(data_->state.walls, "wall", wall); }

void World::set_surface_speed(WallId wall, double speed) {
  WallDef& def = look_up(data_->state.walls, "wall", wall);
  check_magnitude("surface_speed", speed);
  if (std::exchange(def.surface_speed, speed) != speed) ++data_->state.scenery_version;
}

}  // namespace carom
