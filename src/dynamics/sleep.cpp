#include "dynamics/sleep.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>

#include "base/room.hpp"
#include "state/surfaces.hpp"

namespace carom {
namespace {

// A check costs about as much as a step of a quiet pile.
constexpr std::uint64_t kStepsPerCheck = 30;
// A blow may pass along any number of islands. After this many they all wake.
constexpr int kMostRetakes = 3;
// With no rolling resistance a disc may creep along a cavity in a pile for minutes, and its
// envelope would keep the pile awake. Below this travel, in radii, it goes by its travel.
constexpr double kCreepingTravel = 0.01;

/// How far from where it is a body may be in a step. That is a guess, unless `range` holds its way.
double margin_for(const State& state, std::uint32_t row, const Extent& range) {
  const Bodies& bodies = state.bodies;
  const double travel = travel_of(state, row);
  // A spring or a drive could take it out and back within the step.
  if (travel < kCreepingTravel * bodies.matter[row].radius && !bodies.matter[row].driven &&
      !state.is_joined(bodies.identity[row].id)) {
    return 2 * travel;
  }
  const Motion& motion = bodies.motion[row];
  if (range.low.x > range.high.x) return length(motion.velocity) / state.settings.rate;
  const Wrapping wrapping(state.settings);
  Vec2 offset = (range.low + range.high) / 2 - motion.position;
  if (wrapping.is_on()) offset += wrapping.way_home(offset + wrapping.tile() / 2);
  return std::max(length(offset) + length(range.high - range.low) / 2,
                  length(motion.position - bodies.previous[row].position));
}

void count_up(std::vector<std::uint32_t>& labels, std::size_t count) {
  refit(labels, count);
  std::iota(labels.begin(), labels.end(), 1U);
}

}  // namespace

void Sleep::begin_step(State& state) {
  retakes_ = 0;
  ranges_.clear();
  if (!state.any_asleep()) return;
  const std::vector<SleepingIsland>& islands = state.sleepers.islands;
  fingerprint_islands(state, fingerprints_);
  count_up(labels_, islands.size());
  for (std::size_t at = 0; at < islands.size(); ++at) {
    if (fingerprints_[at] != islands[at].fingerprint) labels_[at] = 0;
  }
  wake_noted(state);
  if (is_idle(state)) return;
  // This only spares most retakes.
  if (note_touched(state)) wake_noted(state);
  watch(state);
}

bool Sleep::is_idle(const State& state) {
  if (!state.contacts.empty() || !state.any_asleep()) return false;
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    if (state.bodies.is_awake(row)) return false;
  }
  return true;
}

void Sleep::watch(const State& state) {
  refill(ranges_, state.any_asleep() ? state.bodies.rows() : 0, {});
  if (state.any_asleep()) rewind_.mark(state);
}

bool Sleep::takes_step_back(State& state) {
  if (ranges_.empty() || !note_touched(state)) return false;
  if (++retakes_ == kMostRetakes) std::ranges::fill(labels_, 0);
  rewind_.restore(state);
  wake_noted(state);
  watch(state);
  return true;
}

bool Sleep::note_touched(const State& state) {
  if (!state.any_asleep()) return false;
  if (!std::exchange(is_indexed_, true)) index_.build(state);
  count_up(labels_, state.sleepers.islands.size());
  bool any = false;
  const auto note = [&](std::uint32_t row) {
    labels_[state.bodies.history[row].sleeps_in - 1] = 0;
    any = true;
  };
  SleeperIndex::for_each_part(
      state, false,
      [&](std::uint32_t row) {
        return margin_for(state, row, ranges_.empty() ? Extent{} : ranges_[row]);
      },
      [&](const SleeperIndex::Part& part) { index_.for_each_touched(state, part, note); });
  return any;
}

/// Their checks stand, so neighbours that wake each other still fall asleep together.
void Sleep::wake_noted(State& state) {
  if (std::ranges::count(labels_, 0U) == 0) return;
  auto& [islands, contacts] = state.sleepers;
  std::uint32_t kept = 0;
  for (std::size_t at = 0; at < islands.size(); ++at) {
    if (labels_[at] == 0) {
      state.parting_spawns |= islands[at].parting_spawns;
    } else {
      islands[kept] = islands[at];
      labels_[at] = ++kept;
    }
  }
  islands.resize(kept);
  for (History& history : state.bodies.history) {
    if (history.sleeps_in != 0) history.sleeps_in = labels_[history.sleeps_in - 1];
  }
  std::erase_if(contacts, [&](RememberedContact contact) {
    const auto row = state.bodies.find(contact.owner);
    if (!row) return true;
    History& history = state.bodies.history[*row];
    if (history.sleeps_in != 0) return false;
    contact.next =
        std::exchange(history.first_contact, static_cast<std::uint32_t>(state.contacts.size()));
    state.contacts.push_back(contact);
    return true;
  });
  weight_.reset();
}

