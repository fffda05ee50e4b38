#include "solve/lull.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "base/fingerprint.hpp"
#include "base/room.hpp"

namespace carom {
namespace {

// A smaller heap costs little in any case.
constexpr std::size_t kFewestSettled = 256;
// A search that comes to nothing costs a tenth of a leg.
constexpr std::uint32_t kStepsPerSearch = 4;
// In searches. Then the heap's loads are weighed anew, and loose bodies that have come to rest may
// settle. The more of the heap is loose, the sooner that pays.
constexpr double kShortestLull = 4;
constexpr double kLongestLull = 32;

// A body settles if it would take this many legs to get near the edge of its envelope, and stays
// settled while it would take that many.
constexpr double kLegsToSettle = 8;
constexpr double kLegsToStay = 2;
constexpr double kUsableMargin = 0.7 * Lull::kMargin;  // The square that fits in the circle.
constexpr double kMostTurn = 1;                        // Radians in a leg.

/// Whether a body is part of a heap, and would stay near `anchor` for so many legs.
[[gnu::always_inline]] inline bool rests_near(const Leg& leg, std::uint32_t row, Vec2 anchor,
                                              double legs) {
  const Bodies& bodies = leg.state.bodies;
  const Motion& motion = bodies.motion[row];
  const Matter& matter = bodies.matter[row];
  const History& history = bodies.history[row];
  const double farthest = largest_component(motion.position - anchor) +
                          largest_component(motion.velocity) * (legs * leg.duration);
  return farthest < kUsableMargin * matter.radius &&
         std::abs(motion.spin) * leg.duration < kMostTurn && history.crowded_for > 0 &&
         !history.jammed && history.sleeps_in == 0 && matter.is_free() && matter.collides;
}

std::uint64_t fingerprint_of_surroundings(const Leg& leg) {
  const Vec2 gravity = leg.state.settings.gravity;
  return fingerprint_of(leg.state.scenery_version, bits_in(gravity.x), bits_in(gravity.y),
                        bits_in(leg.duration));
}

[[gnu::always_inline]] inline std::uint64_t fingerprint_of_matter(const Bodies& bodies,
                                                                  std::uint32_t row) {
  const auto& [radius, mass, material, filter, fixed, rotates, collides, driven] =
      bodies.matter[row];
  return fingerprint_of(bodies.identity[row].id.value, bits_in(radius), bits_in(mass),
                        bits_in(material.restitution), bits_in(material.friction),
                        std::uint64_t{filter.group_bit} << 32U | filter.ignored_bits,
                        std::uint64_t{filter.family} << 32U | (rotates ? 1U : 0U));
}

/// A link may let its bodies pass through each other.
bool any_settled_are_linked(const State& state) {
  const auto is_settled = [&](BodyId body) {
    const auto row = state.bodies.find(body);
    return row && std::binary_search(state.lull.rows.begin(), state.lull.rows.end(), *row);
  };
  return std::any_of(state.links.link.begin(), state.links.link.end(), [&](const Link& link) {
    return is_settled(link.from.body) || is_settled(link.to.body);
  });
}

/// The largest island that is quiet and is solved in a Heap, if there is one.
const Island* largest_quiet_heap(const LastingContacts& contacts) {
  const Island* largest = nullptr;
  for (const Island& island : contacts.slicing().islands()) {
    if (!island.is_quiet || !contacts.has_heap(island.rung)) continue;
    if (largest == nullptr || island.contacts > largest->contacts) largest = &island;
  }
  return largest;
}

/// Such a body is on an island, which a node that a mesh keeps is not.
bool may_settle(const Leg& leg, std::uint32_t mover) {
  const Mover& body = leg.movers.mover[mover];
  return !body.tethered && !body.rigged && body.material.restitution < 1 &&
         leg.movers.free_acceleration(mover) == leg.state.settings.gravity &&
         rests_near(leg, body.row, leg.state.bodies.motion[body.row].position, kLegsToSettle);
}

}  // namespace

void look_for_lull(const Leg& leg, const LastingContacts& contacts) {
  State& state = leg.state;
  if (contacts.rungs().empty() || state.steps % kStepsPerSearch != 0 || state.parting_spawns ||
      leg.wrapping.is_on() || state.settings.gravity == Vec2{}) {
    return;
  }
  const Island* const heap = largest_quiet_heap(contacts);
  if (heap == nullptr) return;

  Lull& lull = state.lull;
  make_room(lull.rows, leg.movers.count());
  make_room(lull.anchors, leg.movers.count());
  lull.fingerprint = fingerprint_of_surroundings(leg);
  lull.contacts = heap->contacts;
  for (const std::uint32_t mover : leg.neighbours.movers_by_row()) {
    if (mover == Movers::kNone || leg.movers.mover[mover].batch != heap->rung ||
        !may_settle(leg, mover)) {
      continue;
    }
    // Other heaps that are sliced alike join it.
    const Island& island = contacts.slicing().island_of(mover);
    if (!island.is_quiet || island.is_rough != heap->is_rough) continue;
    const std::uint32_t row = leg.movers.mover[mover].row;
    lull.rows.push_back(row);
    lull.anchors.push_back(state.bodies.motion[row].position);
    lull.fingerprint += fingerprint_of_matter(state.bodies, row);
    lull.strain = std::max(lull.strain, island.strain);
  }
  const auto settled = static_cast<double>(lull.rows.size());
  const double legs = settled / std::max(heap->members - settled, 1.0);
  const double searches = std::clamp(legs / kStepsPerSearch, kShortestLull, kLongestLull);
  // The first leg after it is then followed by a search.
  lull.legs_left = static_cast<std::uint32_t>(searches) * kStepsPerSearch - 1;
  if (lull.rows.size() < kFewestSettled) lull.end();
}

bool lull_lasts(const Leg& leg, std::span<const Vec2> accelerations) {
  const State& state = leg.state;
  const Lull& lull = state.lull;
  if (lull.legs_left == 0 || lull.rows.back() >= state.bodies.rows() ||
      any_settled_are_linked(state)) {
    return false;
  }
  std::atomic<bool> all_rest = true;
  std::atomic<std::uint64_t> fingerprint = fingerprint_of_surroundings(leg);
  leg.workers.for_chunks(
      lull.rows.size(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
        std::uint64_t sum = 0;
        for (std::uint32_t at = begin; at < end; ++at) {
          const std::uint32_t row = lull.rows[at];
          if (!rests_near(leg, row, lull.anchors[at], kLegsToStay) ||
              (!accelerations.empty() && accelerations[row] != state.settings.gravity)) {
            all_rest = false;
            return;
          }
          sum += fingerprint_of_matter(state.bodies, row);
        }
        fingerprint += sum;
      });
  return all_rest && fingerprint == lull.fingerprint;
}

}  // namespace carom
