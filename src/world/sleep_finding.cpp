#include "world/sleep.hpp"

#include <algorithm>
#include <cmath>

#include "base/room.hpp"
#include "dynamics/thresholds.hpp"
#include "state/surfaces.hpp"

#include "world/ledger.hpp"

namespace carom {
namespace {

// A body must be still at two checks in a row, which tells rest from the turn of a swing.
constexpr std::uint64_t kStepsPerCheck = 30;
// Fewer bodies cost little awake. So a lone one never sleeps, however slowly it moves.
constexpr std::uint32_t kFewestSleepers = 32;
// What is left in a heap at rest is a tremble. With more of its momentum than this going one way,
// it is sliding.
constexpr double kMostDrift = 0.9;
// As a share of the speed below which a body is still.
constexpr double kNoDrift = 1e-4;

/// That of the smallest bounce that the engine follows.
double still_speed(const State& state) {
  return rest_speed(1, length(state.settings.gravity), 1 / state.settings.rate);
}

/// Returns how many awake bodies have been still for long enough.
std::size_t note_stillness(State& state) {
  Bodies& bodies = state.bodies;
  const double slow = still_speed(state);
  std::size_t count = 0;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    if (!bodies.is_awake(row)) continue;
    const Motion& motion = bodies.motion[row];
    const double speed = std::max(
        {largest_component(motion.velocity), std::abs(motion.spin) * bodies.matter[row].radius,
         largest_component(motion.position - bodies.previous[row].position) * state.settings.rate});
    std::uint8_t& checks = bodies.history[row].still_checks;
    const bool is_still = speed < slow && !bodies.matter[row].driven;
    checks = is_still ? static_cast<std::uint8_t>(std::min(checks + 1, 2)) : 0;
    count += checks == 2 ? 1 : 0;
  }
  return count;
}

}  // namespace

void RestFinder::run(State& state) {
  if (state.steps % kStepsPerCheck != 0 || state.contacts.size() < kFewestSleepers ||
      !allows_sleep(state) || note_stillness(state) < kFewestSleepers) {
    return;
  }
  find_clusters(state);
  for (std::uint32_t row = 0; row < clusters_.size(); ++row) {
    const Cluster& cluster = clusters_[row];
    if (cluster.count < kFewestSleepers || !cluster.is_still) continue;
    const double rounding = kNoDrift * still_speed(state) * cluster.mass;
    const bool slides = length(cluster.momentum) > kMostDrift * cluster.total_momentum + rounding;
    if (!slides && take_in_neighbours(row)) put_to_sleep(state, row);
  }
}

void RestFinder::find_clusters(const State& state) {
  const Bodies& bodies = state.bodies;
  sets_.reset(bodies.rows());
  for (const RememberedContact& contact : state.contacts) {
    if (contact.load.normal_force == 0) continue;
    const auto partner = bodies.find(BodyId{contact.partner});
    if (partner && bodies.is_awake(*partner))
      sets_.join(bodies.find(contact.owner).value(), *partner);
  }
  refill(clusters_, bodies.rows(), {});
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (!bodies.is_awake(row)) continue;
    const Motion& motion = bodies.motion[row];
    const Matter& matter = bodies.matter[row];
    Cluster& cluster = clusters_[sets_.root(row)];
    cluster.extent.include(Extent::around(motion.position, matter.radius));
    cluster.count += 1;
    cluster.is_still = cluster.is_still && bodies.history[row].still_checks == 2;
    cluster.creeps = cluster.creeps && creeps(state, row);
    cluster.mass += matter.mass;
    cluster.momentum += motion.velocity * matter.mass;
    cluster.total_momentum += length(motion.velocity) * matter.mass;
  }
}

/// What is still within a heap's extent sleeps with it, and what creeps there is left awake.
/// Returns false if anything there is faster, as that would wake it at once.
bool RestFinder::take_in_neighbours(std::uint32_t first) {
  Cluster& heap = clusters_[first];
  for (bool has_grown = true; has_grown && heap.is_still;) {
    has_grown = false;
    std::size_t creepers = 0;
    for (std::uint32_t row = 0; row < clusters_.size() && heap.is_still; ++row) {
      Cluster& other = clusters_[row];
      if (row == first || other.count == 0 || !other.extent.meets(heap.extent)) continue;
      if (!other.is_still) {
        creepers += other.count;
        heap.is_still = other.creeps && creepers <= kMostCreepers;
        continue;
      }
      heap.extent.include(other.extent);
      other.count = 0;
      sets_.join(first, row);
      has_grown = true;
    }
  }
  return heap.is_still;
}

void RestFinder::put_to_sleep(State& state, std::uint32_t first) {
  const auto heap = std::find_if(state.sleeping.begin(), state.sleeping.end(),
                                 [](const SleepingHeap& each) { return !each.exists(); });
  if (heap == state.sleeping.end()) return;
  const auto number = static_cast<std::uint8_t>(heap - state.sleeping.begin() + 1);
  heap->extent = clusters_[first].extent;
  heap->fingerprint = fingerprint_of_world(state);
  heap->bounds_force = 0;
  clusters_[first].count = 0;
  state.cached_island.end();
  make_room(heap->contacts, state.contacts.size());

  Bodies& bodies = state.bodies;
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (sets_.root(row) != sets_.root(first)) continue;
    Motion& motion = bodies.motion[row];
    state.tally.lost.impacts += kinetic_energy(state, row);
    motion.velocity = {};
    motion.spin = 0;
    bodies.history[row].sleeps_in = number;
    heap->fingerprint += fingerprint_of_body(bodies, row);
    for (std::uint32_t at = bodies.history[row].first_contact; at != kNoContact;
         at = state.contacts[at].next) {
      const RememberedContact& contact = heap->contacts.emplace_back(state.contacts[at]);
      if (is_key_of_bounds(contact.partner)) heap->bounds_force += contact.load.normal_force;
    }
  }
}

}  // namespace carom
