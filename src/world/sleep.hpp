// A heap at rest stops being stepped, until something might disturb it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "state/state.hpp"

namespace carom {

/// Whether nothing but gravity and impacts can set bodies moving. Only then is there a bound on how
/// far any of them gets in a step, which is what makes it safe to leave the others out.
bool allows_sleep(const State& state);

/// A heap's fingerprint is that of its world plus those of its bodies.
std::uint64_t fingerprint_of_world(const State& state);
std::uint64_t fingerprint_of_body(const Bodies& bodies, std::size_t row);

/// With no rolling resistance, a disc may creep along the floor of a cavity for minutes. So many
/// may do so, awake, in heaps that sleep.
constexpr std::size_t kMostCreepers = 32;
/// Whether an awake body is that slow.
bool creeps(const State& state, std::size_t row);

/// Before a step: wakes each heap that was changed, or that anything could reach in the step. The
/// others press on the bounds throughout it.
void wake_heaps(State& state);
/// Whether a step has nothing to move, and no contacts to forget.
bool all_sleep(const State& state);

/// Finds heaps that have come to rest, and puts them to sleep.
class RestFinder {
 public:
  /// After a step.
  void run(State& state);

 private:
  /// Bodies that loaded contacts join. Each is filed under its first row.
  struct Cluster {
    Extent extent;
    std::uint32_t count = 0;
    bool is_still = true;
    bool creeps = true;
    double mass = 0;
    Vec2 momentum;
    double total_momentum = 0;  // The sum of the sizes of its bodies'.
  };

  void find_clusters(const State& state);
  bool take_in_neighbours(std::uint32_t first);
  void put_to_sleep(State& state, std::uint32_t first);

  DisjointSets sets_;
  std::vector<Cluster> clusters_;
};

}  // namespace carom
