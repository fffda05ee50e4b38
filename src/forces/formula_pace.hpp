// How quickly the formula forces on a body change along its way.
#pragma once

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

/// The angular frequency of the quickest change in the pull, with place, velocity or time. It is
/// found by trial flights in ever finer samples, until those are fine enough for what they find. So
/// it sees a steep wall before the body gets there, and a jump, which no derivative would show.
double find_pace(const FormulaField& field, const Flight& flight, const PaceLimits& limits);

}  // namespace carom
