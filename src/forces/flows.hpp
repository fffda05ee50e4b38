#pragma once

#include <span>
#include <vector>

#include "base/workers.hpp"
#include "forces/gusts.hpp"
#include "state/state.hpp"

namespace carom {

/// Fluids and winds. Their acceleration as an interval begins is held through it, and a kick at its
/// end makes up for the change (Heun's method). So terminal speeds are exact, and friction or a rod
/// can hold a body still in the wind.
class Flows {
 public:
  /// By how its work is booked.
  struct Acceleration {
    Vec2 resisting;         // Lost to drag: that of still fluids.
    Vec2 driving;           // Added: that of winds, currents and buoyancy.
    bool is_eased = false;  // It is weaker than the law says.
  };

  /// Adds to `accelerations`, which are by row. Returns whether none had to be eased.
  bool begin(const State& state, double time, double duration, Workers& workers,
             std::span<Vec2> accelerations);
  /// Once the bodies have moved: gives the kick, and books the work.
  void finish(State& state, double time, double duration, Workers& workers);

  /// As the interval began.
  [[nodiscard]] Vec2 pull_on(std::size_t row) const {
    return before_[row].resisting + before_[row].driving;
  }
  /// The inverse of the shortest time in which the flows change any body's motion by its own size.
  static double fastest_rate(const State& state);

 private:
  void find_accelerations(const State& state, double time, double duration, Workers& workers,
                          std::vector<Acceleration>& out);

  std::vector<Gusts> gusts_;
  std::vector<Vec2> starts_;
  std::vector<Acceleration> before_;
  std::vector<Acceleration> after_;
};

}  // namespace carom
