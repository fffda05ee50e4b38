#pragma once

#include <algorithm>

#include "base/vec2.hpp"
#include "collide/arc.hpp"

namespace carom {

/// The bodies of an articulation, taken together.
struct Bulk {
  double heaviest = 0;
  double weight = 0;
  double fastest = 0;  // As the interval would end in free flight.

  void add(const Arc& arc, double mass, double duration) {
    heaviest = std::max(heaviest, mass);
    weight += largest_component(arc.acceleration) * mass;
    fastest = std::max(fastest, largest_component(arc.velocity_at(duration)));
  }
};

}  // namespace carom
