#pragma once

#include <carom/forces.hpp>

#include "state/state.hpp"

namespace carom {

/// All of a world's drag. It acts for half a leg before the bodies move and half after (Strang
/// splitting), so an impact never finds drag pointing the way that the body used to go.
class Drag {
 public:
  explicit Drag(const State& state);

  /// Slows every body as `duration` of drag alone would, exactly, and books the loss.
  void apply(State& state, double duration) const;

  /// Between its two halves, speeds are those of the middle of the leg. Times this, such a speed is
  /// the true one `lateness` seconds after the middle.
  [[nodiscard]] double speed_correction(double speed, double lateness) const;

  [[nodiscard]] bool is_present() const { return law_.constant + law_.linear + law_.quadratic > 0; }
  /// Whether a body at rest stays so under this acceleration.
  [[nodiscard]] bool holds_against(Vec2 acceleration) const {
    return law_.constant > 0 && length_squared(acceleration) <= square(law_.constant);
  }
  /// The inverse of the shortest time in which drag changes any body's speed by its own size.
  [[nodiscard]] double fastest_rate(const Bodies& bodies) const;

 private:
  DragDef law_;
};

}  // namespace carom
