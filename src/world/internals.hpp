#pragma once

#include <carom/world.hpp>

#include "state/state.hpp"

namespace carom {

/// The way into a World for the rest of the library.
class Internals {
 public:
  static State& state(World& world);
};

}  // namespace carom
