// What the rows of rods and joints share. They are held by RATTLE: each kick finds the impulses
// that leave them satisfied after the drift. That neither damps nor pumps.
//
// Shares here are of a row's *size*: a rod's length, the radius of a joint's smaller body, or a
// radian.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "dynamics/row.hpp"
#include "dynamics/substep_force.hpp"

namespace carom {

enum class Aim : std::uint8_t {
  kPosition,
  kSpeed  // Only to stop the error from growing now, which is always possible.
};

// The share of a row's error that one substep undoes. Impacts leave small errors, and undoing them
// at once would fling a taut chain about.
constexpr double kBaumgarte = 0.05;
// The error to aim for, and the most to accept.
constexpr double kExact = 1e-11;
constexpr double kAcceptable = 1e-4;
// Off by this much, a row has all of its compliance.
constexpr double kYielding = 2e-4;
// Beyond this strain, as in linkage_substeps.cpp, a substep is too long for the load.
constexpr double kUnstableStrain = 0.2;
// Bodies that would move along a row by this much in an interval are stopped with a jerk.
constexpr double kJerking = 1e-3;

/// Rows in a loop may be asked for an infinite force, as a level tightrope is, so they give a
/// little. One with no error gives `least_yield` of that. It gives more as its error grows, since
/// rows that disagree would otherwise be stressed without bound.
inline double loop_compliance(const Kick& kick, double inverse_mass, double error, double size,
                              double least_yield) {
  // Of what its force would move its ends in a substep.
  constexpr double kCompliance = 2e-4;
  const double yield = std::clamp(std::abs(error) / (kYielding * size), least_yield, 1.0);
  return kCompliance * yield * inverse_mass * kick.substep / kick.duration;
}

/// In one iteration of Newton's method. `rounding` is that of the row's position.
inline double tolerance_for(const Kick& kick, int iteration, const Row& row, double size,
                            double rounding) {
  // For the last kick's forces to be left as they are, whose error would otherwise add up, and for
  // the travel in a substep at the velocities that an interval ends with.
  constexpr double kExactSpeed = 1e-14;
  constexpr double kExactIfCompliant = 1e-7;  // That gives by more.
  double error = kExactSpeed * size;
  if (iteration > 0 && kick.drift > 0) error = rounding;
  if (iteration > 0 && row.compliance > 0) error = rounding + kExactIfCompliant * size;
  return error / kick.substep;
}

}  // namespace carom
