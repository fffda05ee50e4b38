#include <carom/error.hpp>
#include <carom/world.hpp>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/numbers.hpp"
#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/discs.hpp"
#include "world/placement.hpp"

namespace carom {
namespace {

/// All that the scatter's discs of this radius have in common.
DiscDef disc_of(const ScatterDef& def, double radius) {
  return {
      .velocity = def.velocity,
      .radius = radius,
      .mass = def.mass_per_radius ? *def.mass_per_radius * radius : def.mass,
      .density = def.density,
      .restitution = def.restitution,
      .friction = def.friction,
      .color = def.color,
      .fixed = def.fixed,
      .rotates = def.rotates,
      .collides = def.collides,
      .group = def.group,
      .ignores = def.ignores,
  };
}

/// Checks the disc that one end of every range would give.
void check_extreme(const ScatterDef& def, double Range::* end, const WorldDef& world) {
  DiscDef disc = disc_of(def, def.radius.*end);
  disc.angle = def.angle.*end;
  disc.spin = def.spin.*end;
  check_length("radius", disc.radius);
  if (def.mass_per_radius) {
    check_derived_mass("mass_per_radius", *def.mass_per_radius * disc.radius);
  }
  check_disc(disc, world);
  check_not_negative("speed", def.speed.*end);
  if (def.fixed && def.speed.*end != 0) {
    refuse("speed", "must be 0 for fixed bodies", def.speed.*end);
  }
}

void check_order(std::string_view field, Range range) {
  if (range.low > range.high) {
    refuse(field, "must run from low to high", Vec2{range.low, range.high});
  }
}

void check(const ScatterDef& def, const WorldDef& world) {
  if (def.mass_per_radius) {
    if (def.mass || def.density) {
      throw Error("mass_per_radius", "cannot be given together with mass or density");
    }
    check_positive("mass_per_radius", *def.mass_per_radius, kLeastMass, kMostMass);
  }
  if (def.color && !def.colors.empty()) {
    throw Error("colors", "cannot be given together with color");
  }
  if (def.region) check_box("region", *def.region);
  check_extreme(def, &Range::low, world);
  check_extreme(def, &Range::high, world);
  check_order("radius", def.radius);
  check_order("speed", def.speed);
  check_order("angle", def.angle);
  check_order("spin", def.spin);
}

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

/// Only what the new discs could collide with is in their way.
Ground survey(const State& state, const ScatterDef& def) {
  const Filter filter = filter_of(def.group, def.ignores);
  Ground ground{.region = usable_region(def, state.settings),
                .obstacles = {},
                .discs_collide = def.collides && can_meet(filter, filter)};
  ground.obstacles.reserve(state.bodies.count());
  const Wrapping wrapping(state.settings);
  for_each_figure(state, [&](const Target& target, Filter other, const Figure& figure) {
    if (!can_meet(filter, other)) return;
    if (target.link && !def.collides) return;
    if (const auto row = state.bodies.find(target.body)) {
      if (!def.collides || !state.bodies.matter[*row].collides) return;
    }
    for_each_image(wrapping, figure, ground.region,
                   [&](const Figure& image) { ground.obstacles.push_back(image); });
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

DiscDef draw_disc(const ScatterDef& def, Vec2 center, double radius, Random& random) {
  DiscDef disc = disc_of(def, radius);
  disc.position = center;
  const double speed = random.within(def.speed);
  disc.velocity += random.heading() * speed;
  disc.angle = random.within(def.angle);
  disc.spin = random.within(def.spin);
  // Drawn even without colours, so that the look of a scene cannot change its physics.
  const std::uint64_t pick = random.bits();
  if (!def.colors.empty()) {
    disc.color = def.colors[static_cast<std::size_t>(pick % def.colors.size())];
  }
  return disc;
}

}  // namespace

std::vector<BodyId> World::scatter(const ScatterDef& def) {
  State& state = data_->state;
  check_room("count", state.bodies, def.count);
  check(def, state.settings);
  if (def.count == 0) return {};
  const bool named = !def.name.empty();
  for (std::size_t index = 0; named && index < def.count; ++index) {
    data_->names.bodies.check_free(numbered(def.name, index));
  }

  // A copy, so that a refusal leaves the world's own draws as they were.
  Random random = state.random;
  std::vector<double> radii(def.count);
  for (double& radius : radii) radius = random.within(def.radius);
  const Ground ground = survey(state, def);
  const std::optional<std::vector<Vec2>> centers = place_discs(ground, radii, random);
  if (!centers) refuse_crowd(ground, radii);

  std::vector<BodyId> added(def.count);
  for (std::size_t index = 0; index < def.count; ++index) {
    added[index] = insert_disc(state, draw_disc(def, (*centers)[index], radii[index], random));
    if (named) data_->names.bodies.set(added[index], numbered(def.name, index));
  }
  state.random = random;
  return added;
}

}  // namespace carom
