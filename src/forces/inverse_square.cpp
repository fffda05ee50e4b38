#include "forces/inverse_square.hpp"

#include "state/wrapping.hpp"

namespace carom {
namespace {

// For each radian of an orbit at the edge of the core. With fewer, crossing it changes the energy.
constexpr double kSubstepsInCore = 32;

/// The integral of x·f(x) from 0, where f is the falloff in a core of radius 1.
double core_well(double x) {
  const double cube = x * x * x;
  return x * x * (2 - cube * (6.0 / 5 - cube * (1.0 / 2 - cube / 11)));
}

/// Of Kepler's orbit. Against a repeller, that of a straight line is near enough.
double pericenter(double strength, Vec2 offset, Vec2 velocity, double distance) {
  const double pull = std::max(strength, 0.0);
  const double swirl = square(cross(offset, velocity));
  const double twice_energy = length_squared(velocity) - 2 * pull / distance;
  const double root = std::sqrt(std::max(square(pull) + twice_energy * swirl, 0.0));
  return pull + root > 0 ? swirl / (pull + root) : 0;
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
  if (!is_in_core(strength, distance_squared)) return 1 / distance;
  const double core = cube_root(core_cubed(strength));
  return (1 + core_well(1) - core_well(distance / core)) / core;
}

InverseSquare::Outlook InverseSquare::look_ahead(double strength, const Approach& approach,
                                                 double duration) const {
  const auto& [offset, velocity, contact] = approach;
  const double distance = length(offset);
  double least = 0;
  if (distance > 0) {
    const double pace_squared = strength * falloff(strength, square(distance));
    // Twice the fall at the present acceleration, which covers a fall all the way in.
    const double fall = std::max(pace_squared, 0.0) * distance * square(duration);
    const double reached = distance + dot(offset, velocity) / distance * duration - fall;
    least = std::max(reached, pericenter(strength, offset, velocity, distance));
  }
  const double closest = std::min(distance, std::max(least, contact));
  return {std::sqrt(std::abs(strength) * falloff(strength, square(closest))),
          contact > 0 && least <= contact};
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
