// The separating axis test and clipping, for a pair of hulls in each lane. No lane's answer depends
// on another's. Like every Highway "-inl" header, it is included once for each target.
#if defined(CAROM_COLLIDE_HULLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_COLLIDE_HULLS_INL
#undef CAROM_COLLIDE_HULLS_INL
#else
#define CAROM_COLLIDE_HULLS_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "base/singles-inl.hpp"
#include "collide/hull.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

struct Edges {
  Points start;
  Points end;
  Points normal;
};

HWY_INLINE Edges choose(Choice choice, const Edges& yes, const Edges& no) {
  return {choose(choice, yes.start, no.start), choose(choice, yes.end, no.end),
          choose(choice, yes.normal, no.normal)};
}

/// An edge, and how far the other hull's corners are beyond it. Rounding is left out.
struct Axes {
  Edges edge;
  Singles separation;
};

/// Hulls as they stand.
class Hulls {
 public:
  Singles rounding;

  template <typename HullIn>
  HWY_INLINE Hulls(const HullIn& hull_in, Points center, Points turn, Singles radius,
                   Singles rounding_radius)
      : rounding(rounding_radius) {
    for (std::size_t lane = 0; lane < kFloatWidth; ++lane)
      count_ = std::max(count_, hull_in(lane).count);
    const Points scaled_turn = turn * radius;
    for (std::uint32_t at = 0; at < count_; ++at) {
      const Quads corner =
          gather_quads([&](std::size_t lane) { return &hull_in(lane).corners[at].x; });
      corners_[at] = center + rotated({corner.first, corner.second}, scaled_turn);
      normals_[at] = rotated({corner.third, corner.fourth}, turn);
    }
    corners_[count_] = corners_[0];
  }

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] HWY_INLINE Points corner(std::uint32_t at) const { return corners_[at]; }

  /// Its edge that the other's corners are farthest beyond.
  [[nodiscard]] HWY_INLINE Axes best_axis(const Hulls& other) const {
    const Singles lowest = every(std::numeric_limits<float>::lowest());
    Axes best{edge(0), lowest};
    for (std::uint32_t at = 0; at < count_; ++at) {
      const Points normal = normals_[at];
      Singles least = dot(other.corners_[0], normal);
      for (std::uint32_t corner = 1; corner < other.count_; ++corner)
        least = lesser(least, dot(other.corners_[corner], normal));
      const Singles separation = least - dot(corners_[at], normal);
      const Choice is_better = separation > best.separation;
      best = {choose(is_better, edge(at), best.edge), greater(separation, best.separation)};
    }
    best.separation = choose(dot(normals_[0], normals_[0]) == every(0), lowest, best.separation);
    return best;
  }

  /// The one that faces a direction most.
  [[nodiscard]] HWY_INLINE Edges edge_against(Points direction) const {
    Edges best = edge(0);
    Singles least = dot(normals_[0], direction);
    for (std::uint32_t at = 1; at < count_; ++at) {
      const Singles cosine = dot(normals_[at], direction);
      best = choose(cosine < least, edge(at), best);
      least = lesser(cosine, least);
    }
    return best;
  }

 private:
  [[nodiscard]] HWY_INLINE Edges edge(std::uint32_t at) const {
    return {corners_[at], corners_[at + 1], normals_[at]};
  }

  std::uint32_t count_ = 1;  // The most in any lane.
  std::array<Points, Hull::kMostCorners + 1> corners_;
  std::array<Points, Hull::kMostCorners> normals_;
};

/// The gap of a point that is not there. Its square is still a float.
constexpr double kNoPoint = 1e18;

/// As a Manifold, but with one normal for both points.
struct HullManifolds {
  Points normal;
  std::array<Points, 2> points;
  std::array<Singles, 2> gaps;
  Singles separation;
};

