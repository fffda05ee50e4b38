// What rest is, and what it depends on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "base/room.hpp"
#include "state/state.hpp"

namespace carom {

/// The farthest that a body's centre or rim went in the last step, or would go in the next.
double travel_of(const State& state, std::uint32_t row);

/// One for each sleeping island, of all that its rest depends on.
void fingerprint_islands(const State& state, std::vector<std::uint64_t>& fingerprints);

/// Finds the islands that have come to rest. An island is what links and loaded contacts join.
class QuietIslands {
 public:
  void reserve(std::size_t rows) {
    if (rows <= islands_.capacity()) return;
    make_room(islands_, rows);
    sets_.reset(rows);
  }
  /// Checks the awake bodies. Returns whether any island is quiet.
  bool find(State& state);
  [[nodiscard]] bool is_quiet(std::uint32_t row) { return islands_[sets_.root(row)].is_quiet(); }
  /// Of rows.
  [[nodiscard]] DisjointSets& sets() { return sets_; }

 private:
  struct Island {
    bool is_still = true;
    bool is_held = false;  // A body in free flight is no island, and costs next to nothing.
    // Sums of mass × travel, beyond rounding.
    double tremble = 0;
    double tremble_before = 0;  // At the last check.
    Vec2 drift;                 // Of the centres.
    double total_drift = 0;     // The same, by size.
    // Of linked bodies: how far they went as their velocities said, less how far otherwise.
    double smoothness = 0;

    [[nodiscard]] bool is_quiet() const;
  };

  void join(const State& state);
  void check(State& state, std::uint32_t row);

  DisjointSets sets_;
  std::vector<Island> islands_;  // By the first of their rows.
};

}  // namespace carom
