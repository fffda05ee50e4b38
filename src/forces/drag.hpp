#pragma once

#include <carom/forces.hpp>

#include <cstddef>

#include "state/state.hpp"

namespace carom {

/// All of a world's drag. It acts for half an interval before the bodies move and half after
/// (Strang splitting), so an impact never finds drag pointing the way that the body used to go.
class Drag {
 public:
  /// A deceleration of constant + linear·v + quadratic·v².
  struct Law {
    double constant = 0;
    double linear = 0;
    double quadratic = 0;

    void add(const DragDef& def, double share);
    [[nodiscard]] bool is_present() const { return constant + linear + quadratic > 0; }
    /// Whether a body at rest stays so under this acceleration.
    [[nodiscard]] bool holds_against(Vec2 acceleration) const {
      return constant > 0 && length_squared(acceleration) <= square(constant);
    }
    /// Between the two halves, speeds are those of the middle of the interval. Times this, such a
    /// speed is the true one `lateness` seconds after the middle.
    [[nodiscard]] double speed_correction(double speed, double lateness) const;
  };

  explicit Drag(const State& state);

  /// Slows every body as `duration` of drag alone would, exactly, and books the loss.
  void apply(State& state, double duration) const;

  /// What acts on one body, on average over `duration` about the present moment.
  [[nodiscard]] Law law_for(const State& state, std::size_t row, double duration) const;

  [[nodiscard]] bool is_present() const { return utmost_.is_present(); }
  [[nodiscard]] bool may_hold_against(Vec2 acceleration) const {
    return utmost_.holds_against(acceleration);
  }
  /// The inverse of the shortest time in which drag changes any body's speed by its own size.
  [[nodiscard]] double fastest_rate(const State& state) const;

 private:
  Law common_;
  Law utmost_;                // If every drag acted on one body.
  bool any_limited_ = false;  // To a region or to groups.
};

}  // namespace carom
