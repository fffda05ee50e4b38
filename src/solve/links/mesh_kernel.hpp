// The inner loops of the mesh solver. See Weave for their layout.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/vec2.hpp"

namespace carom {

constexpr std::uint32_t kStrips = 4;
using ByStrip = std::array<double, kStrips>;

/// The points at kStrips places in a row.
struct alignas(32) PointGroup {
  ByStrip x, y;
};

/// Where a place's x is, in doubles from the first group.
constexpr std::uint32_t offset_of(std::uint32_t place) {
  return place / kStrips * 2 * kStrips + place % kStrips;
}

/// A point for each place.
struct Points {
  std::vector<PointGroup> groups;

  [[nodiscard]] Vec2 at(std::size_t place) const {
    const PointGroup& group = groups[place / kStrips];
    return {group.x[place % kStrips], group.y[place % kStrips]};
  }
  void set(std::size_t place, Vec2 point) {
    PointGroup& group = groups[place / kStrips];
    group.x[place % kStrips] = point.x;
    group.y[place % kStrips] = point.y;
  }
  void add(std::size_t place, Vec2 more) { set(place, at(place) + more); }
};

/// The offsets of the ends of a block's first lane. Those of the others follow.
struct BlockEnds {
  std::uint32_t a;
  std::uint32_t b;

  bool operator==(const BlockEnds&) const = default;
};

/// Rods from centre to centre, no two of which share a body. An empty lane has no shares.
struct alignas(32) RodBlock {
  ByStrip length_squared{1, 1, 1, 1};
  ByStrip share_a{}, share_b{};  // Of a correction.
  ByStrip strain{};              // The sum of the corrections, over the distance.
};

/// Turns `before`, a slice earlier than `now`, into where the bodies would be a slice later without
/// their rods. `fall` is acceleration × slice².
void coast(Points& before, const Points& now, const Points& fall);

enum class Way : std::uint8_t { kForth, kBack };

/// A Gauss-Seidel pass. It first adds `growth`, unless that is empty, to the squared lengths.
void sweep_rods(std::span<const BlockEnds> ends, std::span<RodBlock> blocks, Way way,
                std::span<const ByStrip> growth, Points& positions);

/// Appends the places that are out of range of their centres.
void find_strays(const Points& positions, const Points& centers,
                 std::span<const double> ranges_squared, std::vector<std::uint32_t>& places);

}  // namespace carom
