// The two-body problem in closed form, which no closeness of a pass can upset.
#pragma once

#include <carom/values.hpp>

namespace carom {

/// Where one mass is from another, and how it moves.
struct Orbit {
  Vec2 offset;
  Vec2 velocity;
};

/// On any conic, about an attractor or a repeller. A fall straight at the centre comes back the way
/// that it went, as ever nearer misses do.
Orbit orbit_after(const Orbit& start, double strength, double time);

/// Whether it is bound so tightly that it goes at least half way round in this time.
bool turns_within(const Orbit& orbit, double strength, double time);

}  // namespace carom
