// The moving bodies while a step is under way. Times count from the start of the interval.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/workers.hpp"
#include "collide/arc.hpp"
#include "collide/convex.hpp"
#include "state/geometry.hpp"
#include "state/material.hpp"
#include "state/state.hpp"

namespace carom {

/// All that is needed to rule an impact out, in one cache line.
struct alignas(64) Path {
  Arc arc;
  double since = 0;  // The arc's time 0.
  double radius = 0;

  [[nodiscard]] constexpr Arc from(double time) const { return arc.from(time - since); }
};

/// The rest of a moving body.
struct Mover {
  static constexpr std::uint8_t kCollapsing = 12;  // The most crowding.

  double inverse_mass = 0;
  double inverse_inertia = 0;  // 0 if it does not rotate, or is driven.
  Material material;
  Rotation rotation;  // From the path's time 0. Its angle counts from the start of the interval.
  std::uint32_t row = 0;  // In State::bodies.

  std::uint32_t slot = ~0U;  // In its batch, if it has one there.
  float bucket = 0;          // See collapse_guard.hpp.

  std::uint8_t batch = kNoBatch;
  /// How often it was shrunk. That lasts until it flies free for an interval with no impact.
  std::uint8_t shrinkings = 0;
  std::uint8_t crowding = 0;   // How far it has come toward being crowded.
  bool shaped : 1 = false;     // It has a Geometry, so its path's radius only bounds it.
  bool abuts : 1 = false;      // It is held to another mover through a manifold.
  bool strays : 1 = false;     // It has outrun its manifolds, or a neighbour has left its contacts.
  bool crowded : 1 = false;    // It lately bore load from a body, or had many lossy impacts.
  bool jammed : 1 = false;     // As the interval began.
  bool exposed : 1 = false;    // Substepped, and with a neighbour that only impacts keep it from.
  bool propped : 1 = false;    // Free, and come to rest on a surface.
  bool rubs : 1 = false;       // Propped, and with friction.
  bool stalled : 1 = false;    // Waiting out the interval in place, or its substep if tethered.
  bool tethered : 1 = false;   // A force acts on it in substeps, so it never flies free.
  bool joined : 1 = false;     // A support, a link or a held pair puts it in an island.
  bool leashed : 1 = false;    // It is in a held pair whose manifolds only cover so much.
  bool anchored : 1 = false;   // It has a contact that no wide solver takes.
  bool fits_wide : 1 = false;  // See mark_wide_movers().
  bool fits_pile : 1 = false;  // Likewise. Once islands are built: it will be piled in the next.
  bool piled : 1 = false;      // In a large soft island. Its pairs with its like need no manifolds.
  bool leans : 1 = false;      // Held apart from another mover by a soft contact.
  bool calm : 1 = false;       // In a large island that barely moves, and is coarsely substepped.
  bool was_parted : 1 = false;   // From a body that it was placed in, in this interval.
  bool hinged : 1 = false;       // Articulated, and solved by a wide solver.
  bool was_struck : 1 = false;   // In this interval.
  bool articulated : 1 = false;  // Free, and on a rod or a rope.
  bool in_cloth : 1 = false;     // Articulated, and solved by a Cloth.
  bool limp : 1 = false;  // In a dead one, and so left to take a blow alone until the next kick.

  [[nodiscard]] bool is_driven() const { return inverse_mass == 0; }
  /// For energy and weight, in which a driven body has no part.
  [[nodiscard]] double mass() const { return is_driven() ? 0 : 1 / inverse_mass; }
  [[nodiscard]] bool is_substepped() const { return batch != kNoBatch; }
  [[nodiscard]] bool flies_free() const { return !is_substepped() && !propped && !stalled; }
  [[nodiscard]] bool is_collapsing() const { return crowding >= kCollapsing; }
};

static_assert(sizeof(Path) == 64);

class Movers {
 public:
  static constexpr std::uint32_t kNone = ~0U;

  std::vector<Path> path;
  std::vector<Mover> mover;
  std::vector<std::uint32_t> version;  // Goes up when the path changes, which voids predictions.
  std::vector<BodyId> id;

  /// `by_row` gives each row of the state its place among `count` movers, or kNone. It and the
  /// accelerations, which are also by row, must last until store().
  void load(const Bodies& bodies, std::span<const std::uint32_t> by_row, std::size_t count,
            std::span<const Vec2> accelerations, Workers& workers);
  /// Writes back where everything is at `time`, and what the interval taught about it.
  void store(double time, Bodies& bodies, Workers& workers);

