// The law of soft_contact.hpp, for a block of manifolds at a time. Each has a row for either point,
// and one for friction. The rows are *linearized*: they keep their Jacobians, and follow their gaps
// to first order, until their bodies have moved too far for that.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "wide/wide_block.hpp"

namespace carom {

/// Levers are shares of their bodies' radii.
struct ManifoldBlock : WideBlock {
  struct Point {
    Lanes lever_a, lever_b;
    Lanes share;      // The reduced mass, over that which resists a push here.
    Lanes first_gap;  // From where it starts to push, as it was linearized.
    // As of the last kick.
    Lanes gap;
    Lanes force;
  };

  // How its bodies stood as it was linearized, and how far from that they may go.
  Lanes apart_x, apart_y, rim_a, rim_b;
  Lanes leeway;
  bool is_idle;  // None of its pairs can touch within its leeway.

  alignas(kAlignment) Lanes normal_x, normal_y;
  std::array<Point, 2> points;
  Lanes coupling;  // The speed that a push at one point gives the other.
  Lanes pivot;     // Of the two points' matrix, inverted.
  Lanes tangent_lever_a, tangent_lever_b;
  Lanes tangent_share;
  Lanes tangent_force;
  Lanes friction;
  Lanes slow_parting;
  Lanes bounce_speed;
  Lanes tallied;  // What each unit of its force adds to the virial, or to the load on the bounds.
};

/// The part of a block that is only read to linearize it. See SoftStart.
struct alignas(WideBlock::kAlignment) ManifoldStart {
  WideBlock::Lanes offset_x, offset_y;  // To add to the difference of its bodies' positions.
  WideBlock::Lanes thickness;
  WideBlock::Lanes most_recovery;
  WideBlock::Lanes spare;
  WideBlock::Lanes bounce_speed;  // An interval may raise the block's own.
};

/// Where the pairs of a block touch, or are about to.
struct alignas(WideBlock::kAlignment) FoundPoints {
  static constexpr float kNoPoint = 1e18F;  // As a gap. Its square is still a float.

  /// For the arm from each body's centre: its cross and its dot product with the normal.
  struct Point {
    WideBlock::Lanes gap;
    WideBlock::Lanes lever_a, lever_b;
    WideBlock::Lanes height_a, height_b;
  };

  WideBlock::Lanes normal_x, normal_y;  // Toward the first body.
  WideBlock::Lanes separation;
  std::array<Point, 2> points;  // In order along perpendicular(normal).
};

/// The narrow phase.
class PointFinder {
 public:
  virtual void find(std::size_t block, FoundPoints& found) const = 0;

 protected:
  PointFinder() = default;
  PointFinder(const PointFinder&) = default;
  PointFinder& operator=(const PointFinder&) = default;
  PointFinder(PointFinder&&) = default;
  PointFinder& operator=(PointFinder&&) = default;
  ~PointFinder() = default;
};

struct Manifolds {
  std::span<ManifoldBlock> blocks;
  const ManifoldStart* starts;
  const PointFinder* finder;
  /// With surfaces. They have the last word, and so can be all but rigid.
  bool are_supports;
  /// They bear no load, and their circles are apart. So they need no points until those meet.
  bool are_far;
};

/// Begins an interval, and adds the forces to the guesses for half of a substep.
void resume_manifolds(const Manifolds& manifolds, const WideColumns& columns);

/// Lists the seats of the contacts that it leaves out.
WideTotals solve_manifolds(const Manifolds& manifolds, const WidePass& pass,
                           const WideColumns& columns, ArenaList<std::uint32_t>& struck);

}  // namespace carom
