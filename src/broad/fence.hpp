#pragma once

#include <cstdint>
#include <vector>

#include "broad/envelope.hpp"

namespace carom {

/// Limits a leg to some of the bodies, and notes which of those may have left a box.
struct Fence {
  enum class Standing : std::uint8_t { kLeftOut, kInside, kStrayed };

  Extent extent;
  std::vector<Standing> standings;  // By row.

  [[nodiscard]] bool leaves_out(std::uint32_t row) const {
    return standings[row] == Standing::kLeftOut;
  }
  /// For each envelope that a body is given.
  void watch(std::uint32_t row, const Envelope& envelope) {
    if (!extent.surrounds(envelope.extent())) standings[row] = Standing::kStrayed;
  }
};

}  // namespace carom
