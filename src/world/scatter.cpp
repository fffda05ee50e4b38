#include <carom/error.hpp>
#include <carom/world.hpp>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/numbers.hpp"
#include "base/room.hpp"
#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/discs.hpp"
#include "world/draws.hpp"
#include "world/ledger.hpp"
#include "world/placement.hpp"

namespace carom {
namespace {

/// The part of the scatter's region that the bounds allow.
Extent usable_region(const ScatterDef& def, const WorldDef& world) {
  const Box area{0, 0, world.size.x, world.size.y};
  Extent region = extent_of(wrap_box(world, def.region.value_or(area)));
  if (is_walled(world)) {
    region.low = {std::max(region.low.x, 0.0), std::max(region.low.y, 0.0)};
    region.high = {std::min(region.high.x, area.width), std::min(region.high.y, area.height)};
  }
  const Vec2 size = region.high - region.low;
  if (std::min(size.x, size.y) < 2 * def.radius.high) {
    throw Error(def.region ? "region" : "radius",
                "leaves no room for a disc of radius " + to_text(def.radius.high) +
                    (is_walled(world) ? " inside the bounds" : ""));
  }
  return region;
}

/// A disc that covers a blob.
Figure cover_of(const State& state, const Inflation& blob) {
  const auto for_each_node = [&](const auto& visit) {
    Vec2 place = position_of(state, blob.nodes.front());
    for (const LinkId id : blob.skin) {
      visit(place);
      place += span_of(state, state.links.link[state.links.find(id).value()]);
    }
  };
  Vec2 center;
  for_each_node([&](Vec2 place) { center += place / static_cast<double>(blob.nodes.size()); });
  double radius = 0;
  for_each_node([&](Vec2 place) { radius = std::max(radius, length(place - center)); });
  return disc_figure(center, radius);
}

/// Only what the new discs could collide with is in their way. That includes the inside of a blob
/// and the cells of a cloth, which they could never leave.
Ground survey(const State& state, const ScatterDef& def) {
  const Filter filter = filter_of(def.group, def.ignores);
  Ground ground{.region = usable_region(def, state.settings),
                .obstacles = {},
                .discs_collide = def.collides && can_meet(filter, filter)};
  ground.obstacles.reserve(state.bodies.count());
  const Wrapping wrapping(state.settings);
  const auto avoid = [&](const Figure& figure) {
    for_each_image(wrapping, figure, ground.region,
                   [&](const Figure& image) { ground.obstacles.push_back(image); });
  };
  for_each_obstacle(state, filter, def.collides, [&](const Target& target, Figure figure) {
    if (const auto row = state.links.find(target.link)) {
      const LinkIdentity& link = state.links.identity[*row];
      if (link.is_woven) figure.reach = std::max(figure.reach, length(figure.to - figure.from) / 2);
      if (link.skin_of == link.id)
        avoid(cover_of(state, state.inflations[inflation_within(state, *row)]));
    }
    avoid(figure);
  });
  return ground;
}

[[noreturn]] void refuse_crowd(const Ground& ground, std::span<const double> radii) {
  const double percent = std::round(100 * cover(ground.region, radii));
  throw Error("count", "cannot fit " + std::to_string(radii.size()) +
                           (radii.size() == 1 ? " disc" : " discs") + ", which would cover " +
                           to_text(percent) + "% of the region" +
                           (ground.obstacles.empty() ? "" : ", beside what is there already"));
}

}  // namespace

std::vector<BodyId> World::scatter(const ScatterDef& def) {
  State& state = data_->state;
  check_room("count", state.bodies, def.count);
  check_draws(def, state.settings);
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
  const Ground ground = survey(state, def);
  const std::optional<std::vector<Vec2>> centers = place_discs(ground, radii, random);
  if (!centers) refuse_crowd(ground, radii);

  std::vector<BodyId> added = list_of<BodyId>(def.count);
  state.bodies.expect(def.count);
  GravitationMeter meter;
  change_in_bulk(state, static_cast<double>(def.count), meter, [&] {
    for (std::size_t index = 0; index < def.count; ++index) {
      DiscDef disc = draw_disc(def, radii[index], random, [&] { return random.heading(); });
      // The free place is where it starts, which is off the centre of any motion.
      disc.position = (*centers)[index] - Drive{{}, def.motion}.sway(time());
      added[index] = insert_disc(state, disc);
      if (named) data_->names.bodies.set(added[index], numbered(def.name, index));
    }
  });
  state.random = random;
  return added;
}

}  // namespace carom
