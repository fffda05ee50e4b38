#pragma once

#include <carom/forces.hpp>

#include <cstddef>

#include "forces/stiffness.hpp"
#include "state/state.hpp"

namespace carom {

/// All drag that is not stiff, the world's and the bodies' own. It acts for half an interval before
/// the bodies move and half after (Strang splitting), so an impact never finds drag pointing the
/// way that the body used to go.
class Drag {
 public:
  /// A deceleration of constant + linear·v + quadratic·v².
  struct Law {
    double constant = 0;
    double linear = 0;
    double quadratic = 0;

    void add(const DragDef& def, double share);
    /// Between the two halves, speeds are those of the middle of the interval. Times this, such a
    /// speed is the true one `lateness` seconds after the middle.
    [[nodiscard]] double speed_correction(double speed, double lateness) const;
  };

  explicit Drag(const Stiffness& stiffness) : stiffness_(&stiffness) {}

  /// Takes up the drags that a world now has.
  void gather(const State& state);

  /// Slows every body as `duration` of drag alone would, exactly, and books the loss.
  void apply(State& state, double duration) const;

  /// What acts on one body, on average over `duration` about the present moment.
  [[nodiscard]] Law law_for(const State& state, std::size_t row, double duration) const;

  /// Whether any slows a velocity.
  [[nodiscard]] bool is_present() const { return is_present_; }
  /// Whether any body has its own, on its velocity or on its spin.
  [[nodiscard]] bool any_own() const { return any_own_; }
  [[nodiscard]] const Stiffness& stiffness() const { return *stiffness_; }

 private:
  void slow_spins(State& state, double duration) const;

  const Stiffness* stiffness_;
  Law common_;
  bool is_present_ = false;
  bool any_limited_ = false;  // To a region or to groups.
  bool any_own_ = false;
};

}  // namespace carom
