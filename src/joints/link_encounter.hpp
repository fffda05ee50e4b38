// How a disc stands to a solid link.
#pragma once

#include <cstdint>

#include "broad/link_neighbours.hpp"
#include "collide/segment.hpp"
#include "dynamics/interval.hpp"
#include "impacts/encounter.hpp"

namespace carom {

/// The link as seen from the disc's centre, from `time` on.
inline MovingSegment segment_of(const Interval& interval, const LinkPair& pair, double time) {
  const Arc disc = pair.disc.arc_from(interval.movers, time);
  const auto& [from, to] = interval.graph[pair.link];
  return {from.arc_from(interval.movers, time).relative_to(disc),
          to.arc_from(interval.movers, time).relative_to(disc)};
}

inline double clearance_of(const Interval& interval, const LinkPair& pair) {
  return pair.radius + interval.state.links.link[pair.link].thickness / 2;
}

inline Material material_of(const Interval& interval, const LinkPair& pair) {
  return combined(pair.disc.moves() ? interval.movers.mover[pair.disc.mover].material
                                    : interval.neighbours.surface(pair.surface).material,
                  interval.state.links.link[pair.link].material);
}

inline Encounter encounter(const MovingSegment& segment, double clearance) {
  const Nearest near = segment.nearest_at(0);
  return encounter(Proximity{near.normal, near.distance - clearance},
                   segment.origin_seen_from(near.share));
}

/// The disc, unless that is fixed.
inline std::uint32_t first_mover(const Interval& interval, const LinkPair& pair) {
  return pair.disc.moves() ? pair.disc.mover : any_mover(interval.graph[pair.link]);
}

/// Calls `visit(mover)` for the disc and the ends, if they move.
template <typename Visit>
void for_each_mover(const Interval& interval, const LinkPair& pair, const Visit& visit) {
  if (pair.disc.moves()) visit(pair.disc.mover);
  for (const End& end : interval.graph[pair.link]) {
    if (end.moves()) visit(end.mover);
  }
}

}  // namespace carom
