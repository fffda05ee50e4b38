// The broad phase during a cached island.
#include "broad/neighbours.hpp"

#include <cstddef>

#include "base/room.hpp"
#include "state/movers.hpp"

namespace carom {
namespace {

// Beyond one pair of a loose body to this many settled ones, a cached island saves no time.
constexpr std::size_t kSettledPerLoosePair = 4;

template <typename Value>
void append_to(std::vector<Value>& list, const std::vector<Value>& more) {
  make_room(list, list.size() + more.size());
  list.insert(list.end(), more.begin(), more.end());
}

template <typename Value>
void copy_to(std::vector<Value>& list, const std::vector<Value>& other) {
  list.clear();
  append_to(list, other);
}

}  // namespace

void Neighbours::find_settled(const State& state, Workers& workers) {
  const Bodies& bodies = state.bodies;
  // Not the step's, which must go just as far in a copy of the world that has to do this again.
  Budget budget(bodies.rows(), 0, state.settings.rate);
  take_stock(state, budget);
  any_ignores_ = true;
  driven_rows_.clear();
  copy_to(rows_, state.cached_island.rows);
  colliding_count_ = static_cast<std::uint32_t>(rows_.size());
  refit(envelopes_by_row_, bodies.rows());
  for (std::size_t at = 0; at < rows_.size(); ++at) {
    const double reach = bodies.matter[rows_[at]].radius * (1 + CachedIsland::kMargin);
    envelopes_by_row_[rows_[at]] = {state.cached_island.anchors[at], reach};
  }
  pair_up(state, workers);
  budget_ = nullptr;

  copy_to(settled_.envelopes, envelopes_);
  copy_to(settled_.body_pairs, body_pairs_);
  copy_to(settled_.surface_pairs, surface_pairs_);
  // For the pairs of the bodies that may come loose before the cached island ends.
  for (std::vector<Pair>* const list : {&gathered_.body_pairs, &long_pairs_})
    make_room(*list, rows_.size() / kSettledPerLoosePair);
  settled_neighbours_.restart(rows_.size(), 2 * body_pairs_.size());
  for (Pair& pair : settled_.body_pairs) {
    pair.held = true;
    settled_neighbours_.add(pair.a, pair.b);
    settled_neighbours_.add(pair.b, pair.a);
  }
}

bool Neighbours::find_loose(const State& state, std::span<const Vec2> accelerations,
                            double duration, Budget& budget) {
  take_stock(state, budget);
  list_loose(state.bodies);
  const std::uint32_t settled = settled_count();
  if (rows_.size() - settled > CachedIsland::most_loose(settled)) return false;

  rule_.typical_travel = 0;
  rule_.spare_radius = EnvelopeRule::kSpareRadius;
  renewed_.for_each_member([&](std::uint32_t mover) {
    if (mover < settled) envelopes_[mover] = settled_.envelopes[mover];
  });
  refit(envelopes_, rows_.size());
  renewed_.reset(rows_.size(), index_.typical_reach());
  any_clamped_ = true;  // Loose bodies start with small envelopes.
  clumped_.clear();
  gathered_.body_pairs.clear();
  copy_to(gathered_.surface_pairs, settled_.surface_pairs);

  // Each enters like a body that has left its envelope, and so meets all that came before it.
  for (std::uint32_t mover = settled; mover < rows_.size(); ++mover) {
    const std::uint32_t row = rows_[mover];
    const Motion& motion = state.bodies.motion[row];
    envelopes_[mover].reach = state.bodies.matter[row].radius * EnvelopeRule::kFirstLimit / 2;
    renew(state, mover, {motion.position, motion.velocity, accelerations[row]}, duration, 0);
    append_to(gathered_.body_pairs, body_pairs_);
    append_to(gathered_.surface_pairs, surface_pairs_);
    if (gathered_.body_pairs.size() > settled / kSettledPerLoosePair) return false;
  }
  copy_to(body_pairs_, gathered_.body_pairs);
  copy_to(surface_pairs_, gathered_.surface_pairs);
  return true;
}

void Neighbours::list_loose(const Bodies& bodies) {
  const std::uint32_t settled = settled_count();
  rows_.resize(settled);
  driven_rows_.clear();
  make_room(movers_by_row_, bodies.rows());
  movers_by_row_.resize(bodies.rows(), Movers::kNone);
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (movers_by_row_[row] < settled) continue;
    movers_by_row_[row] = Movers::kNone;
    if (!bodies.is_awake(row)) continue;
    movers_by_row_[row] = static_cast<std::uint32_t>(rows_.size());
    rows_.push_back(row);
    if (bodies.matter[row].driven) driven_rows_.push_back(row);
  }
}

}  // namespace carom
