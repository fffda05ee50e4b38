#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "base/arena_list.hpp"
#include "dynamics/contact_kernel.hpp"
#include "state/movers.hpp"

namespace carom {

/// One value for each degree of freedom: x and y for every slot, then every slot's rim.
class FreedomColumn {
 public:
  void reset(Arena& arena, std::size_t slots) {
    slots_ = slots;
    values_.restart(arena, 3 * slots, 0);
  }
  /// Of as many slots.
  void copy_from(const FreedomColumn& other) {
    std::copy(other.values_.begin(), other.values_.end(), values_.begin());
  }

  [[nodiscard]] Vec2 linear(std::size_t slot) const {
    return {values_[2 * slot], values_[2 * slot + 1]};
  }
  [[nodiscard]] double rim(std::size_t slot) const { return values_[2 * slots_ + slot]; }
  void set(std::size_t slot, Vec2 linear, double rim) {
    values_[2 * slot] = linear.x;
    values_[2 * slot + 1] = linear.y;
    values_[2 * slots_ + slot] = rim;
  }
  void add(std::size_t slot, Vec2 to_linear, double to_rim) {
    set(slot, linear(slot) + to_linear, rim(slot) + to_rim);
  }

  /// Adds how far `now` is from `before`.
  void add_difference(const FreedomColumn& now, const FreedomColumn& before) {
    for (std::size_t at = 0; at < values_.size(); ++at)
      values_[at] += now.values_[at] - before.values_[at];
  }

  [[nodiscard]] std::size_t slots() const { return slots_; }
  [[nodiscard]] double* data() { return values_.data(); }
  [[nodiscard]] double* rim_data() { return values_.data() + 2 * slots_; }

 private:
  std::size_t slots_ = 0;
  ArenaList<double> values_;
};

/// Reads like a column that holds a weighted sum of two.
struct Blend {
  const FreedomColumn& a;
  const FreedomColumn& b;
  double weight_a;
  double weight_b;

  [[nodiscard]] Vec2 linear(std::size_t slot) const {
    return a.linear(slot) * weight_a + b.linear(slot) * weight_b;
  }
  [[nodiscard]] double rim(std::size_t slot) const {
    return a.rim(slot) * weight_a + b.rim(slot) * weight_b;
  }
};

/// A substepped body between kicks: see SolverBodies.
struct SubstepMotion {
  Arc arc;
  double rolled = 0;
  double rim_speed = 0;
  double rim_acceleration = 0;
};

/// Gives a mover the path that it ends the interval on.
inline void end_path(Movers& movers, std::uint32_t mover, double time,
                     const SubstepMotion& motion) {
  Path& path = movers.path[mover];
  path.arc = {motion.arc.position, motion.arc.velocity, {}};
  path.since = time;
  movers.mover[mover].rolled = motion.rolled;
  movers.mover[mover].rim_speed = motion.rim_speed;
}

/// The bodies of a batch as the kernels see them. Between kicks, a position is that at the end of
/// the current substep, and a velocity that in its middle.
///
/// Slots come in partitions that one thread can work on within its own cache. Slots are in the
/// movers' order, so a partition is a patch of space.
class SolverBodies {
 public:
  static constexpr std::uint32_t kPartition = 2048;

  FreedomColumn position;
  FreedomColumn velocity;
  FreedomColumn velocity_before;
  FreedomColumn acceleration;  // Over the last kick.
  FreedomColumn applied;       // The part of that which is not from contacts or rods.
  FreedomColumn inertia;

  void load(const Movers& movers, std::span<const std::uint32_t> members, Arena& arena);
  /// Calls `add_forces`, to add to `applied` all that changes from one kick to the next.
  template <typename AddForces>
  void reapply(const AddForces& add_forces) {
    std::swap(applied, applied_before_);
    applied.copy_from(steady_);
    add_forces();
    acceleration.add_difference(applied, applied_before_);
  }
  void begin_kick(std::size_t partition, double kick);
  /// Returns the work that contacts did.
  double end_kick(std::size_t partition, double kick, double drift);
  /// Parks a slot far away, where its contacts let go and it weighs nothing.
  void abandon(std::uint32_t slot);

  [[nodiscard]] SubstepMotion motion_of(std::uint32_t slot) const {
    return {{position.linear(slot), velocity.linear(slot), acceleration.linear(slot)},
            position.rim(slot),
            velocity.rim(slot),
            acceleration.rim(slot)};
  }

  [[nodiscard]] Blend position_after(double time) const { return {position, velocity, 1, time}; }
  /// Before a kick: a guess at the velocities `time` later.
  [[nodiscard]] Blend velocity_after(double time) const {
    return {velocity, acceleration, 1, time};
  }
  /// After a kick: an impulse in it times this is its work, exactly.
  [[nodiscard]] Blend mean_velocity() const { return {velocity_before, velocity, 0.5, 0.5}; }

  /// After a kick: the power of a force, and of one along the rim.
  [[nodiscard]] double power_of(std::uint32_t slot, Vec2 force, double rim_force) const {
    return dot(force, mean_velocity().linear(slot)) + rim_force * mean_velocity().rim(slot);
  }

  [[nodiscard]] std::size_t partitions() const { return (count_ + kPartition - 1) / kPartition; }
  /// A slot of no body, for the unused lanes of this partition's blocks.
  [[nodiscard]] std::uint32_t spare_slot(std::size_t partition) const;

 private:
  Freedoms freedoms(std::size_t first, std::size_t count);
  [[nodiscard]] std::size_t size_of(std::size_t partition) const;

  std::size_t count_ = 0;  // Rounded up to whole lanes.
  std::size_t slots_ = 0;
  FreedomColumn steady_;  // The acceleration of free flight.
  FreedomColumn applied_before_;
};

}  // namespace carom
