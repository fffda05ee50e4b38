// Measured from the discs' motions, in the same way for every engine.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine.hpp"

namespace carom::bench {

/// Of the discs that overlap, as shares of the smaller radius.
struct Overlap {
  double worst = 0;
  double mean = 0;
};

/// What a workload has no use for is left unset.
struct Accuracy {
  /// Kinetic, plus potential above the floor and that of gravitation, against the start.
  double energy_kept = 0;
  double rms_speed = 0;
  std::optional<Overlap> overlap{};
  std::optional<double> worst_stretch{};  ///< Or squeeze, as a share of the rod's length.
  std::optional<std::ptrdiff_t> escaped{};
};

Accuracy accuracy_of(const std::vector<Motion>& motions, const Workload& workload);

/// The root mean square of each disc's error under gravitation, as a share of its own acceleration.
double force_error(const Engine& engine, Workload workload);

}  // namespace carom::bench
