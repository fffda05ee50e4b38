// Measured from the bodies' motions, in the same way for every engine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine.hpp"

namespace carom::bench {

struct Accuracy {
  std::string figures{};           ///< Such as "worst stretch 1.11%, RMS speed 68.0".
  std::optional<bool> accepted{};  ///< Unset if the workload asks for nothing.
};

/// By the workload's checks, from the motions after its last step.
Accuracy accuracy_of(const std::vector<Motion>& motions, const Workload& workload);

/// The root mean square of each disc's error under gravitation or Coulomb's law, as a share of its
/// own acceleration.
double force_error(const Engine& engine, Workload workload);

}  // namespace carom::bench
