#include "world/figure.hpp"

#include <array>
#include <cmath>

#include "base/vec2.hpp"

namespace carom {
namespace {

double distance_to_core(const Figure& figure, Vec2 point) {
  const Vec2 along = figure.to - figure.from;
  const Vec2 offset = point - figure.from;
  const double progress = dot(offset, along);
  if (progress <= 0) return length(offset);
  if (progress >= length_squared(along)) return length(point - figure.to);
  return std::abs(cross(along, offset)) / length(along);
}

double distance_to_box(const Extent& box, Vec2 point) {
  return length(point - Vec2{std::clamp(point.x, box.low.x, box.high.x),
                             std::clamp(point.y, box.low.y, box.high.y)});
}

enum class Side : std::uint8_t { kOutside, kInside };

/// Where the ray meets the circle from that side.
std::optional<RayHit> hit_circle(Vec2 center, double radius, Side side, Vec2 start, Vec2 heading) {
  // From the point of closest approach, which keeps its digits for a small, far circle.
  const double miss = cross(heading, center - start);
  if (radius <= 0 || std::abs(miss) > radius) return std::nullopt;
  const double half_chord = std::sqrt((radius - miss) * (radius + miss));
  const double past_closest = side == Side::kOutside ? -half_chord : half_chord;
  const double travel = dot(heading, center - start) + past_closest;
  if (travel < 0) return std::nullopt;
  const Vec2 outward = (heading * past_closest - perpendicular(heading) * miss) / radius;
  return RayHit{.point = start + heading * travel,
                .normal = side == Side::kOutside ? outward : -outward,
                .distance = travel};
}

/// Where the ray meets the flat side of a segment that faces it.
std::optional<RayHit> hit_flank(const Figure& figure, Vec2 start, Vec2 heading) {
  const Vec2 along = figure.to - figure.from;
  Vec2 normal = perpendicular(along) / length(along);
  if (dot(normal, heading) > 0) normal = -normal;
  const Vec2 from = figure.from + normal * figure.reach - start;
  const Vec2 to = figure.to + normal * figure.reach - start;

  // Two segments judge the point that they share alike, so no ray slips between them.
  const double from_side = cross(heading, from);
  const double to_side = cross(heading, to);
  if (std::min(from_side, to_side) > 0 || std::max(from_side, to_side) < 0) return std::nullopt;
  const double closing = dot(heading, normal);
  if (closing == 0) return std::nullopt;
  const double travel = dot(from, normal) / closing;
  if (travel < 0) return std::nullopt;
  return RayHit{.point = start + heading * travel, .normal = normal, .distance = travel};
}

std::optional<RayHit> nearer(const std::optional<RayHit>& a, const std::optional<RayHit>& b) {
  return !a || (b && b->distance < a->distance) ? b : a;
}

/// Unless they cross, they are nearest at an end of either, or where the segment is nearest to the
/// arc's centre.
bool arc_meets_segment(const Figure& arc, const Sector& sector, const Figure& segment) {
  const auto is_near = [&](Vec2 point) { return distance(arc, point) <= segment.reach; };
  if (is_near(segment.from) || is_near(segment.to)) return true;
  for (const Vec2 end : sector.ends()) {
    if (distance(segment, arc.end_toward(end).from) <= arc.reach) return true;
  }
  const double span = length(segment.to - segment.from);
  if (span == 0) return false;
  const Vec2 heading = (segment.to - segment.from) / span;
  const double nearest = std::clamp(dot(arc.from - segment.from, heading), 0.0, span);
  const auto crosses = [&](Side side) {
    const auto hit = hit_circle(arc.from, arc.ring, side, segment.from, heading);
    return hit && hit->distance <= span && sector.covers(hit->point - arc.from);
  };
  return is_near(segment.from + heading * nearest) || crosses(Side::kOutside) ||
         crosses(Side::kInside);
}

bool arc_meets_box(const Figure& arc, const Sector& sector, const Extent& box) {
  return box.depth_of(arc.end_toward(sector.middle).from) >= 0 ||
         std::ranges::any_of(sides_of(box.high - box.low), [&](const Figure& side) {
           return arc_meets_segment(arc, sector, side.moved_by(box.low));
         });
}

std::optional<RayHit> hit_arc(const Figure& arc, const Sector& sector, Vec2 start, Vec2 heading) {
  std::optional<RayHit> first;
  for (const Vec2 end : sector.ends()) {
    first = nearer(first,
                   hit_circle(arc.end_toward(end).from, arc.reach, Side::kOutside, start, heading));
  }
  for (const Side side : {Side::kOutside, Side::kInside}) {
    const double radius = arc.ring + (side == Side::kOutside ? arc.reach : -arc.reach);
    const auto hit = hit_circle(arc.from, radius, side, start, heading);
    // No ray slips between an arc and a wall that goes on from its end.
    if (hit && sector.covers(hit->point - arc.from, blur_of(extent_of(arc))))
      first = nearer(first, hit);
  }
  return first;
}

}  // namespace

double distance(const Figure& figure, Vec2 point) {
  if (const auto sector = figure.sector())
    return sector->distance(figure.ring, point - figure.from) - figure.reach;
  return std::abs(distance_to_core(figure, point) - figure.ring) - figure.reach;
}

bool meet(const Figure& figure, const Extent& box) {
  if (const auto sector = figure.sector()) return arc_meets_box(figure, *sector, box);
  // The box's points lie at every distance from the core between these two.
  double nearest = std::min(distance_to_box(box, figure.from), distance_to_box(box, figure.to));
  double farthest = 0;
  int corners_on_left = 0;
  for (const Vec2 corner :
       std::array{box.low, box.high, Vec2{box.low.x, box.high.y}, Vec2{box.high.x, box.low.y}}) {
    const double away = distance_to_core(figure, corner);
    nearest = std::min(nearest, away);
    farthest = std::max(farthest, away);
    if (cross(figure.to - figure.from, corner - figure.from) < 0) ++corners_on_left;
  }
  const bool core_crosses = corners_on_left > 0 && corners_on_left < 4 &&
                            box.meets(extent_of(Figure{figure.from, figure.to}));
  return core_crosses ||
         (nearest <= figure.ring + figure.reach && farthest >= figure.ring - figure.reach);
}

bool meet(const Figure& a, const Figure& b) {
  if (const auto sector = a.sector()) return arc_meets_segment(a, *sector, b);
  const auto straddles = [](const Figure& figure, const Figure& line) {
    const Vec2 along = line.to - line.from;
    return (cross(along, figure.from - line.from) < 0) != (cross(along, figure.to - line.from) < 0);
  };
  if (straddles(a, b) && straddles(b, a) && extent_of(a).meets(extent_of(b))) return true;
  return std::min({distance_to_core(a, b.from), distance_to_core(a, b.to),
                   distance_to_core(b, a.from), distance_to_core(b, a.to)}) <= a.reach + b.reach;
}

std::optional<RayHit> first_entry(const Figure& figure, Vec2 start, Vec2 heading) {
  if (const auto sector = figure.sector())
    return distance(figure, start) < 0 ? std::nullopt : hit_arc(figure, *sector, start, heading);
  const auto outside_of = [&](Vec2 center) {
    return hit_circle(center, figure.ring + figure.reach, Side::kOutside, start, heading);
  };
  if (figure.from == figure.to) {
    return nearer(outside_of(figure.from), hit_circle(figure.from, figure.ring - figure.reach,
                                                      Side::kInside, start, heading));
  }
  if (distance(figure, start) < 0) return std::nullopt;
  return nearer(hit_flank(figure, start, heading),
                nearer(outside_of(figure.from), outside_of(figure.to)));
}

}  // namespace carom
