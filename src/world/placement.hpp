#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "collide/extent.hpp"
#include "world/footprint.hpp"
#include "world/obstacles.hpp"

namespace carom {

/// Where bodies may go.
struct Ground {
  Extent region;  // Holds each body whole, and is wide and high enough for any one of them.
  Obstacles* obstacles = nullptr;  // Surveyed for these bodies.
  bool bodies_collide = true;      // With each other.
};

/// The bodies to be placed. The last two lists are empty for discs.
struct Cargo {
  std::vector<double> radii;  // Of their bounding circles.
  std::vector<TurnedShape> shapes{};
  std::vector<Extent> extents{};  // About their centres of mass.

  [[nodiscard]] Footprint footprint(std::size_t index, double radius, Vec2 center) const {
    return {center, radius, shapes.empty() ? TurnedShape{} : shapes[index]};
  }
  /// Where the centre of one may be, if the region is to hold it whole.
  [[nodiscard]] Extent room(std::size_t index, double radius, const Extent& region) const {
    if (extents.empty()) return region.widened_by(-radius);
    return {region.low - extents[index].low, region.high - extents[index].high};
  }
};

/// The share of the region that the bodies would cover.
double cover(const Extent& region, const Cargo& cargo);

/// A centre of mass for each body such that nothing overlaps, or nothing if no such layout was
/// found.
std::optional<std::vector<Vec2>> place_bodies(const Ground& ground, const Cargo& cargo,
                                              Random& random);

}  // namespace carom
