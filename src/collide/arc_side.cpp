#include "collide/arc_side.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace carom {
namespace {

// Of the polygon's half width. Nothing that rests or bounces sinks nearly so far.
constexpr double kDeepestAcrossArc = 0.2;

}  // namespace

ArcSide::ArcSide(const ConvexPair& pair, const MovingFrame& a, const MovingFrame& b,
                 Grazing grazing)
    : pair_(pair),
      a_(a),
      b_(b),
      grazing_(grazing),
      polygon_(b.of(a)),
      sector_{{1, 0}, pair.b.corners[1].normal},
      radius_(length(pair.b.corners[1].point)) {
  Vec2 mean;
  for (const Corner& corner : pair.a.corners)
    mean += corner.point / static_cast<double>(pair.a.corners.size());
  double reach = 0;
  double half_width = kNever;
  for (const Corner& corner : pair.a.corners) {
    reach = std::max(reach, length(corner.point - mean));
    half_width = std::min(half_width, dot(corner.point - mean, corner.normal));
  }
  center_ = polygon_.in_world(mean);
  is_near_end_ = length(center_ - sector_.end_nearer(center_) * radius_) <= reach + grazing.slack;
  deepest_ = kDeepestAcrossArc * std::max(half_width + pair.a.rounding, 0.0);
}

ConvexPair ArcSide::whole() const {
  const double rounding = pair_.b.rounding;
  return {pair_.a, pair_.b.kind == Convex::Kind::kInsideArc ? Convex::hollow(-rounding)
                                                            : Convex::disc(rounding)};
}

/// The slack lets a corner that slides onto the arc find it in time.
bool ArcSide::is_in_sector(Vec2 corner) const {
  return sector_.covers(polygon_.in_world(corner), grazing_.slack);
}

bool ArcSide::may_touch_inside(Vec2 corner) const {
  if (!is_in_sector(corner)) return false;
  if (!is_near_end_) return length(center_) < radius_;
  const Vec2 place = polygon_.in_world(corner);
  return length(place) - radius_ <= deepest_ && dot(center_ - place, place) <= 0;
}

Manifold ArcSide::collide() const {
  return pair_.b.kind == Convex::Kind::kInsideArc ? collide_inside() : collide_outside();
}

Manifold ArcSide::collide_inside() const {
  Manifold manifold{.axis = std::nullopt, .separation = kNever};
  if (pair_.rounding() >= 0) return manifold;  // It is too blunt to reach in.

  std::array<Corner, Polygon::kMostCorners> inside;
  std::size_t count = 0;
  double nearest_other = kNever;
  for (const Corner& corner : pair_.a.corners) {
    if (may_touch_inside(corner.point)) {
      inside[count++] = corner;
    } else {
      nearest_other =
          std::min(nearest_other, sector_.distance(radius_, polygon_.in_world(corner.point)));
    }
  }
  if (count > 0) {
    const Convex corners{std::span(inside).first(count), pair_.a.rounding};
    manifold = carom::collide({corners, whole().b}, a_, b_, grazing_);
  }
  const double clearance = radius_ + pair_.rounding();
  manifold.separation = std::min(manifold.separation, std::max(nearest_other - clearance, 0.0));
  return manifold;
}

Manifold ArcSide::collide_outside() const {
  const Manifold manifold = carom::collide(whole(), a_, b_, grazing_);
  const double depth = radius_ - (manifold.separation + pair_.rounding());  // Of the core.
  const bool is_outside = is_near_end_ ? depth <= deepest_ : length(center_) >= radius_;
  if (is_outside && sector_.covers(b_.direction_in_frame(manifold.normal) * radius_))
    return manifold;
  return {.axis = std::nullopt,
          .separation = std::max({manifold.separation, depth - deepest_, 0.0})};
}

}  // namespace carom
