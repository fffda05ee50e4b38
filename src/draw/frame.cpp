#include "draw/frame.hpp"

#include "draw/palette.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <cmath>
#include <string>

namespace carom::draw {
namespace {

// In pixels.
constexpr double kNarrowestTrueScale = 200;
constexpr double kWidestTrueScale = 4096;
constexpr double kFittedWidth = 800;
constexpr int kTallestPicture = 32768;  // At the widest, half a gigabyte.
constexpr double kThinnestWall = 2;
constexpr double kSmallestDiscWithSpoke = 3;

/// Outlines the area from outside, so that the line shows only in a wider view.
void add_bounds(Frame& frame, Vec2 size) {
  const double width = kThinnestWall / frame.viewport.scale;
  const Vec2 low{-width / 2, -width / 2};
  const Vec2 high = size - low;
  frame.lines.push_back({.points = {low, {high.x, low.y}, high, {low.x, high.y}, low},
                         .width = width,
                         .color = wall_color(frame.background)});
}

void add_wall(Frame& frame, const WallDef& wall) {
  const double width = std::max(wall.thickness, kThinnestWall / frame.viewport.scale);
  const Color color = wall.color.value_or(wall_color(frame.background));
  if (wall.center && wall.radius) {
    frame.rings.push_back(
        {.center = *wall.center, .radius = *wall.radius, .width = width, .color = color});
  } else {
    frame.lines.push_back({.points = wall.points, .width = width, .color = color});
  }
}

/// Whether friction can turn the body, or something has.
bool turns(const World& world, BodyId body) {
  return world.spin(body) != 0 || world.angle(body) != 0 ||
         (world.friction(body) > 0 && world.rotates(body) && !world.fixed(body));
}

void add_disc(Frame& frame, const World& world, BodyId body, Vec2 center) {
  const Color fallback =
      world.fixed(body) ? wall_color(frame.background) : body_color(world.number(body));
  Disc disc{.center = center,
            .radius = world.radius(body),
            .color = world.color(body).value_or(fallback)};
  if (disc.radius * frame.viewport.scale >= kSmallestDiscWithSpoke && turns(world, body)) {
    const Vec2 to_rim =
        disc.radius * Vec2{std::cos(world.angle(body)), std::sin(world.angle(body))};
    disc.spoke = Spoke{.from = center + 0.1 * to_rim,
                       .to = center + 0.72 * to_rim,
                       .width = 0.2 * disc.radius,
                       .color = mark_color(disc.color)};
  }
  frame.discs.push_back(disc);
}

/// Adds the disc once more beyond each edge and corner that it reaches across.
void add_wrapped_disc(Frame& frame, const World& world, BodyId body, Vec2 size) {
  const double radius = world.radius(body);
  const Vec2 position = world.position(body);
  for (const double y : {position.y, position.y - size.y, position.y + size.y}) {
    for (const double x : {position.x, position.x - size.x, position.x + size.x}) {
      const bool shows = x > -radius && x < size.x + radius && y > -radius && y < size.y + radius;
      if (shows) add_disc(frame, world, body, {x, y});
    }
  }
}

}  // namespace

Viewport viewport_of(const Scene& scene) {
  const Vec2 size = scene.world.settings().size;
  const Box view = scene.view.value_or(Box{0, 0, size.x, size.y});
  const bool true_scale = view.width >= kNarrowestTrueScale && view.width <= kWidestTrueScale;
  const double scale = true_scale ? 1 : kFittedWidth / view.width;
  if (view.height * scale > kTallestPicture) {
    throw Error("view", "the picture would be over " + std::to_string(kTallestPicture) +
                            " pixels tall; give the scene a view that is wider or less tall");
  }
  return {.view = view,
          .scale = scale,
          .width = static_cast<int>(std::round(view.width * scale)),
          .height = std::max(1, static_cast<int>(std::round(view.height * scale)))};
}

Frame frame_of(const Scene& scene) {
  const World& world = scene.world;
  const WorldDef settings = world.settings();
  Frame frame{.viewport = viewport_of(scene), .background = scene.background.value_or(kBackground)};

  if (settings.bounds.type == BoundsType::kWalls) add_bounds(frame, settings.size);
  for (const WallId wall : world.walls()) add_wall(frame, world.wall(wall));
  frame.discs.reserve(world.body_count());
  for (const BodyId body : world.bodies()) {
    if (settings.bounds.type == BoundsType::kWrap) {
      add_wrapped_disc(frame, world, body, settings.size);
    } else {
      add_disc(frame, world, body, world.position(body));
    }
  }
  return frame;
}

}  // namespace carom::draw
