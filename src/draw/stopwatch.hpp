#pragma once

#include <carom/values.hpp>

#include <algorithm>
#include <limits>
#include <vector>

namespace carom::draw {

/// It keeps the times between which it ran, so that it goes back when the scene does. At first it
/// runs from time 0.
class Stopwatch {
 public:
  [[nodiscard]] double reading(double time) const {
    double sum = 0;
    for (const Range& lap : laps_) sum += std::clamp(time, lap.low, lap.high) - lap.low;
    return sum;
  }

  [[nodiscard]] bool is_running(double time) const {
    return std::ranges::any_of(laps_,
                               [&](Range lap) { return lap.low <= time && time < lap.high; });
  }

  /// What it was told after this time is forgotten.
  void start_or_stop(double time) {
    const bool was_running = is_running(time);
    std::erase_if(laps_, [&](Range lap) { return lap.low > time; });
    if (was_running) {
      laps_.back().high = time;
    } else {
      laps_.emplace_back(time, kNever);
    }
  }

  /// It stands at zero.
  void reset() { laps_.clear(); }

  /// For a new run. One that was ever stopped then waits at zero.
  void restart() {
    if (laps_.size() != 1 || laps_[0].low != 0 || laps_[0].high != kNever) reset();
  }

 private:
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  std::vector<Range> laps_{{0, kNever}};
};

}  // namespace carom::draw
