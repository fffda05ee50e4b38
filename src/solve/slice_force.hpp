#pragma once

#include <array>
#include <cstdint>

#include "base/arena_list.hpp"
#include "solve/leg.hpp"
#include "solve/sliced_bodies.hpp"
#include "solve/slicing.hpp"

namespace carom {

/// One kick of a batch. Times are in seconds.
struct Kick {
  std::uint8_t rung = 0;
  double time = 0;  // Of the slots' positions, from the start of the leg.
  double slice = 0;
  double duration = 0;  // A slice, or half of one at either end of the leg.
  double lag = 0;       // How much older the slots' velocities are than their positions.
  double drift = 0;     // The slice that follows it, or 0 at the end of the leg.
};

/// A force that changes too fast to be taken as constant through a leg.
class SliceForce {
 public:
  SliceForce() = default;
  SliceForce(const SliceForce&) = delete;
  SliceForce& operator=(const SliceForce&) = delete;
  SliceForce(SliceForce&&) = delete;
  SliceForce& operator=(SliceForce&&) = delete;
  virtual ~SliceForce() = default;

  /// Joins and tethers the movers that it acts on. It also adds its present acceleration to their
  /// paths, which is how the contact plan knows what presses on what.
  virtual void enrol(const Leg& leg, Slicing& slicing) = 0;
  /// Returns whether it acts on this batch, which may have fewer slices than it asked for.
  virtual bool load(const Leg& leg, std::uint8_t rung, const SlicedBodies& bodies) = 0;
  /// Before a kick: adds to `bodies.applied`.
  virtual void accelerate(const Leg& leg, const Kick& kick, SlicedBodies& bodies) = 0;
  /// After it: books work that no potential accounts for.
  virtual void account(const Leg& /*leg*/, const Kick& /*kick*/, const SlicedBodies& /*bodies*/) {}
  /// The same, for an impact that takes a mover this much further than the kicks around it can
  /// tell.
  virtual void account_detour(const Leg& /*leg*/, std::uint32_t /*mover*/, Vec2 /*detour*/) {}
};

/// A list for each batch.
template <typename Item>
using ByRung = std::array<ArenaList<Item>, kSliceLadder.size()>;

}  // namespace carom
