#pragma once

#include "base/workers.hpp"
#include "state/state.hpp"

namespace carom {

/// Advances a State. It holds only scratch memory and what it can rebuild from the state, so a new
/// Stepper carries on exactly like an old one. Each Stepper serves one State.
class Stepper {
 public:
  void advance(State& state, Workers& workers);
};

}  // namespace carom
