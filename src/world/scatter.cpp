#include <carom/error.hpp>
#include <carom/world.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "base/numbers.hpp"
#include "base/room.hpp"
#include "state/frames.hpp"
#include "world/area.hpp"
#include "world/bodies.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/draws.hpp"
#include "world/ledger.hpp"
#include "world/placement.hpp"

namespace carom {
namespace {

/// What is drawn before the places are. All but the radii are empty for discs.
struct Draws {
  std::vector<double> radii;  // As the definition means them.
  std::vector<Solid> solids{};
  std::vector<double> angles{};
};

Draws draw_shapes(const ScatterDef& def, const Solid& largest, Random& random) {
  Draws draws{list_of<double>(def.count)};
  for (double& radius : draws.radii) radius = random.within(def.radius);
  if (!largest.geometry) return draws;
  for (const double radius : draws.radii) {
    draws.solids.push_back(solid_for(def, radius, largest));
    draws.angles.push_back(random.within(def.angle));
  }
  return draws;
}

Cargo cargo_of(const Draws& draws) {
  Cargo cargo{draws.radii};
  for (std::size_t index = 0; index < draws.solids.size(); ++index) {
    const Geometry& geometry = *draws.solids[index].geometry;
    cargo.radii[index] = geometry.radius;
    cargo.shapes.push_back({&geometry, unit(draws.angles[index])});
    cargo.extents.push_back(extent_of(geometry, draws.angles[index]));
  }
  return cargo;
}

/// The part of the scatter's region that the bounds allow.
Extent usable_region(const ScatterDef& def, const WorldDef& world) {
  const Box area{0, 0, world.size.x, world.size.y};
  const Extent region = extent_of(wrap_box(world, def.region.value_or(area)));
  return is_walled(world) ? region.clipped_to(extent_of(area)) : region;
}

void check_region(const ScatterDef& def, const Cargo& cargo, const WorldDef& world) {
  const Extent region = usable_region(def, world);
  const Vec2 room = region.high - region.low;
  const std::string within = is_walled(world) ? " inside the bounds" : "";
  if (cargo.shapes.empty() && std::min(room.x, room.y) < 2 * def.radius.high) {
    throw Error(def.region ? "region" : "radius",
                "leaves no room for a disc of radius " + to_text(def.radius.high) + within);
  }
  for (const Extent& extent : cargo.extents) {
    const Vec2 size = extent.high - extent.low;
    if (size.x <= room.x && size.y <= room.y) continue;
    throw Error(def.region ? "region" : size_key_of(cargo.shapes.front().geometry),
                "leaves no room for a body that spans " + to_text(size) + within);
  }
}

Ground survey(const State& state, const ScatterDef& def, Obstacles& obstacles) {
  const Filter filter = filter_of(def.group, def.ignores);
  const Extent region = usable_region(def, state.settings);
  obstacles.survey(state, {region, filter, def.collides}, def.count);
  return {region, &obstacles, def.collides && can_meet(filter, filter)};
}

[[noreturn]] void refuse_crowd(const Ground& ground, const Cargo& cargo) {
  const std::size_t count = cargo.radii.size();
  const char* const discs = count == 1 ? " disc" : " discs";
  const char* const bodies = count == 1 ? " body" : " bodies";
  const double percent = std::round(100 * cover(ground.region, cargo));
  throw Error("count", "cannot fit " + std::to_string(count) +
                           (cargo.shapes.empty() ? discs : bodies) + ", which would cover " +
                           to_text(percent) + "% of the region" +
                           (ground.obstacles->any() ? ", beside what is there already" : ""));
}

/// Throws if there is no room.
std::vector<Vec2> find_centers(const State& state, const ScatterDef& def, const Draws& draws,
                               Obstacles& obstacles, Random& random) {
  const Cargo cargo = cargo_of(draws);
  check_region(def, cargo, state.settings);
  const Ground ground = survey(state, def, obstacles);
  std::optional<std::vector<Vec2>> centers = place_bodies(ground, cargo, random);
  if (!centers) refuse_crowd(ground, cargo);
  return std::move(*centers);
}

}  // namespace

std::vector<BodyId> World::scatter(const ScatterDef& def) {
  State& state = data_->state;
  check_room("count", state.bodies, def.count);
  const Solid largest = check_draws(def, state.settings);
  check_corners("count", state.bodies, largest, def.count);
  check_bulk_motion(def.count, def.motion);
  if (def.count == 0) return {};
  const bool named = !def.name.empty();
  for (std::size_t index = 0; named && index < def.count; ++index) {
    data_->names.bodies.check_free(numbered(def.name, index));
  }

  // A copy, so that a refusal leaves the world's own draws as they were.
  Random random = state.random;
  const Draws draws = draw_shapes(def, largest, random);
  const std::vector<Vec2> centers = find_centers(state, def, draws, data_->obstacles, random);

  std::vector<BodyId> added = list_of<BodyId>(def.count);
  state.bodies.expect(def.count);
  PotentialMeter meter;
  change_in_bulk(state, static_cast<double>(def.count), meter, [&] {
    for (std::size_t index = 0; index < def.count; ++index) {
      const double radius = draws.radii[index];
      const Solid solid = largest.geometry ? draws.solids[index] : solid_of(def, radius);
      BodyDef body = draw_body(def, radius, solid, random, [&] { return random.heading(); });
      if (solid.geometry) body.angle = draws.angles[index];
      // The free place is where it starts, which is off the centre of any motion.
      body.position = place_of(solid.geometry.get(), {}, {centers[index], body.angle}) -
                      Drive{{}, def.motion}.sway(time());
      added[index] = insert_body(state, body, solid);
      if (named) data_->names.bodies.set(added[index], numbered(def.name, index));
    }
  });
  state.random = random;
  return added;
}

}  // namespace carom
