#pragma once

#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/workers.hpp"
#include "forces/attraction.hpp"
#include "forces/drag.hpp"
#include "forces/flows.hpp"
#include "forces/media.hpp"
#include "forces/stiffness.hpp"
#include "state/state.hpp"

namespace carom {

/// The forces that differ from body to body. Drag acts before and after an interval. The others
/// give a body a constant acceleration for it, so that its path is still a parabola, and then a
/// kick that makes up for the change. What changes too quickly for that is left to act in substeps.
class ForceFields {
 public:
  ForceFields() = default;
  // Its parts point to each other.
  ForceFields(const ForceFields&) = delete;
  ForceFields& operator=(const ForceFields&) = delete;
  ForceFields(ForceFields&&) = delete;
  ForceFields& operator=(ForceFields&&) = delete;
  ~ForceFields() = default;

  void begin(State& state, double time, double duration, Workers& workers, Budget& budget);
  /// Once the bodies have moved.
  void finish(State& state, Workers& workers);

  /// Whether it has left anything to act in substeps.
  [[nodiscard]] bool needs_substeps() const {
    return !stiffness_.bodies().empty() || !attraction_.center_passes().empty() ||
           !attraction_.pair_passes().empty() || attraction_.left_out_a_pass();
  }
  /// By row, as the interval begins. Empty if there are no such forces.
  [[nodiscard]] std::span<const Vec2> accelerations() const { return accelerations_; }
  /// The part of one of them whose work finish() books for the whole of the body's travel.
  [[nodiscard]] Vec2 working_on(const State& state, std::size_t row) const;
  [[nodiscard]] const Attraction& attraction() const { return attraction_; }
  [[nodiscard]] const Drag& drag() const { return drag_; }
  [[nodiscard]] const Media& media() const { return media_; }
  [[nodiscard]] const Stiffness& stiffness() const { return stiffness_; }

 private:
  double duration_ = 0;
  std::vector<Vec2> accelerations_;
  Media media_;
  Stiffness stiffness_;
  Drag drag_{stiffness_};
  Flows flows_{media_, stiffness_};
  Attraction attraction_;
};

}  // namespace carom
