#include "draw/links.hpp"

#include "base/vec2.hpp"
#include "draw/marks.hpp"
#include "draw/outlines.hpp"
#include "draw/palette.hpp"
#include "draw/roles.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom::draw {
namespace {

// In points.
constexpr double kThinnestLink = 1.2;
constexpr double kThickestLink = 4;
constexpr double kNarrowestCoil = 1.5;
constexpr double kPinRadius = 5.5;
constexpr double kPulleyRadius = 7;

// More springs than this are a fabric, in which coils would be a blur.
constexpr std::ptrdiff_t kMostCoils = 64;

bool is_off_center(const LinkEnd& end) { return end.body && end.at != Vec2{}; }
bool lies_in_front(const LinkEnds& ends) {
  return is_off_center(ends.from) || is_off_center(ends.to);
}

/// A helix seen a little from one side, between straight leads of the given lengths.
std::vector<Vec2> coil(const Segment& segment, Range leads, double radius, int turns) {
  constexpr int kPointsInATurn = 20;
  constexpr double kTilt = 0.42;
  const double span = length(segment.to - segment.from);
  const Vec2 along = (segment.to - segment.from) / span;
  // Under hard compression the leads give way too.
  const double squeeze = std::min(1.0, 0.8 * span / (leads.low + leads.high));
  const Vec2 start = segment.from + along * (leads.low * squeeze);
  const Vec2 end = segment.to - along * (leads.high * squeeze);

  std::vector<Vec2> points{segment.from};
  const int count = turns * kPointsInATurn + kPointsInATurn / 2;
  for (int point = 0; point <= count; ++point) {
    const double share = static_cast<double>(point) / count;
    const double angle = 2 * std::numbers::pi * point / kPointsInATurn;
    const double lean = kTilt * (1 - std::cos(angle) - 2 * share);
    points.push_back(start + (end - start) * share +
                     (perpendicular(along) * std::sin(angle) + along * lean) * radius);
  }
  points.push_back(segment.to);
  return points;
}

/// The parabola of the given length that hangs from the segment's ends toward `down`.
std::vector<Vec2> sag(const Segment& segment, double rope_length, Vec2 down) {
  constexpr int kChords = 24;
  std::vector<Vec2> points(kChords + 1);
  Range depth{0, rope_length / 2};
  for (int halving = 0; halving < 14; ++halving) {
    const double trial = (depth.low + depth.high) / 2;
    double total = 0;
    for (int point = 0; point <= kChords; ++point) {
      const double share = static_cast<double>(point) / kChords;
      points[point] = segment.from + (segment.to - segment.from) * share +
                      down * (4 * trial * share * (1 - share));
      if (point > 0) total += length(points[point] - points[point - 1]);
    }
    (total > rope_length ? depth.high : depth.low) = trial;
  }
  return points;
}

/// A rope that goes by way of these points. If it is slack, each span hangs by its share.
std::vector<Vec2> rope(std::vector<Vec2> way, double rope_length, Vec2 gravity,
                       double least_slack) {
  const double taut = length_of(way);
  if (taut == 0 || rope_length - taut <= least_slack) return way;
  std::vector<Vec2> points{way.front()};
  for (std::size_t end = 1; end < way.size(); ++end) {
    const Vec2 span = way[end] - way[end - 1];
    if (span == Vec2{}) continue;
    const Vec2 down = gravity == Vec2{} ? perpendicular(span) : gravity;
    const std::vector<Vec2> hanging =
        sag({way[end - 1], way[end]}, rope_length * (length(span) / taut), down / length(down));
    points.insert(points.end(), hanging.begin() + 1, hanging.end());
  }
  return points;
}

}  // namespace

LinkPicture::LinkPicture(const World& world, Frame& frame, double blend)
    : world_(world),
      frame_(frame),
      settings_(world.settings()),
      ids_(world.links()),
      segments_(ids_.size()),
      types_(ids_.size()),
      colors_(ids_.size()) {
  world.read_link_segments(segments_, blend);
  world.read_link_types(types_);
  world.read_link_colors(colors_);
  for (std::optional<Color>& color : colors_) {
    if (color) color = line_color(frame, *color);
  }
  coils_ = std::count(types_.begin(), types_.end(), LinkType::kSpring) <= kMostCoils;
}

void LinkPicture::color_by_tension(double full_tension) {
  by_tension_ = true;
  const auto ramp = tension_ramp(frame_.background);
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    colors_[index] = along(ramp, (1 + world_.tension(ids_[index]) / full_tension) / 2);
  }
}

void LinkPicture::add_links_behind_bodies() {
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    if (const LinkEnds ends = world_.ends(ids_[index]); !lies_in_front(ends)) add_link(index, ends);
  }
}

