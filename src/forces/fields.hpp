#pragma once

#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/workers.hpp"
#include "forces/attraction.hpp"
#include "forces/flows.hpp"
#include "state/state.hpp"

namespace carom {

/// The forces that differ from place to place. Each gives a body a constant acceleration for an
/// interval, so that its path is still a parabola, and then a kick that makes up for the change.
class ForceFields {
 public:
  void begin(const State& state, double time, double duration, Workers& workers, Budget& budget);
  /// Once the bodies have moved.
  void finish(State& state, Workers& workers);

  /// By row, as the interval begins. Empty if there are no such forces.
  [[nodiscard]] std::span<const Vec2> accelerations() const { return accelerations_; }
  /// The part of one of them whose work finish() books for the whole of the body's travel.
  [[nodiscard]] Vec2 working_on(const State& state, std::size_t row) const;
  [[nodiscard]] const Attraction& attraction() const { return attraction_; }

 private:
  double time_ = 0;
  double duration_ = 0;
  std::vector<Vec2> accelerations_;
  Flows flows_;
  Attraction attraction_;
};

}  // namespace carom
