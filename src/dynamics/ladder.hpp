// How finely an interval may be cut.
#pragma once

#include <algorithm>
#include <array>

#include "dynamics/interval.hpp"

namespace carom {

/// The numbers of substeps on offer. They are few, so that many islands share a batch.
constexpr std::array kSubstepLadder{1,    2,    3,     4,     6,     8,     12,    16,
                                    24,   32,   48,    64,    96,    128,   192,   256,
                                    384,  512,  768,   1024,  1536,  2048,  3072,  4096,
                                    6144, 8192, 12288, 16384, 24576, 32768, 49152, 65536};

// The most substeps for contacts, and for links in a step of ordinary length.
constexpr double kFinestInStep = 1024;
// What even the largest island may have.
constexpr double kAlwaysAffordable = 64;

/// The most substeps that links may ask for. A step longer than a frame of 60 a second may cost
/// more, so that a low rate does not change what a spring does.
inline double most_substeps(const Interval& interval) {
  const double frames = interval.duration * std::max(interval.state.settings.rate, 60.0);
  return std::clamp<double>(kFinestInStep * frames, kAlwaysAffordable, kSubstepLadder.back());
}

/// For how long a body's present acceleration says anything about it. A stiff spring's soon turns.
inline double patience_of(const Interval& interval, const Mover& body) {
  constexpr int kSubsteps = 16;
  if (!body.tethered || kSubstepLadder[body.batch] <= kSubsteps) return interval.duration;
  return interval.duration * kSubsteps / kSubstepLadder[body.batch];
}

}  // namespace carom
