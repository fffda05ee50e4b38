#include "draw/framing.hpp"

#include "base/vec2.hpp"
#include "draw/extent.hpp"

#include <carom/quantity.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace carom::draw {
namespace {

// Of looking ahead, in steps of one body. A step itself counts as ten.
constexpr std::uint64_t kMostForesight = 200'000;
constexpr std::uint64_t kWorkOfAStep = 10;

constexpr double kFrameMargin = 0.1;
constexpr Range kFrameProportions{4.0 / 3, 2};
// A wall that is so many times larger than the action stands for an endless one.
constexpr double kEndlessWall = 30;
constexpr double kRadiiAcrossAFrame = 10;  // At least.
constexpr double kPlainRadius = 2;         // At true scale, a smaller body is hard to see.

Box area_of(const World& world) { return {0, 0, world.settings().size.x, world.settings().size.y}; }

void hold_bodies(Extent& extent, const World& world) {
  for (const BodyId body : world.bodies()) extent.hold(world.center(body), world.radius(body));
}

double largest_radius(const World& world) {
  double largest = 0;
  for (const BodyId body : world.bodies()) largest = std::max(largest, world.radius(body));
  for (const EmitterId emitter : world.emitters()) {
    largest = std::max(largest, world.emitter(emitter).radius.high);
  }
  return largest;
}

/// Bodies, where more will come from, and what they hang on.
Extent cast_of(const World& world) {
  Extent extent;
  hold_bodies(extent, world);
  for (const EmitterId id : world.emitters()) {
    const EmitterDef emitter = world.emitter(id);
    const Box box = emitter.region.value_or(Box{emitter.position.x, emitter.position.y, 0, 0});
    extent.hold({box.x, box.y}, emitter.radius.high);
    extent.hold({box.x + box.width, box.y + box.height}, emitter.radius.high);
  }
  for (const LinkId link : world.links()) {
    extent.hold(world.segment(link).from);
    extent.hold(world.segment(link).to);
    if (world.type(link) == LinkType::kRope) extent.hold(world.through(link));
  }
  for (const JointId joint : world.joints()) extent.hold(world.segment(joint).from);
  return extent;
}

/// Whether the scene seems to have been written for its area: it is in it, and can be seen there.
bool suits_its_area(const World& world) {
  const WorldDef settings = world.settings();
  // The reader gives a datum to every open scene that has no size.
  const bool lacks_size = settings.size == WorldDef{}.size && settings.datum;
  if (settings.bounds.type != BoundsType::kOpen || !lacks_size) return true;
  const Extent cast = cast_of(world);
  if (cast.is_empty()) return true;
  const auto in_shares = [&](Vec2 at) {
    return Vec2{at.x / settings.size.x, at.y / settings.size.y};
  };
  const double off_center = largest_component(in_shares(cast.middle()) - Vec2{0.5, 0.5});
  const double span = largest_component(in_shares(cast.size()));
  return off_center < 0.5 && span < 2 && (span > 0.25 || largest_radius(world) >= kPlainRadius);
}

void hold_future(Extent& extent, const Scene& scene, std::uint64_t steps) {
  if (steps == 0) return;
  std::optional<Quantity> until;
  if (!scene.until.empty()) until.emplace(scene.until, scene);
  World world = scene.world;
  for (std::uint64_t work = 0; steps > 0 && !(until && until->holds(world)); --steps) {
    work += kWorkOfAStep + world.body_count() + world.link_count() + world.joint_count();
    if (work > kMostForesight) return;
    world.step();
    hold_bodies(extent, world);
  }
}

void hold_walls(Extent& extent, const World& world) {
  const double longest = kEndlessWall * largest_component(extent.size());
  for (const WallId id : world.walls()) {
    const WallDef wall = world.wall(id);
    Extent own = extent_of(wall.points);
    if (wall.center) own.hold(*wall.center, wall.radius.value_or(0));
    if (largest_component(own.size()) > longest) continue;
    extent.hold(own.low, wall.thickness / 2);
    extent.hold(own.high, wall.thickness / 2);
  }
}

Box box_about(Vec2 middle, double least_width, double least_height, Range proportions) {
  const double width = std::max(least_width, least_height * proportions.low);
  const double height = std::max(least_height, width / proportions.high);
  return {middle.x - width / 2, middle.y - height / 2, width, height};
}

Box frame_about(const Extent& extent, double least_side, Range proportions) {
  const Vec2 size = extent.size() * (1 + 2 * kFrameMargin);
  // Far from the origin, rounding may leave an extent no size at all.
  least_side = std::max(least_side, 1e-9 * largest_component(extent.middle()));
  return box_about(extent.middle(), std::max(size.x, least_side), std::max(size.y, least_side),
                   proportions);
}

}  // namespace

bool frames_itself(const Scene& scene) { return !scene.view && !suits_its_area(scene.world); }

Box view_of(const Scene& scene, std::uint64_t steps) {
  const World& world = scene.world;
  if (!frames_itself(scene)) return scene.view.value_or(area_of(world));
  Extent extent = cast_of(world);
  hold_future(extent, scene, steps);
  hold_walls(extent, world);
  return frame_about(extent, kRadiiAcrossAFrame * largest_radius(world), kFrameProportions);
}

Box updated_view(const Scene& scene, const Box& view) {
  if (scene.view || view == area_of(scene.world)) return view;
  const Extent before{{view.x, view.y}, {view.x + view.width, view.y + view.height}};
  Extent extent = before;
  hold_bodies(extent, scene.world);
  if (extent.low == before.low && extent.high == before.high) return view;
  return frame_about(extent, 0, view.width / view.height);
}

}  // namespace carom::draw