void LinkPicture::add_links_and_pins_in_front() {
  const auto is_held = [this](const LinkEnd& end) {
    return !end.body || !is_free(world_, end.body);
  };
  std::vector<std::pair<Vec2, double>> pins;
  std::vector<Vec2> pulleys;
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    const LinkEnds ends = world_.ends(ids_[index]);
    if (lies_in_front(ends)) add_link(index, ends);
    const double rest = world_.rest_length(ids_[index]);
    if (is_held(ends.from)) pins.emplace_back(segments_[index].from, rest);
    if (is_held(ends.to)) pins.emplace_back(segments_[index].to, rest);
    if (types_[index] != LinkType::kRope) continue;
    for (const Vec2 pulley : world_.through(ids_[index])) pulleys.push_back(pulley);
  }
  for (const Vec2 pulley : pulleys) add_pulley(pulley);
  for (const auto& [at, rest] : pins) add_pin(at, rest);
}

/// In a fine mesh, pins shrink so as not to run together.
void LinkPicture::add_pin(Vec2 at, double link_length) {
  double radius = frame_.viewport.points(kPinRadius);
  if (link_length > 0) radius = std::clamp(0.3 * link_length, radius / 3, radius);
  frame_.add(spot(at, radius, kPinRed));
  frame_.add(spot(at, 0.36 * radius, mix(kPinRed, kPaper, 0.85)));
}

void LinkPicture::add_pulley(Vec2 at) {
  const Viewport& viewport = frame_.viewport;
  const double radius = viewport.points(kPulleyRadius);
  frame_.add(spot(at, radius, casing_color(frame_.background)));
  frame_.add(Ring{at, radius, viewport.points(2), ink_color(frame_.background)});
  frame_.add(spot(at, viewport.points(kPinRadius / 2), kPinRed));
}

void LinkPicture::add_link(std::size_t index, const LinkEnds& ends) {
  const Segment& segment = segments_[index];
  add_shape(index, ends, {});
  if (settings_.bounds.type != BoundsType::kWrap) return;
  const Vec2 size = settings_.size;
  const Vec2 shift{size.x * std::floor(segment.to.x / size.x),
                   size.y * std::floor(segment.to.y / size.y)};
  if (shift != Vec2{}) add_shape(index, ends, -shift);
}

void LinkPicture::add_shape(std::size_t index, const LinkEnds& ends, Vec2 shift) {
  const Viewport& viewport = frame_.viewport;
  const Segment segment{segments_[index].from + shift, segments_[index].to + shift};
  const LinkId link = ids_[index];
  const double span = length(segment.to - segment.from);
  const double rest = world_.rest_length(link);
  const auto radius_at = [this](const LinkEnd& end) {
    return end.body ? thickness_of(world_, end.body) : 0;
  };
  const double larger_radius = std::max(radius_at(ends.from), radius_at(ends.to));
  const Color color = colors_[index].value_or(wall_color(frame_.background));
  const auto width_for = [&](double natural) {
    const double width =
        std::clamp(natural, viewport.points(kThinnestLink), viewport.points(kThickestLink));
    // Colour is hard to read from a hair.
    return std::max(world_.thickness(link), by_tension_ ? 1.4 * width : width);
  };

  // A solid link is drawn as the straight thing that bodies hit.
  if (types_[index] == LinkType::kSpring && coils_ && span > 0 && !world_.solid(link)) {
    const double nominal = std::max(rest, 4 * larger_radius);
    const double radius = std::min(nominal / 12, 0.85 * larger_radius);
    if (radius >= viewport.points(kNarrowestCoil)) {
      const auto lead = [&](const LinkEnd& end) {
        return radius + (is_off_center(end) ? 0 : radius_at(end));
      };
      const int turns = static_cast<int>(std::clamp(nominal / radius, 5.0, 15.0));
      frame_.add(Line{coil(segment, {lead(ends.from), lead(ends.to)}, radius, turns),
                      width_for(radius / 7), color});
      return;
    }
  }
  if (types_[index] == LinkType::kRope && !world_.solid(link)) {
    std::vector<Vec2> way{segment.from};
    for (const Vec2 pulley : world_.through(link)) way.push_back(pulley + shift);
    way.push_back(segment.to);
    way = rope(std::move(way), rest, settings_.gravity, viewport.points(0.2));
    if (way.size() > 2) {
      frame_.add(Line{std::move(way), width_for(larger_radius / 12), color});
      return;
    }
  }
  const double natural = larger_radius / (types_[index] == LinkType::kRod ? 7 : 12);
  frame_.add(Stroke{segment.from, segment.to, width_for(natural), color});
}

}  // namespace carom::draw
