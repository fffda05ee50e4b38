// How quickly the formula forces on a body change along its way.
#pragma once

#include <algorithm>

#include "collide/arc.hpp"
#include "forces/formula_field.hpp"

namespace carom {

/// A body's way through an interval, if it were to touch nothing.
struct Flight {
  Arc arc;  // With the acceleration from all but the formulas.
  double radius = 0;
  double start_time = 0;
  double duration = 0;
};

/// What a pace is wanted for.
struct PaceLimits {
  double turn = 0;  // The radians of it that a substep will have.
  double most_substeps = 0;
  double most_first_samples = 0;  // To look for what is narrow.
};

/// How quickly a pull changes, as an angular frequency.
struct FormulaPace {
  double top = 0;  // On the whole way: with place, velocity or time.
  // Where the body starts.
  double spring = 0;
  double drag = 0;

  /// The share of the pull that substeps of this length can take, and stay stable.
  [[nodiscard]] double stable_share(double substep) const {
    return 1 / std::max({1.0, square(spring * substep), 2 * drag * substep});
  }
};

/// By trial flights in ever finer samples, until those are fine enough for what they find. So it
/// sees a steep wall before the body gets there, and a jump, which no derivative would show.
FormulaPace find_pace(const FormulaField& field, const Flight& flight, const PaceLimits& limits);

}  // namespace carom
