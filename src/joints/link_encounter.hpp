// How the disc of a LinkPair stands to its segment.
#pragma once

#include <algorithm>

#include "broad/link_pair.hpp"
#include "collide/segment.hpp"
#include "dynamics/interval.hpp"
#include "impacts/encounter.hpp"
#include "state/geometry.hpp"

namespace carom {

/// The segment as seen from the disc's centre, from `time` on.
inline MovingSegment segment_of(const Interval& interval, const LinkPair& pair, double time) {
  const Arc disc = pair.disc.arc_from(interval.movers, time);
  const auto& [from, to] = pair.segment;
  return {from.arc_from(interval.movers, time).relative_to(disc),
          to.arc_from(interval.movers, time).relative_to(disc)};
}

inline double clearance_of(const Interval& interval, const LinkPair& pair) {
  return pair.radius + interval.state.links.all[pair.link].thickness / 2;
}

inline Material material_of(const Interval& interval, const LinkPair& pair) {
  return combined(pair.material, interval.state.links.all[pair.link].material);
}

inline bool is_on_bounds(const Interval& interval, const LinkPair& pair) {
  return !pair.other().moves() &&
         interval.neighbours.surface(pair.surface).target.kind == Target::Kind::kBounds;
}

/// Null unless the link meets an arc.
inline const Shape* arc_in(const Interval& interval, const LinkPair& pair) {
  if (pair.other().moves()) return nullptr;
  const Shape& shape = interval.neighbours.surface(pair.surface).shape;
  return shape.is_arc() ? &shape : nullptr;
}

/// False where a link only meets the rest of an arc's circle. On either side of it, the normal of
/// their pair points toward the centre.
inline bool is_facing(const Shape* arc, Vec2 normal) {
  return arc == nullptr || arc->sector().covers(-normal);
}

/// Of what the link meets, if that is a shaped mover.
inline const Geometry* geometry_of(const Interval& interval, const LinkPair& pair) {
  return pair.other().moves() ? interval.movers.geometry_of(pair.other().mover) : nullptr;
}

/// With `clearance` in place of the pair's own.
inline Encounter encounter(const Interval& interval, const LinkPair& pair,
                           const MovingSegment& segment, double clearance) {
  const Nearest near = segment.nearest_at(0);
  const Arc arc = segment.origin_seen_from(near.share);
  if (pair.kind == LinkPair::Kind::kEndInRing)
    return encounter(Proximity{-near.normal, -near.distance - clearance, 1 / clearance}, arc);
  Encounter meeting = encounter(Proximity{near.normal, near.distance - clearance}, arc);
  if (geometry_of(interval, pair) == nullptr) return meeting;

  // Only what presses the bodies together can bring a corner to rest.
  const auto of_center = [&](const End& end) {
    return end.moves() ? interval.movers.path[end.mover].arc.acceleration : Vec2{};
  };
  meeting.pull = length(of_center(pair.disc) - of_center(pair.segment[0]) * (1 - near.share) -
                        of_center(pair.segment[1]) * near.share);
  meeting.pressing = std::min(meeting.pressing, kMostLeverage * meeting.pull);
  return meeting;
}

inline Encounter encounter(const Interval& interval, const LinkPair& pair, double time) {
  return encounter(interval, pair, segment_of(interval, pair, time), clearance_of(interval, pair));
}

}  // namespace carom
