#include "dynamics/cached_island.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "base/fingerprint.hpp"
#include "base/room.hpp"

namespace carom {
namespace {

// A smaller pile costs little in any case.
constexpr std::size_t kFewestSettled = 256;
// A search that comes to nothing costs a tenth of an interval.
constexpr std::uint32_t kStepsPerSearch = 4;
// In searches. Then the pile's loads are weighed anew, and loose bodies that have come to rest may
// settle. The more of the pile is loose, the sooner that pays.
constexpr double kShortestCaching = 4;
constexpr double kLongestCaching = 32;

// A body settles if it would take this many intervals to get near the edge of its envelope, and
// stays settled while it would take that many.
constexpr double kIntervalsToSettle = 8;
constexpr double kIntervalsToStay = 2;
constexpr double kUsableMargin =
    0.7 * CachedIsland::kMargin;        // The square that fits in the circle.
constexpr double kMostSettledTurn = 1;  // Radians in an interval.

/// Whether a body is part of a pile, and would stay near `anchor` for so many intervals.
[[gnu::always_inline]] inline bool rests_near(const Interval& interval, std::uint32_t row,
                                              Vec2 anchor, double intervals) {
  const Bodies& bodies = interval.state.bodies;
  const Motion& motion = bodies.motion[row];
  const Matter& matter = bodies.matter[row];
  const History& history = bodies.history[row];
  const double farthest = largest_component(motion.position - anchor) +
                          largest_component(motion.velocity) * (intervals * interval.duration);
  return farthest < kUsableMargin * matter.radius &&
         std::abs(motion.spin) * interval.duration < kMostSettledTurn && history.crowded_for > 0 &&
         history.packing != Packing::kJammed && history.sleeps_in == 0 && matter.is_free() &&
         matter.collides;
}

std::uint64_t fingerprint_of_surroundings(const Interval& interval) {
  const Vec2 gravity = interval.state.settings.gravity;
  return fingerprint_of(interval.state.scenery_version, bits_in(gravity.x), bits_in(gravity.y),
                        bits_in(interval.duration));
}

[[gnu::always_inline]] inline std::uint64_t fingerprint_of_matter(const Bodies& bodies,
                                                                  std::uint32_t row) {
  const auto& [radius, mass, unit_inertia, material, filter, fixed, rotates, collides, driven] =
      bodies.matter[row];
  return fingerprint_of(bodies.identity[row].id.value, bits_in(radius), bits_in(mass),
                        bits_in(unit_inertia), bits_in(material.restitution),
                        bits_in(material.friction),
                        std::uint64_t{filter.group_bit} << 32U | filter.ignored_bits,
                        std::uint64_t{filter.family} << 32U | (rotates ? 1U : 0U),
                        bits_in(material.static_friction), bits_in(material.rolling_resistance));
}

/// A link may let its bodies pass through each other.
bool any_settled_are_linked(const State& state) {
  const auto is_settled = [&](BodyId body) {
    const auto row = state.bodies.find(body);
    return row && std::binary_search(state.cached_island.rows.begin(),
                                     state.cached_island.rows.end(), *row);
  };
  bool any = false;
  state.for_each_connection([&](const auto& link) {
    any = any || is_settled(link.from.body) || is_settled(link.to.body);
  });
  return any;
}

/// The largest island that is quiet and is solved in a WideSolver, if there is one.
const Island* largest_quiet_pile(const Islands& islands, const Batches& batches) {
  const Island* largest = nullptr;
  for (const Island& island : islands.all()) {
    if (!island.is_quiet || !batches.batch(island.rung).has_wide()) continue;
    if (largest == nullptr || island.contacts > largest->contacts) largest = &island;
  }
  return largest;
}

/// Such a body is on an island, which a node that a cloth keeps is not.
bool may_settle(const Interval& interval, std::uint32_t mover) {
  const Mover& body = interval.movers.mover[mover];
  return (body.shaped ? body.fits_pile : body.fits_wide) && !body.tethered && !body.articulated &&
         body.material.restitution < 1 &&
         interval.movers.free_acceleration(mover) == interval.state.settings.gravity &&
         rests_near(interval, body.row, interval.state.bodies.motion[body.row].position,
                    kIntervalsToSettle);
}

}  // namespace

void look_for_island_to_cache(const Interval& interval, const Islands& islands,
                              const Batches& batches) {
  State& state = interval.state;
  if (batches.rungs().empty() || interval.movers.count() < kFewestSettled ||
      state.steps % kStepsPerSearch != 0 || state.parting_spawns || interval.wrapping.is_on() ||
      state.settings.gravity == Vec2{}) {
    return;
  }
  const Island* const pile = largest_quiet_pile(islands, batches);
  if (pile == nullptr) return;

  CachedIsland& cached_island = state.cached_island;
  make_room(cached_island.rows, interval.movers.count());
  make_room(cached_island.anchors, interval.movers.count());
  cached_island.fingerprint = fingerprint_of_surroundings(interval);
  cached_island.contacts = pile->contacts;
  for (const std::uint32_t mover : interval.neighbours.movers_by_row()) {
    if (mover == Movers::kNone || interval.movers.mover[mover].batch != pile->rung ||
        !may_settle(interval, mover)) {
      continue;
    }
    // Other piles that are substepped alike join it.
    const Island& island = islands.island_of(mover);
    if (!island.is_quiet || island.is_rough != pile->is_rough) continue;
    if (island.shaped > 0 && !interval.movers.mover[mover].fits_pile) continue;
    const std::uint32_t row = interval.movers.mover[mover].row;
    cached_island.rows.push_back(row);
    cached_island.anchors.push_back(state.bodies.motion[row].position);
    cached_island.fingerprint += fingerprint_of_matter(state.bodies, row);
    cached_island.strain = std::max(cached_island.strain, island.strain);
  }
  const auto settled = static_cast<double>(cached_island.rows.size());
  const double intervals = settled / std::max(pile->members - settled, 1.0);
  const double searches =
      std::clamp(intervals / kStepsPerSearch, kShortestCaching, kLongestCaching);
  // The first interval after it is then followed by a search.
  cached_island.intervals_left = static_cast<std::uint32_t>(searches) * kStepsPerSearch - 1;
  if (cached_island.rows.size() < kFewestSettled) cached_island.end();
}

bool cached_island_lasts(const Interval& interval, std::span<const Vec2> accelerations) {
  const State& state = interval.state;
  const CachedIsland& cached_island = state.cached_island;
  if (cached_island.intervals_left == 0 || cached_island.rows.back() >= state.bodies.rows() ||
      any_settled_are_linked(state)) {
    return false;
  }
  std::atomic<bool> all_rest = true;
  std::atomic<std::uint64_t> fingerprint = fingerprint_of_surroundings(interval);
  interval.workers.for_chunks(
      cached_island.rows.size(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
        std::uint64_t sum = 0;
        for (std::uint32_t at = begin; at < end; ++at) {
          const std::uint32_t row = cached_island.rows[at];
          if (!rests_near(interval, row, cached_island.anchors[at], kIntervalsToStay) ||
              accelerations[row] != state.settings.gravity ||
              state.bodies.traits[row].has_special_surface()) {
            all_rest = false;
            return;
          }
          sum += fingerprint_of_matter(state.bodies, row);
        }
        fingerprint += sum;
      });
  return all_rest && fingerprint == cached_island.fingerprint;
}

}  // namespace carom
