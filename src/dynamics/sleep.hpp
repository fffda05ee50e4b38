#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "broad/sleeper_index.hpp"
#include "dynamics/quiet_islands.hpp"
#include "dynamics/rewind.hpp"
#include "state/state.hpp"

namespace carom {

/// Puts quiet islands to sleep, and wakes them.
///
/// The solver knows nothing of sleepers. If anything came near one in a step, that one wakes and
/// the step is taken again. So no force, link or chain of blows needs a bound on how far it can
/// reach.
class Sleep {
 public:
  /// Wakes each island that was changed, or that something is heading for.
  void begin_step(State& state);
  /// Whether the step has nothing to move, and no contacts to forget.
  [[nodiscard]] static bool is_idle(const State& state);
  /// For the solver to widen by every place that a centre may have been. By row, and empty if
  /// nothing sleeps.
  [[nodiscard]] std::span<Extent> ranges() { return ranges_; }
  /// If the step may have touched a sleeper, wakes it and puts the state back as the step found it.
  bool takes_step_back(State& state);
  /// Once the step is counted.
  void end_step(State& state);
  /// Sleep may come at any time, and a warm step must not allocate.
  void reserve(State& state);

 private:
  /// What the sleepers add to the pressure in a second.
  struct Weight {
    double on_bounds = 0;
    double virial = 0;
  };

  void watch(const State& state);
  bool note_touched(const State& state);
  void wake_noted(State& state);
  void label_quiet(State& state);
  void freeze(State& state);
  [[nodiscard]] static Weight weigh(const State& state);

  QuietIslands quiet_;
  SleeperIndex index_;
  bool is_indexed_ = false;
  std::optional<Weight> weight_;
  Rewind rewind_;
  int retakes_ = 0;  // Of this step.
  std::vector<Extent> ranges_;
  std::vector<std::uint64_t> fingerprints_;
  std::vector<std::uint32_t> labels_;  // By island: its number, or 0 if it is to wake.
};

}  // namespace carom
