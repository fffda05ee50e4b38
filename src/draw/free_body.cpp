#include "draw/free_body.hpp"

#include "base/vec2.hpp"
#include "draw/marks.hpp"
#include "draw/outlines.hpp"
#include "draw/palette.hpp"
#include "draw/roles.hpp"
#include "draw/typography.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <variant>

namespace carom::draw {
namespace {

constexpr std::size_t kMostDiagrams = 12;
constexpr std::size_t kMostForcesOnABody = 12;  // The greatest.
constexpr std::size_t kMostLinesAvoided = 64;

// In points.
constexpr double kSlightestForce = 0.2;
constexpr double kBetweenArrows = 7;
constexpr double kArrowCasing = 0.9;
constexpr double kGapInArrow = 10;

struct ForceKind {
  const char* name;
  Color hue;
  bool may_jerk = false;
};

// In the order of `BodyForceType`.
constexpr std::array<ForceKind, 16> kForceKinds{{
    {"weight", kCornflower},
    {"normal", kMint, true},
    {"friction", kCoral, true},
    {"tension", kAmber, true},
    {"joint", kViolet, true},
    {"applied", kRose, true},
    {"drag", kRose},
    {"fluid", kSky},
    {"wind", kLime},
    {"attractor", kAmber},
    {"gravitation", kCornflower},
    {"electric", kAmber},
    {"magnetic", kViolet},
    {"Coulomb", kLime},
    {"Lennard-Jones", kRose},
    {"force", kSky},
}};

const ForceKind& kind_of(BodyForceType type) {
  return kForceKinds.at(static_cast<std::size_t>(type));
}

/// Whether one would hide a part of the other.
bool run_together(const Segment& a, Vec2 way, const Segment& b) {
  const auto is_beside = [&](Vec2 at) {
    return std::abs(cross(way, at - a.from)) < kBetweenArrows / 2;
  };
  const auto [first, last] = std::minmax({dot(way, b.from - a.from), dot(way, b.to - a.from)});
  return is_beside(b.from) && is_beside(b.to) &&
         std::min(last, length(a.to - a.from)) - std::max(first, 0.0) > kBetweenArrows / 2;
}

/// To three figures, which is all that an arrow can show.
std::string rough(double number) {
  const double unit = std::pow(10, std::floor(std::log10(number)) - 2);
  return brief(std::round(number / unit) * unit);
}

/// Of links, walls and walled bounds, unless there are many.
std::vector<std::vector<Vec2>> lines_in(const World& world) {
  std::vector<std::vector<Vec2>> lines;
  if (world.link_count() + world.walls().size() > kMostLinesAvoided) return lines;
  for (const LinkId link : world.links()) {
    std::vector<Vec2>& line = lines.emplace_back();
    if (world.type(link) == LinkType::kRope) line = world.through(link);
    line.insert(line.begin(), world.segment(link).from);
    line.push_back(world.segment(link).to);
  }
  for (const WallId id : world.walls()) {
    const WallDef wall = world.wall(id);
    const Arc arc{wall.center.value_or(Vec2{}), wall.radius.value_or(0),
                  wall.angles.value_or(Range{0, kFullTurn})};
    lines.push_back(wall.center ? points_of(arc, arc.radius / 100) : wall.points);
  }
  if (const WorldDef settings = world.settings(); settings.bounds.type == BoundsType::kWalls) {
    lines.push_back(closed(rectangle({}, settings.size, {}).corners));
  }
  std::erase_if(lines,
                [](const std::vector<Vec2>& line) { return line.size() > kMostLinesAvoided; });
  return lines;
}

/// They keep their order, which does not change from step to step.
void keep_the_largest(std::vector<BodyForce>& diagram) {
  const auto size = [](const BodyForce& each) { return length(each.force); };
  while (diagram.size() > kMostForcesOnABody)
    diagram.erase(std::ranges::min_element(diagram, {}, size));
}

}  // namespace

std::vector<BodyId> diagrammed_among(const World& world, std::span<const BodyId> bodies) {
  std::vector<BodyId> chosen;
  for (const BodyId body : bodies) {
    if (chosen.size() == kMostDiagrams) break;
    const bool suits = world.contains(body) && !world.name(body).empty() && is_free(world, body);
    if (suits && std::ranges::count(chosen, body) == 0) chosen.push_back(body);
  }
  return chosen;
}

void gauge_forces(Gauge& gauge, const World& world, std::span<const BodyId> diagrammed) {
  double greatest = 0;
  for (const std::vector<BodyForce>& diagram : world.forces(diagrammed)) {
    for (const BodyForce& force : diagram) {
      if (!kind_of(force.type).may_jerk) gauge.raise_to(length(force.force));
      greatest = std::max(greatest, length(force.force));
    }
  }
  gauge.observe(greatest);
}

FreeBodyPicture::FreeBodyPicture(const World& world, const BodyPicture& bodies, Frame& frame,
                                 std::span<const BodyId> diagrammed, double full_force)
    : world_(world), frame_(frame) {
  const Viewport& viewport = frame.viewport;
  const Extent picture{{}, viewport.size_in_points()};
  std::vector<std::vector<BodyForce>> diagrams = world.forces(diagrammed);
  for (std::size_t index = 0; index < diagrams.size(); ++index) {
    const BodyId body = diagrammed[index];
    std::vector<BodyForce>& diagram = diagrams[index];
    keep_the_largest(diagram);

    // Between steps the body is drawn behind its place.
    const Vec2 lag = bodies.stand_in(body).value_or(Disc{}).center - world.center(body);
    const std::size_t first = arrows_.size();
    for (const BodyForce& force : diagram) {
      const double size = length(force.force);
      const double span = kFullForce * size / full_force;
      const Vec2 point = viewport.to_points(force.at + lag);
      if (!(span >= kSlightestForce) || !picture.contains(point)) continue;
      const Vec2 way = viewport.as_seen(force.force / size);
      arrows_.push_back({force.type,
                         size,
                         point,
                         {point, point + way * std::min(span, kLongestForce)},
                         way,
                         span > kLongestForce});
    }
    part_overlaps(first);
    boxes_.push_back(bodies.box(body));
  }
}

/// Such as the weight and the normal force of a body at rest. The earlier one keeps its place.
void FreeBodyPicture::part_overlaps(std::size_t first) {
  for (std::size_t later = first + 1; later < arrows_.size(); ++later) {
    Arrow& arrow = arrows_[later];
    const Segment line = arrow.line;
    const auto is_in_the_way = [&](const Arrow& other) {
      return run_together(arrow.line, arrow.way, other.line);
    };
    const std::span earlier = std::span(arrows_).subspan(first, later - first);
    for (const double lane : {1, -1, 2, -2}) {
      if (std::ranges::none_of(earlier, is_in_the_way)) break;
      const Vec2 shift = perpendicular(arrow.way) * (lane * kBetweenArrows);
      arrow.line = {line.from + shift, line.to + shift};
    }
  }
}

void FreeBodyPicture::add_arrow_of(const Arrow& arrow) {
  const Viewport& viewport = frame_.viewport;
  const Color color = legible(kind_of(arrow.type).hue, frame_.background);
  const Vec2 point = viewport.from_points(arrow.point);
  const Vec2 foot = viewport.from_points(arrow.line.from);
  const Vec2 tip = viewport.from_points(arrow.line.to);
  Frame marks{.viewport = viewport};
  if (foot != point) marks.add(Stroke{point, foot, viewport.points(1), color});
  Vec2 from = foot;
  if (arrow.is_cut) {
    const Station middle{(foot + tip) / 2, viewport.as_seen(arrow.way)};
    const double gap = viewport.points(kGapInArrow);
    marks.add(Stroke{foot, middle.ahead(-gap / 2), viewport.points(kForceWidth), color});
    for (const double end : {-gap / 2, gap / 2}) {
      marks.add(Stroke{middle.ahead(end - gap / 4, -gap / 2), middle.ahead(end + gap / 4, gap / 2),
                       viewport.points(kForceWidth / 2), color});
    }
    from = middle.ahead(gap / 2);
  }
  add_arrow(marks, from, tip - from, color, kForceWidth);
  marks.add(spot(point, viewport.points(kForceWidth), color));

  const double casing = viewport.points(2 * kArrowCasing);
  const Color ground = casing_color(frame_.background);
  for (const Shape& mark : marks.shapes) {
    if (const auto* stroke = std::get_if<Stroke>(&mark)) {
      frame_.add(Stroke{stroke->from, stroke->to, stroke->width + casing, ground});
    } else {
      frame_.add(closed_line(std::get<Polygon>(mark).corners, casing, ground));
    }
  }
  frame_.shapes.insert(frame_.shapes.end(), marks.shapes.begin(), marks.shapes.end());
}

void FreeBodyPicture::add_arrows(LabelLayout& labels) {
  for (const Arrow& arrow : arrows_) {
    add_arrow_of(arrow);
    labels.avoid(arrow.line);
    Extent head;
    head.hold(arrow.line.to - arrow.way * 4, 4);
    labels.reserve(head);
  }
}

void FreeBodyPicture::add_labels(LabelLayout& labels, const std::string& unit) const {
  if (arrows_.empty()) return;
  for (const Extent& box : boxes_) labels.avoid(box);
  for (const std::vector<Vec2>& line : lines_in(world_)) {
    for (std::size_t end = 1; end < line.size(); ++end) {
      labels.avoid(
          Segment{frame_.viewport.to_points(line[end - 1]), frame_.viewport.to_points(line[end])});
    }
  }
  for (const Arrow& arrow : arrows_) {
    const Vec2 tip = arrow.line.to;
    const Vec2 way = arrow.way;
    const Vec2 aside = perpendicular(way) * (perpendicular(way).x < 0 ? -1 : 1);
    const Vec2 neck = tip - way * 6;
    const Vec2 middle = (arrow.line.from + tip) / 2;
    const ForceKind& kind = kind_of(arrow.type);
    labels.add(std::string(kind.name) + ' ' + amount_text(rough(arrow.size), unit),
               legible(kind.hue, frame_.background),
               std::to_array<LabelLayout::Anchor>({{tip, way},
                                                   {neck + aside * 4, aside},
                                                   {neck - aside * 4, -aside},
                                                   {tip, way + aside},
                                                   {tip, way - aside},
                                                   {middle + aside * 2, aside},
                                                   {middle - aside * 2, -aside}}));
  }
}

}  // namespace carom::draw