/// The normal is toward the incident edge. Where a sharp corner only brushes another, with an
/// overlap of less than `slack` either way, there is no point: it would snag on a seam.
HWY_INLINE HullManifolds clip(const Axes& reference, const Edges& incident, Singles rounding,
                              Singles incident_rounding, Singles slack) {
  const Singles zero = every(0);
  const Points normal = reference.edge.normal;
  const Points origin = reference.edge.start;
  const auto seen = [&](Points point) HWY_ATTR -> Points {
    return {cross(normal, point - origin), dot(normal, point - origin)};
  };
  const Singles size = seen(reference.edge.end).x;
  // It runs against the reference edge.
  const Points first = seen(incident.end);
  const Points last = seen(incident.start);
  const Points span = last - first;
  const Singles slope = hn::IfThenElseZero(span.x > zero, span.y / span.x);
  const auto clipped = [&](Points end) HWY_ATTR -> Points {
    const Singles along = clamped(clamped(end.x, zero, size), first.x, last.x);
    return {along, end.y + slope * (along - end.x)};
  };
  std::array points{clipped(first), clipped(last)};
  std::array heights{points[0].y, points[1].y};

  // Rounded corners meet along the line between them.
  const Singles deepest = choose(first.y < last.y, first.x, last.x);
  const Points corner{clamped(deepest, zero, size), zero};
  const Singles reach = dot(corner - first, span);
  const Points nearest = choose(reach > zero, last, first);
  const Points between = nearest - corner;
  const Singles distance = hn::Sqrt(dot(between, between));
  const Choice is_rounded = rounding > zero;
  const Choice are_corners = hn::And(hn::And(is_rounded, hn::Or(deepest<zero, deepest> size)),
                                     hn::And(hn::Or(reach <= zero, reach >= dot(span, span)),
                                             between.y > distance * every(-1e-3)));
  const Points direction =
      choose(are_corners, between * reciprocal(distance), Points{zero, every(1)});
  points[0] = choose(are_corners, nearest, points[0]);
  heights[0] = choose(are_corners, distance, heights[0]);

  const Singles separation = choose(are_corners, distance, reference.separation) - rounding;
  const Choice grazes = hn::AndNot(
      is_rounded, hn::And(hn::Or(last.x<slack, first.x> size - slack), separation + slack > zero));
  const Choice is_single = hn::Or(are_corners, dot(span, span) == zero);
  const auto in_world = [&](Points local)
                            HWY_ATTR { return perpendicular(normal) * local.x + normal * local.y; };
  const auto on_surface = [&](Points point) HWY_ATTR {
    return origin + in_world(point - direction * incident_rounding);
  };
  return {in_world(direction),
          {on_surface(points[0]), on_surface(points[1])},
          {choose(grazes, every(kNoPoint), heights[0] - rounding),
           choose(hn::Or(grazes, is_single), every(kNoPoint), heights[1] - rounding)},
          separation};
}

/// Either may be a disc, but not both. The normal is toward a. See clip() for `slack`.
HWY_INLINE HullManifolds collide(const Hulls& a, const Hulls& b, Singles slack) {
  const Axes of_a = a.best_axis(b);
  const Axes of_b = b.best_axis(a);
  const Choice is_of_a = of_a.separation > of_b.separation;
  const Axes reference{choose(is_of_a, of_a.edge, of_b.edge),
                       greater(of_a.separation, of_b.separation)};
  const Edges incident =
      choose(is_of_a, b.edge_against(of_a.edge.normal), a.edge_against(of_b.edge.normal));
  const auto [normal, points, gaps, separation] = clip(
      reference, incident, a.rounding + b.rounding, choose(is_of_a, b.rounding, a.rounding), slack);
  const Choice swaps = hn::And(is_of_a, gaps[1] < every(kNoPoint));
  return {choose(is_of_a, -normal, normal),
          {choose(swaps, points[1], points[0]), choose(swaps, points[0], points[1])},
          {choose(swaps, gaps[1], gaps[0]), choose(swaps, gaps[0], gaps[1])},
          separation};
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
