#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "collide/extent.hpp"
#include "world/obstacles.hpp"

namespace carom {

/// Where discs may go.
struct Ground {
  Extent region;  // Holds each disc whole, and is wide and high enough for the largest.
  Obstacles* obstacles = nullptr;  // Surveyed for these discs.
  bool discs_collide = true;       // With each other.
};

/// The share of the region that the discs would cover.
double cover(const Extent& region, std::span<const double> radii);

/// A centre for each radius such that nothing overlaps, or nothing if no such layout was found.
std::optional<std::vector<Vec2>> place_discs(const Ground& ground, std::span<const double> radii,
                                             Random& random);

}  // namespace carom
