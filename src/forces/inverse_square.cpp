#include "forces/inverse_square.hpp"

#include "forces/kepler.hpp"
#include "state/wrapping.hpp"

namespace carom {
namespace {

// For each radian of an orbit at the edge of the core. With fewer, crossing it changes the energy.
constexpr double kSubstepsInCore = 32;

// The potential at the centre of a core, as a multiple of that at its edge.
constexpr double kCoreDepth = 1 + 2 - 6.0 / 5 + 1.0 / 2 - 1.0 / 11;
// Nearer than this is one place. It is far below any radius, and keeps every potential finite.
constexpr double kLeastDistance = 1e-40;

/// Of Kepler's orbit. Against a repeller, that of a straight line is near enough.
double pericenter(double strength, Vec2 offset, Vec2 velocity, double distance) {
  const double pull = std::max(strength, 0.0);
  const double swirl = square(cross(offset, velocity));
  const double twice_energy = length_squared(velocity) - 2 * pull / distance;
  const double root = std::sqrt(std::max(square(pull) + twice_energy * swirl, 0.0));
  return pull + root > 0 ? swirl / (pull + root) : 0;
}

/// The distance after this long on Kepler's orbit, or 0 if that may have passed its pericentre.
double nearest_before_turn(const Orbit& start, double strength, double duration) {
  if (turns_within(start, strength, duration)) return 0;
  const Orbit end = orbit_after(start, strength, duration);
  return dot(end.offset, end.velocity) < 0 ? length(end.offset) : 0;
}

}  // namespace

InverseSquare::InverseSquare(const State& state, double softening)
    : softening_squared_(square(softening)),
      core_time_squared_(
          square(kSubstepsInCore / (state.settings.rate * most_pass_substeps(state.bodies)))),
      tile_(Wrapping(state.settings).tile()) {
  if (tile_.x > 0) per_tile_ = {1 / tile_.x, 1 / tile_.y};
}

double InverseSquare::nearness(double strength, double distance_squared) const {
  const double distance = std::sqrt(distance_squared + softening_squared_);
  return distance > kLeastDistance ? 1 / distance : kCoreDepth / cube_root(core_cubed(strength));
}

InverseSquare::Outlook InverseSquare::look_ahead(double strength, const Approach& approach,
                                                 double duration) const {
  const auto& [offset, velocity, reach, contact] = approach;
  const double distance = length(offset);
  double least = 0;
  if (distance > 0) {
    const double pace_squared = strength * falloff(strength, square(distance));
    // Twice the fall at the present acceleration, which covers its growth for half of the way in.
    const double fall = std::max(pace_squared, 0.0) * distance * square(duration);
    double reached = distance + dot(offset, velocity) / distance * duration - fall;
    if (reached < distance / 2)
      reached = nearest_before_turn({offset, velocity}, strength, duration);
    least = std::max(reached, pericenter(strength, offset, velocity, distance));
  }
  const double closest = std::min(distance, std::max(least, contact));
  return {std::sqrt(std::abs(strength) * falloff(strength, square(closest))),
          reach > 0 && least <= reach};
}

double InverseSquare::turning_distance(double strength, const Approach& approach) const {
  const double energy = length_squared(approach.velocity) / 2 -
                        strength * nearness(strength, length_squared(approach.offset));
  return std::sqrt(std::max(square(strength / energy) - softening_squared_, 0.0));
}

bool InverseSquare::has_wide_orbit(double strength, const Approach& approach) const {
  // A semi-major axis, in cores. Tighter pairs are left to the core, which keeps a crowd from
  // forming binaries so hard that a third body's pass could not be followed at all.
  constexpr double kLeastAxis = 2;
  if (softening_squared_ > 0 || approach.offset == Vec2{}) return false;
  const double binding = 2 * strength / length(approach.offset) - length_squared(approach.velocity);
  return binding * kLeastAxis * cube_root(core_cubed(strength)) < std::abs(strength);
}

double cube_root(double value) {
  int exponent = 0;
  const double fraction = std::frexp(value, &exponent);
  // Halley's method, on a number from 1/8 to 4.
  const double reduced = std::ldexp(fraction, exponent % 3);
  double root = 1;
  for (int round = 0; round < 4; ++round) {
    const double cube = root * root * root;
    root *= (cube + 2 * reduced) / (2 * cube + reduced);
  }
  return std::ldexp(root, exponent / 3);
}

}  // namespace carom
