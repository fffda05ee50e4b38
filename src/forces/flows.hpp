#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/workers.hpp"
#include "forces/media.hpp"
#include "forces/stiffness.hpp"
#include "state/state.hpp"

namespace carom {

/// Fluids and winds that are not stiff. Their acceleration as an interval begins is held through
/// it, and a kick at its end makes up for the change (Heun's method). So terminal speeds are exact,
/// and friction or a rod can hold a body still in the wind.
class Flows {
 public:
  Flows(const Media& media, const Stiffness& stiffness) : media_(&media), stiffness_(&stiffness) {}

  /// Adds to `accelerations`, which are by row.
  void begin(State& state, double duration, Workers& workers, std::span<Vec2> accelerations);
  /// Once the bodies have moved: gives the kick, and books the work.
  void finish(State& state, Workers& workers);

  /// As the interval began.
  [[nodiscard]] Vec2 pull_on(std::size_t row) const {
    return before_[row].resisting + before_[row].driving;
  }

 private:
  /// By how its work is booked.
  struct Acceleration {
    Vec2 resisting;  // Lost to drag: that of still fluids.
    Vec2 driving;    // Added: that of winds, currents and buoyancy.
  };

  /// A body that was flung into a stiff flow within the interval must not overshoot it.
  [[nodiscard]] double easing_at(double rate) const { return 1 / std::max(1.0, rate * duration_); }
  [[nodiscard]] Passage passage_of(const State& state, std::size_t row, double elapsed) const;
  void note_forces(State& state, double elapsed) const;
  [[nodiscard]] Acceleration acceleration_of(const State& state, std::size_t row,
                                             double elapsed) const;
  void find_accelerations(const State& state, double elapsed, Workers& workers,
                          std::vector<Acceleration>& out) const;

  const Media* media_;
  const Stiffness* stiffness_;
  double duration_ = 0;
  std::vector<Vec2> starts_;
  std::vector<Acceleration> before_;
  std::vector<Acceleration> after_;
};

}  // namespace carom
