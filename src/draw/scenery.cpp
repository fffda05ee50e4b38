#include "draw/scenery.hpp"

#include "draw/fields.hpp"
#include "draw/marks.hpp"
#include "draw/outlines.hpp"
#include "draw/palette.hpp"
#include "draw/surfaces.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace carom::draw {
namespace {

constexpr double kThinnestWall = 2;  // In points.

Line outline(Vec2 low, Vec2 high, double width, Color color) {
  return {{low, {high.x, low.y}, high, {low.x, high.y}, low}, width, color};
}

/// Outlines the area from outside, so that the line shows only in a wider view.
void add_bounds(Frame& frame, const WorldDef& settings) {
  if (settings.bounds.type == BoundsType::kOpen) return;
  const double width = frame.viewport.points(kThinnestWall);
  const double strength = settings.bounds.type == BoundsType::kWalls ? 1 : 0.25;
  const Vec2 half{width / 2, width / 2};
  frame.add(outline(-half, settings.size + half, width,
                    faded(wall_color(frame.background), frame.background, strength)));
}

void add_wall(Frame& frame, const WallDef& wall, double time) {
  const double width = std::max(wall.thickness, frame.viewport.points(kThinnestWall));
  const Color color = wall.color ? line_color(frame, *wall.color) : wall_color(frame.background);
  const Arc arc{wall.center.value_or(Vec2{}), wall.radius.value_or(0),
                wall.angles.value_or(Range{0, kFullTurn}), width, color};
  if (wall.angles) {
    frame.add(arc);
  } else if (wall.center) {
    frame.add(Ring{arc.center, arc.radius, width, color});
  } else {
    frame.add(Line{wall.points, width, color});
  }

  if (wall.surface_speed == 0 && !wall.one_way) return;
  const std::vector<Vec2> line =
      wall.center ? points_of(arc, frame.viewport.flatness()) : wall.points;
  if (wall.surface_speed != 0) mark_belt(frame, line, wall.surface_speed, time);
  if (wall.one_way) mark_one_way(frame, line, *wall.one_way);
}

void add_region(Frame& frame, const std::optional<Box>& region, Color hue, double strength) {
  if (!region) return;
  const Box& view = frame.viewport.view;
  const Vec2 low{std::max(region->x, view.x - view.width),
                 std::max(region->y, view.y - view.height)};
  const Vec2 high{std::min(region->x + region->width, view.x + 2 * view.width),
                  std::min(region->y + region->height, view.y + 2 * view.height)};
  if (low.x >= high.x || low.y >= high.y) return;
  frame.add(rectangle(low, high, with_alpha(hue, static_cast<int>(255 * strength))));
}

/// A glow, warm if it attracts and cold if it repels.
void add_attractor(Frame& frame, const AttractorDef& attractor) {
  const Color hue = attractor.strength < 0 ? kCornflower : kAmber;
  add_region(frame, attractor.region, hue, 0.07);
  for (const double radius : {17, 13, 9}) {
    frame.add(spot(attractor.position, frame.viewport.points(radius), with_alpha(hue, 30)));
  }
  frame.add(spot(attractor.position, frame.viewport.points(5), hue));
}

void add_force(Frame& frame, const World& world, ForceId force) {
  switch (world.type(force)) {
    case ForceType::kDrag:
      return add_region(frame, world.drag(force).region, kViolet, 0.13);
    case ForceType::kFluid:
      return add_region(frame, world.fluid(force).region, kSky, 0.2);
    case ForceType::kWind:
      return add_region(frame, world.wind(force).region, kMint, 0.08);
    case ForceType::kAttractor:
      return add_attractor(frame, world.attractor(force));
    case ForceType::kElectric:
      add_region(frame, world.electric(force).region, kAmber, 0.1);
      return add_electric_field(frame, world.electric(force));
    case ForceType::kMagnetic:
      add_region(frame, world.magnetic(force).region, kCornflower, 0.13);
      return add_magnetic_field(frame, world.magnetic(force));
    case ForceType::kFormula:
      return add_region(frame, world.formula(force).region, kRose, 0.08);
    case ForceType::kGravitation:
    case ForceType::kCoulomb:
    case ForceType::kLennardJones:
      return;
  }
}

void add_emitter(Frame& frame, const EmitterDef& emitter) {
  if (emitter.region) return;
  const double width = frame.viewport.points(kThinnestWall);
  frame.add(Ring{emitter.position, emitter.radius.high + 2 * width, width,
                 faded(wall_color(frame.background), frame.background, 0.6)});
}

}  // namespace

void add_forces_and_emitters(Frame& frame, const World& world) {
  for (const ForceId force : world.forces()) add_force(frame, world, force);
  for (const EmitterId emitter : world.emitters()) add_emitter(frame, world.emitter(emitter));
}

void add_bounds_and_walls(Frame& frame, const World& world, double time) {
  add_bounds(frame, world.settings());
  for (const WallId wall : world.walls()) add_wall(frame, world.wall(wall), time);
}

}  // namespace carom::draw
