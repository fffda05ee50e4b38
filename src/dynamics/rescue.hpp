// What keeps a state sound when an interval goes wrong. No ordinary scene comes to need it.
#pragma once

#include <cstddef>

#include "base/budget.hpp"
#include "base/workers.hpp"
#include "state/state.hpp"

namespace carom {

/// The records of a state as an interval begins.
class Checkpoint {
 public:
  explicit Checkpoint(const State& state)
      : tally_(state.tally),
        impacts_(state.impacts.list.size()),
        waypoints_(state.waypoints.all.size()) {}

  /// Forgets what the interval recorded. Whatever it did change then shows in the ledger's error.
  void restore(State& state) const {
    state.tally = tally_;
    state.impacts.list.resize(impacts_);
    state.waypoints.all.resize(waypoints_);
  }

 private:
  Tally tally_;
  std::size_t impacts_;
  std::size_t waypoints_;
};

/// Stops each body that has left walled bounds or the range of values, where the step found it.
void stop_runaways(State& state, const Checkpoint& checkpoint, Workers& workers,
                   Shortfalls& shortfalls);

/// For a step that ends `start` seconds after the world began, and not at `end`. Bodies wait where
/// they are with their velocities, except that driven ones keep to their courses.
void wait_out_step(State& state, double start, double end, Workers& workers,
                   Shortfalls& shortfalls);

}  // namespace carom
