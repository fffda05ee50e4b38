#include "dynamics/one_way.hpp"

#include <algorithm>
#include <utility>

#include "dynamics/contact_memory.hpp"
#include "dynamics/one_way_approach.hpp"
#include "dynamics/participants.hpp"
#include "impacts/candidate_pairs.hpp"
#include "state/geometry_proximity.hpp"

namespace carom {
namespace {

// In thicknesses. No load sinks a body this far, so the platform must have been put there.
constexpr double kDeepestLanded = 0.5;
constexpr std::uint64_t kWorkOfApproach = 8;

Pair pair_of(std::uint32_t visitor, const Neighbour& platform) {
  return {visitor, platform.index, platform.image};
}

OneWayApproach approach_of(const Interval& interval, std::uint32_t visitor,
                           const Neighbour& platform, double time) {
  interval.budget.spend(kWorkOfApproach);
  return {interval, pair_of(visitor, platform), platform.is_surface, time};
}

/// Calls `visit(visitor, platform)` for each of the two that is one-way.
void for_each_platform(const Interval& interval, const Pair& pair, bool is_surface,
                       const auto& visit) {
  const Participants both(interval, contact_kind(is_surface), pair);
  if (both.second.is_one_way(interval))
    visit(pair.a, Neighbour{pair.b, pair.image, is_surface, pair.held});
  if (both.is_first_one_way(interval))
    visit(pair.b, Neighbour{pair.a, -pair.image, false, pair.held});
}

bool are_same(const Neighbour& one, const Neighbour& other) {
  return one.index == other.index && one.is_surface == other.is_surface;
}

bool lists(const ArenaLists<Neighbour>& by_visitor, std::uint32_t visitor,
           const Neighbour& platform) {
  return by_visitor.any_of(visitor, [&](const Neighbour& it) { return are_same(it, platform); });
}

bool covers(const Interval& interval, const Neighbour& platform, Vec2 point, double reach,
            double time) {
  point -= interval.wrapping.offset(platform.image);
  if (platform.is_surface)
    return is_within(interval.neighbours.surface(platform.index).shape, point, reach);
  const Vec2 seen = interval.movers.transform_at(platform.index, time).in_frame(point);
  const Geometry* const geometry = interval.movers.geometry_of(platform.index);
  return geometry != nullptr ? proximity(*geometry, seen, reach).gap <= reach
                             : length(seen) <= interval.movers.path[platform.index].radius + reach;
}

}  // namespace

bool OneWaySurfaces::is_one_way(const Interval& interval, const Pair& pair, bool is_surface) {
  return Participants(interval, contact_kind(is_surface), pair).has_one_way(interval);
}

/// Calls `visit(visitor, platform)` for the pairs that the neighbours list at present.
void OneWaySurfaces::for_each_listed(const Interval& interval, const auto& visit) const {
  for (const Pair& pair : interval.neighbours.surface_pairs())
    for_each_platform(interval, pair, true, visit);
  if (!any_movers_) return;
  for (const Pair& pair : interval.neighbours.body_pairs())
    for_each_platform(interval, pair, false, visit);
}

void OneWaySurfaces::set_aside(const Interval& interval, CandidatePairs& candidates) {
  const Bodies& bodies = interval.state.bodies;
  any_movers_ = false;
  for (std::size_t row = 0; row < bodies.traits.values.size(); ++row)
    any_movers_ = any_movers_ || (bodies.traits[row].one_way != Vec2{} && bodies.is_awake(row));
  any_ = any_movers_ || interval.neighbours.scenery().any_one_way();
  if (!any_) return;

  near_.restart(interval.arena);
  landed_.restart(interval.arena);
  aside_.restart(interval.arena);
  for_each_listed(interval, [&](std::uint32_t visitor, const Neighbour& platform) {
    near_.add(visitor, platform);
    if (ContactMemory::has(interval, contact_kind(platform.is_surface), pair_of(visitor, platform),
                           kLanded))
      landed_.add(visitor, platform);
  });

  for (const bool is_surface : {true, false}) {
    if (!is_surface && !any_movers_) return;
    interval.neighbours.drop_pairs(is_surface, [&](const Pair& pair) {
      const bool passes = !judge(interval, pair, is_surface, 0).blocks;
      if (passes) aside_.push_back({pair, is_surface});
      return passes;
    });
  }
  candidates.make(interval);
}

void OneWaySurfaces::bring_back(const Interval& interval, CandidatePairs& candidates) {
  if (!any_) return;
  ArenaLists<Neighbour> landed;
  landed.restart(interval.arena);
  for_each_listed(interval, [&](std::uint32_t visitor, const Neighbour& platform) {
    const OneWayApproach approach = approach_of(interval, visitor, platform, 0);
    if (platform.held || approach.touches() ||
        (approach.is_at_corner && lists(landed_, visitor, platform)))
      landed.add(visitor, platform);
  });
  std::swap(landed_, landed);

  for (const auto& [pair, is_surface] : aside_) interval.neighbours.add_pair(is_surface, pair);
  if (any_movers_) candidates.make(interval);
}

void OneWaySurfaces::note_neighbours(const Interval& interval) {
  if (!any_) return;
  for_each_listed(interval, [&](std::uint32_t visitor, const Neighbour& platform) {
    if (!lists(near_, visitor, platform)) near_.add(visitor, platform);
  });
}

void OneWaySurfaces::note_impact(const Interval& interval, const Pair& pair, bool is_surface) {
  if (!any_) return;
  for_each_platform(interval, pair, is_surface,
                    [&](std::uint32_t visitor, const Neighbour& platform) {
                      if (!lists(landed_, visitor, platform)) landed_.add(visitor, platform);
                    });
}

void OneWaySurfaces::remember(const Interval& interval) const {
  for (std::uint32_t visitor = 0; any_ && visitor < interval.movers.count(); ++visitor) {
    landed_.for_each(visitor, [&](const Neighbour& platform) {
      ContactMemory::note(interval, contact_kind(platform.is_surface), pair_of(visitor, platform),
                          {}, kLanded);
    });
  }
}

OneWaySurfaces::Verdict OneWaySurfaces::judge(const Interval& interval, const Pair& pair,
                                              bool is_surface, double time) const {
  Verdict verdict;
  for_each_platform(
      interval, pair, is_surface, [&](std::uint32_t visitor, const Neighbour& platform) {
        if (!verdict.blocks) return;
        const OneWayApproach approach = approach_of(interval, visitor, platform, time);
        verdict = {blocks(interval, visitor, platform, approach, time), approach.touches(),
                   approach.is_partly_through(), std::max(-approach.gap, approach.tolerance())};
      });
  return verdict;
}

bool OneWaySurfaces::blocks(const Interval& interval, std::uint32_t visitor,
                            const Neighbour& platform, const OneWayApproach& approach,
                            double time) const {
  if (!approach.is_above) return false;
  // A corner that lies on another platform, or on another piece of its own, is a seam. It goes with
  // that one, so that it neither snags what is passing nor drops what has landed.
  const auto joins = [&](const Neighbour& other) {
    return approach.is_at_corner && !are_same(other, platform) &&
           covers(interval, other, approach.point, approach.tolerance(), time);
  };
  const auto is_passed = [&](const Neighbour& other) {
    return joins(other) && !lists(landed_, visitor, other) &&
           approach_of(interval, visitor, other, time).is_partly_through();
  };
  if (near_.any_of(visitor, is_passed)) return false;
  if (lists(landed_, visitor, platform) || landed_.any_of(visitor, joins))
    return approach.gap > -kDeepestLanded * approach.thickness;
  return !approach.is_partly_through() && !approach.is_leaving && !approach.is_beside_end;
}

}  // namespace carom
