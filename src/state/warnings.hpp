#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "state/state.hpp"

namespace carom {

/// Counts one more step in which this happened. `time` is that step's start.
inline void warn(State& state, double time, std::string_view message) {
  auto warning = std::find_if(state.warnings.begin(), state.warnings.end(),
                              [&](const Warning& each) { return each.message == message; });
  if (warning == state.warnings.end()) {
    warning = state.warnings.insert(warning, {std::string(message), time});
  }
  ++warning->steps;
}

}  // namespace carom
