#include <carom/error.hpp>
#include <carom/world.hpp>

#include <algorithm>
#include <cmath>
#include <string>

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

/// The part of the scatter's region that the bounds allow.
Extent usable_region(const ScatterDef& def, double radius, const WorldDef& world) {
  const Box area{0, 0, world.size.x, world.size.y};
  Extent region = extent_of(wrap_box(world, def.region.value_or(area)));
  if (is_walled(world)) {
    region.low = {std::max(region.low.x, 0.0), std::max(region.low.y, 0.0)};
    region.high = {std::min(region.high.x, area.width), std::min(region.high.y, area.height)};
  }
  const Vec2 size = region.high - region.low;
  if (std::min(size.x, size.y) < 2 * radius) {
    throw Error(def.region ? "region" : "radius",
                "leaves no room for a disc of radius " + to_text(radius) +
                    (is_walled(world) ? " inside the bounds" : ""));
  }
  return region;
}

Ground survey(const State& state, const ScatterDef& def, double radius, Obstacles& obstacles) {
  const Filter filter = filter_of(def.group, def.ignores);
  const Extent region = usable_region(def, radius, state.settings);
  obstacles.survey(state, {region, filter, def.collides}, def.count);
  return {region, &obstacles, def.collides && can_meet(filter, filter)};
}

[[noreturn]] void refuse_crowd(const Ground& ground, std::span<const double> radii) {
  const double percent = std::round(100 * cover(ground.region, radii));
  throw Error("count", "cannot fit " + std::to_string(radii.size()) +
                           (radii.size() == 1 ? " disc" : " discs") + ", which would cover " +
                           to_text(percent) + "% of the region" +
                           (ground.obstacles->any() ? ", beside what is there already" : ""));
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
  std::vector<double> radii = list_of<double>(def.count);
  for (double& radius : radii) radius = random.within(def.radius);
  std::vector<Solid> solids;
  std::vector<double> reaches;
  for (const double radius : radii) {
    solids.push_back(solid_for(def, radius, largest));
    reaches.push_back(bounding_radius(solids.back(), radius));
  }
  const Ground ground =
      survey(state, def, bounding_radius(largest, def.radius.high), data_->obstacles);
  const std::optional<std::vector<Vec2>> centers = place_discs(ground, reaches, random);
  if (!centers) refuse_crowd(ground, reaches);

  std::vector<BodyId> added = list_of<BodyId>(def.count);
  state.bodies.expect(def.count);
  GravitationMeter meter;
  change_in_bulk(state, static_cast<double>(def.count), meter, [&] {
    for (std::size_t index = 0; index < def.count; ++index) {
      BodyDef body =
          draw_body(def, radii[index], solids[index], random, [&] { return random.heading(); });
      // The free place is where it starts, which is off the centre of any motion.
      body.position = place_of(solids[index].geometry.get(), {}, {(*centers)[index], body.angle}) -
                      Drive{{}, def.motion}.sway(time());
      added[index] = insert_body(state, body, solids[index]);
      if (named) data_->names.bodies.set(added[index], numbered(def.name, index));
    }
  });
  state.random = random;
  return added;
}

}  // namespace carom
