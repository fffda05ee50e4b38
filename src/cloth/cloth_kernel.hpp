// What a cloth does in every substep.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/arena_list.hpp"
#include "cloth/cloth_points.hpp"

namespace carom {

/// The offsets of the ends of a block's first lane. Those of the others follow.
struct BlockEnds {
  std::uint32_t a;
  std::uint32_t b;

  bool operator==(const BlockEnds&) const = default;
};

/// Rods from centre to centre, no two of which share a body.
struct alignas(64) RodBlock {
  ByStrip tightness;  // See tightness_of().
  ByStrip tugs;       // Their sum. A tug is how far equal ends each move, over their distance.
};

/// One with an empty lane, or with a rod whose ends differ in mass. In most cloths they are few.
struct alignas(32) UnevenBlock {
  ByStrip a{}, b{};  // How many tugs each end moves by. The two add up to 2, or to 0.
  std::size_t block = 0;
};

/// A rod's length, in the form that spares a sweep all roots and divisions.
constexpr double tightness_of(double length) { return 1 / square(2 * length); }

struct RodBlocks {
  std::span<const BlockEnds> ends;
  std::vector<RodBlock> rods;
  std::vector<UnevenBlock> uneven;  // In order.
  /// What reels add to each tightness as a sweep goes forth. Empty if there is none.
  std::vector<ByStrip> tightening;
};

enum class Way : std::uint8_t { kForth, kBack };

/// A Gauss-Seidel pass.
void sweep_rods(RodBlocks& blocks, Way way, Points& positions);

/// Turns `before`, a substep earlier than `now`, into where the bodies would be a substep later
/// without their rods. `fall` is acceleration × substep². Returns the farthest that any went to
/// reach `now`.
double coast(Points& before, const Points& now, const Points& fall);

/// Appends the places that are out of range of their centres. Returns the least by which any
/// squared range exceeds the squared distance.
double find_strays(const Points& positions, const Points& centers,
                   std::span<const double> ranges_squared, ArenaList<std::uint32_t>& places);

}  // namespace carom
