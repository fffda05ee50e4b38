#pragma once

#include <carom/world.hpp>

#include "state/state.hpp"
#include "world/names.hpp"

namespace carom {

class Obstacles;
struct QueryIndexes;

/// The way into a World for the rest of the library.
class Internals {
 public:
  static State& state(World& world);
  static const State& state(const World& world);
  static Names& names(World& world);
  static Obstacles& obstacles(World& world);
  static const QueryIndexes& indexes(const World& world);
};

}  // namespace carom
