#pragma once

#include <array>
#include <cstdint>

#include "collide/polygon.hpp"

namespace carom {

/// A body of one small convex part, as vector kernels read it: in single precision, and in units of
/// the body's radius. It is made as a disc.
struct Hull {
  static constexpr std::uint32_t kMostCorners = 8;

  struct alignas(16) Corner {
    float x = 0;
    float y = 0;
    float normal_x = 0;  // Of the edge to the next corner. It is zero if there is none.
    float normal_y = 0;
  };

  Hull() = default;
  Hull(const Polygon& polygon, double radius);

  float rounding = 1;
  std::uint32_t count = 1;
  std::array<Corner, kMostCorners> corners{};  // The spare ones repeat the first.
};

inline constexpr Hull kHullOfDisc;

}  // namespace carom