  /// Makes `time` the path's time 0.
  [[gnu::always_inline]] void advance(std::uint32_t index, double time) {
    const double elapsed = time - path[index].since;
    mover[index].rotation = mover[index].rotation.from(elapsed);
    path[index].arc = path[index].arc.from(elapsed);
    path[index].since = time;
  }

  /// Gives it a little more clearance from all that is around it.
  void shrink(std::uint32_t index) {
    constexpr std::uint8_t kMostShrinkings = 16;  // To clear what soft contacts let sink in.
    if (mover[index].shrinkings == kMostShrinkings || mover[index].is_driven()) return;
    ++mover[index].shrinkings;
    if (!mover[index].shaped) path[index].radius *= 1 - kClearance;
  }

  void crowd(std::uint32_t index) { mover[index].crowded = any_crowded_ = true; }

  /// How far inside its outline a shaped one collides.
  [[nodiscard]] double clearance(std::uint32_t index) const {
    return is_shaped(index) ? mover[index].shrinkings * kClearance * thickness(index) : 0;
  }

  /// Leaves the body to the forces that act on it in free flight, from its path's time 0.
  void let_fly(std::uint32_t index, const Bodies& bodies);

  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(path.size()); }
  [[nodiscard]] Rotation rotation_from(std::uint32_t index, double time) const {
    return mover[index].rotation.from(time - path[index].since);
  }
  /// Null for a disc.
  [[nodiscard]] const Geometry* geometry_of(std::uint32_t index) const {
    return is_shaped(index) ? placements_[index].geometry : nullptr;
  }
  /// In a world of discs, this spares a look at the mover.
  [[nodiscard]] bool is_shaped(std::uint32_t index) const {
    return any_shaped() && mover[index].shaped;
  }
  [[nodiscard]] bool any_shaped() const { return !placements_.empty(); }
  /// The length that its tolerances are shares of: see Geometry::thickness.
  [[nodiscard]] double thickness(std::uint32_t index) const {
    return is_shaped(index) ? placements_[index].thickness : path[index].radius;
  }
  /// Null if it has none.
  [[nodiscard]] const Hull* hull_of(std::uint32_t index) const {
    return is_shaped(index) ? placements_[index].hull : &kHullOfDisc;
  }
  [[nodiscard]] double rounding_of_hull(std::uint32_t index) const {
    return is_shaped(index) ? placements_[index].rounding - clearance(index) : path[index].radius;
  }
  /// Of a shaped one, as the interval began.
  [[nodiscard]] Vec2 first_turn(std::uint32_t index) const { return placements_[index].turn; }
  /// About its centre of mass. A disc's frame does not turn.
  [[nodiscard]] MovingFrame transform_at(std::uint32_t index, double time) const {
    const Arc arc = path[index].from(time);
    if (!is_shaped(index)) return {{arc.position}, arc.velocity, 0, arc.acceleration};
    const Rotation rotation = rotation_from(index, time);
    return {{arc.position, turned(first_turn(index), rotation.angle)},
            arc.velocity,
            rotation.spin,
            arc.acceleration,
            rotation.acceleration};
  }
  [[nodiscard]] bool any_crowded() const { return any_crowded_; }
  [[nodiscard]] Vec2 free_acceleration(std::uint32_t index) const {
    return accelerations_[mover[index].row];
  }

 private:
  // A share of the thickness. A tenth of it would take ten times as many impacts.
  static constexpr double kClearance = 2e-3;

  struct Placement {
    const Geometry* geometry = nullptr;
    Vec2 turn;
    // These spare a look at the geometry.
    const Hull* hull = nullptr;
    double thickness = 0;
    double rounding = 0;  // Of the hull.

    Placement() = default;
    Placement(const Geometry& its, double angle)
        : geometry(&its),
          turn(unit(angle)),
          hull(its.has_hull ? &its.hull : nullptr),
          thickness(its.thickness),
          rounding(its.hull.rounding * its.radius) {}
  };

  std::vector<Placement> placements_;  // Empty in a world of discs.
  bool any_crowded_ = false;
  std::span<const std::uint32_t> by_row_;
  std::span<const Vec2> accelerations_;
};

}  // namespace carom
