// The inner loop of the neighbour search: one circle against a run of circles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace carom {

/// The kernel may read and write this many elements past the ones that matter.
constexpr std::size_t kSweepPadding = 8;

/// Circles as columns. Single precision doubles the lanes; reaches are padded for its rounding.
struct CircleColumns {
  const float* x;
  const float* y;
  const float* reach;
};

struct Sweep {
  float x;
  float y;
  float reach;
  std::uint32_t owner;
  std::uint32_t begin;  // The run of circles to try.
  std::uint32_t end;
};

/// Writes the sweep's owner and the circle's index for each two that meet, in the order tried.
/// Returns how many. The outputs need room for every circle tried.
std::size_t run_sweeps(CircleColumns circles, std::span<const Sweep> sweeps, std::uint32_t* owners,
                       std::uint32_t* found);

}  // namespace carom
