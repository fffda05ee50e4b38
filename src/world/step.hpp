#pragma once

#include <memory>

#include "base/workers.hpp"
#include "state/state.hpp"

namespace carom {

/// Advances a State. It holds only scratch memory and what it can rebuild from the state, so a new
/// Stepper carries on exactly like an old one. Each Stepper serves one State.
class Stepper {
 public:
  Stepper();
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  Stepper(Stepper&&) = delete;
  Stepper& operator=(Stepper&&) = delete;
  ~Stepper();

  void advance(State& state, Workers& workers);

 private:
  class Stages;  // Hidden, so that the API compiles without the solver's headers.
  std::unique_ptr<Stages> stages_;
};

}  // namespace carom