void Sleep::end_step(State& state) {
  ranges_.clear();
  if (state.any_asleep()) {
    if (!weight_) weight_ = weigh(state);
    state.tally.bounds_impulse += weight_->on_bounds / state.settings.rate;
    state.tally.virial += weight_->virial / state.settings.rate;
  }
  if (!state.settings.sleep || (state.contacts.empty() && !state.any_joined())) return;
  if (state.steps % kStepsPerCheck != 0 || is_idle(state) || !quiet_.find(state)) return;
  label_quiet(state);
  // What a restless body touches stays awake.
  if (note_touched(state)) wake_noted(state);
  freeze(state);
}

void Sleep::reserve(State& state) {
  const bool may_rest =
      state.settings.gravity != Vec2{} || state.any_joined() || !state.contacts.empty();
  if (!state.settings.sleep || !may_rest) return;
  const std::size_t rows = state.bodies.rows();
  make_room(state.sleepers.islands, rows);
  make_room(state.sleepers.contacts, state.contacts.capacity());
  make_room(ranges_, rows);
  make_room(fingerprints_, rows);
  make_room(labels_, rows);
  quiet_.reserve(rows);
  index_.reserve(state);
  rewind_.reserve(state);
}

/// Quiet islands that touch sleep as one, since either may bear the other.
void Sleep::label_quiet(State& state) {
  Bodies& bodies = state.bodies;
  constexpr std::uint32_t kNew = ~0U;
  const auto is_new = [&](std::uint32_t row) { return bodies.history[row].sleeps_in == kNew; };
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (bodies.is_awake(row) && quiet_.is_quiet(row)) bodies.history[row].sleeps_in = kNew;
  }
  index_.build(state);
  is_indexed_ = true;
  DisjointSets& sets = quiet_.sets();
  for (const SleeperIndex::Part& part : index_.parts()) {
    const std::uint32_t row = bodies.find(part.body).value();
    if (!is_new(row)) continue;
    index_.for_each_touched(state, part, [&](std::uint32_t other) {
      if (is_new(other)) sets.join(row, other);
    });
  }
  std::vector<SleepingIsland>& islands = state.sleepers.islands;
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (!is_new(row)) continue;
    const std::uint32_t first = sets.root(row);
    if (first == row) islands.push_back({.parting_spawns = state.parting_spawns});
    bodies.history[row].sleeps_in =
        first == row ? static_cast<std::uint32_t>(islands.size()) : bodies.history[first].sleeps_in;
  }
}

/// The speed that is left is the method's own, so taking it shows in the ledger's error.
void Sleep::freeze(State& state) {
  Bodies& bodies = state.bodies;
  std::vector<SleepingIsland>& islands = state.sleepers.islands;
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    History& history = bodies.history[row];
    if (history.sleeps_in == 0) continue;
    bodies.motion[row].velocity = {};
    bodies.motion[row].spin = 0;
    for (std::uint32_t at = std::exchange(history.first_contact, kNoContact); at != kNoContact;
         at = state.contacts[at].next) {
      state.sleepers.contacts.push_back(state.contacts[at]);
      state.cached_island.end();
    }
  }
  fingerprint_islands(state, fingerprints_);
  for (std::size_t at = 0; at < islands.size(); ++at) islands[at].fingerprint = fingerprints_[at];
  weight_.reset();
}

Sleep::Weight Sleep::weigh(const State& state) {
  const Bodies& bodies = state.bodies;
  const auto radius_of = [&](BodyId body) {
    const auto row = bodies.find(body);
    return row && !bodies.matter[*row].fixed ? bodies.matter[*row].radius : 0;
  };
  Weight weight;
  for (const auto& [owner, partner, next, feature, load] : state.sleepers.contacts) {
    if (is_key_of_bounds(partner)) weight.on_bounds += load.normal_force;
    if (const double radius = radius_of(BodyId{partner}); radius > 0)
      weight.virial += load.normal_force * (radius_of(owner) + radius - load.compression) / 2;
  }
  for (std::size_t row = 0; row < state.links.rows(); ++row) {
    const Link& link = state.links.all[row];
    if (state.sleeps(link) && radius_of(link.from.body) > 0 && radius_of(link.to.body) > 0)
      weight.virial -= state.links.load[row].tension * length(span_of(state, link)) / 2;
  }
  return weight;
}

}  // namespace carom
