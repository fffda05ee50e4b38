// What a cloth does once in an interval for each of its threads: reading its load, and writing it
// back.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "cloth/cloth_kernel.hpp"
#include "state/links.hpp"

namespace carom {

constexpr std::uint32_t kNoLink = ~0U;
/// The link in each lane of a block, or kNoLink.
using BlockLinks = std::array<std::uint32_t, kStrips>;

/// What threads join, and where their loads are.
struct Threading {
  const BlockLinks* links;  // By block.
  LinkLoad* loads;          // By link.
  const double* positions;
  const double* inverse_masses;  // By place.
};

/// The first three are the worst among them. A thread's inverse mass is the sum of its ends'.
struct ThreadSurvey {
  double strain = 0;  // For a substep of one second.
  double blow = 0;    // The squared speed at which the ends part, times the inverse mass.
  double shortest = 0;
  bool are_reeled_in = true;  // If not, those mean nothing.
  /// They are also near their lengths, have no slack, and were solved with the substep in question.
  bool are_settled = true;
};

/// Fills the blocks as if the threads were settled, and adds the forces that they last exerted to
/// `pulls`. For its strain, a thread carries `least_load` or more.
ThreadSurvey survey_threads(const Threading& threading, const Points& velocities, double least_load,
                            double substep, RodBlocks& blocks, Points& pulls);

struct IntervalRates {
  double per_substep;
  double per_interval;
  double per_step;
};

struct ThreadTotals {
  double virial = 0;
  double sag =
      0;  // The work of stretching them, as far as a tension of up to `hung_load` did that.
};

/// Notes what the threads carried in an interval. `earlier_tugs` are the blocks' before its last
/// substep.
ThreadTotals store_threads(const Threading& threading, const RodBlocks& blocks,
                           std::span<const ByStrip> earlier_tugs, const IntervalRates& rates,
                           double hung_load);

}  // namespace carom
