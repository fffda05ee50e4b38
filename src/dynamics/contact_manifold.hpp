#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "base/random.hpp"
#include "collide/manifold.hpp"
#include "dynamics/rigid_bodies.hpp"
#include "dynamics/rolling.hpp"
#include "dynamics/shape_pair.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {

/// How far any point of a mover may go in an interval before it *strays*. Parts that are within the
/// sum of two such margins get a manifold, and only a stray can meet any other.
inline double manifold_margin(const Interval& interval, std::uint32_t mover) {
  constexpr double kSpareThickness = 0.1;
  constexpr double kSpareSpeed = 1.5;
  const Path& path = interval.movers.path[mover];
  const double spin =
      interval.movers.is_shaped(mover) ? interval.movers.mover[mover].rotation.spin : 0;
  const double speed = length(path.arc.velocity) + std::abs(spin) * path.radius +
                       length(path.arc.acceleration) * interval.duration;
  return kSpareThickness * interval.movers.thickness(mover) +
         kSpareSpeed * speed * interval.duration;
}

/// The manifold of two parts in lasting contact, which each of its two points is a Contact on. It
/// lasts for an interval, and keeps its features while the pair has barely moved.
class ContactManifold {
 public:
  static constexpr std::uint32_t kPoints = 2;

  /// The first mover should be the smaller. It has no points until find_features().
  ContactManifold(const Interval& interval, const Pair& pair, bool is_surface,
                  const ShapePair& whole, const PartPair& parts)
      : material(parts.material),
        thickness(whole.thickness),
        shapes_(parts.shapes),
        radius_a_(interval.movers.is_shaped(pair.a) ? interval.movers.path[pair.a].radius : 0),
        first_turn_a_(whole.a.turn),
        first_turn_b_(whole.b.turn),
        offset_b_(is_surface ? whole.b.position : interval.wrapping.offset(pair.image)),
        id_(id_of(parts.part_a, parts.part_b)) {}

  Material material;
  double thickness;

  /// Tells a point from the others of the same two things, from one interval to the next. Never 0.
  [[nodiscard]] std::uint32_t feature(std::uint32_t point) const { return id_ | point; }
  /// The same, for two bodies of one part each.
  static std::uint32_t feature_of_hulls(std::uint32_t point) { return id_of(0, 0) | point; }

  // From bodies whose angles count from the start of the interval. A surface's is the ground.
  [[nodiscard]] Transform frame_a(const RigidBody& body) const {
    return {body.position, turned(first_turn_a_, body.angle)};
  }
  [[nodiscard]] Transform frame_b(const RigidBody& body) const {
    return {body.position + offset_b_, turned(first_turn_b_, body.angle)};
  }

  /// The most that any point of a has moved in the frame of b since the features were found, and
  /// will in the lookahead.
  [[nodiscard]] double drift(const MovingFrame& a, const MovingFrame& b, double lookahead) const {
    const Transform now = b.of(a);
    const double speed = taxicab_length(a.velocity - b.velocity_at(a.position - b.position)) +
                         std::abs(a.spin - b.spin) * radius_a_;
    return taxicab_length(now.position - found_at_.position) +
           taxicab_length(now.turn - found_at_.turn) * radius_a_ + speed * lookahead;
  }

  /// As of when the features were found.
  [[nodiscard]] double separation() const { return separation_; }

  /// Whether the features may be wrong after such a drift.
  [[nodiscard]] bool is_stale(double drifted) const {
    return drifted > std::max(kNear * thickness, separation_) / 2;
  }

  void find_features(const MovingFrame& a, const MovingFrame& b, double lookahead) {
    const Manifold found = collide(shapes_, a, b, {kNear * thickness, lookahead, true});
    features_ = found.all;
    // A corner that brushes a corner needs no force, and any would snag it on a seam.
    count_ = found.is_grazing() ? 0 : found.count;
    separation_ = found.separation;
    found_at_ = b.of(a);
  }

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] ManifoldPoint locate(std::uint32_t point, const Transform& a,
                                     const Transform& b) const {
    return features_[point].locate(shapes_, a, b);
  }
  [[nodiscard]] Quadratic gap(std::uint32_t point, const MovingFrame& a,
                              const MovingFrame& b) const {
    return features_[point].gap(shapes_, a, b);
  }

  /// Whether any point of it could have a rolling radius.
  [[nodiscard]] bool is_rounded() const { return shapes_.a.rounding > 0 || shapes_.b.rounding > 0; }
  [[nodiscard]] double rolling_radius_at(std::uint32_t point) const {
    return point < count_ ? rolling_radius(features_[point], shapes_) : 0;
  }

  /// A polygon that rolls hands its load from one point's place to the other's. That shows as the
  /// only loaded point being the farther one, or gone.
  [[nodiscard]] static bool have_swapped(std::array<double, kPoints> forces,
                                         std::array<double, kPoints> gaps) {
    return (forces[0] > 0) != (forces[1] > 0) &&
           (forces[0] > 0 ? gaps[1] < gaps[0] : gaps[0] < gaps[1]);
  }

 private:
  static std::uint32_t id_of(std::uint32_t part_a, std::uint32_t part_b) {
    return static_cast<std::uint32_t>(mix_bits(std::uint64_t{part_a} << 32U | part_b)) << 2U | 2U;
  }

  ConvexPair shapes_;
  double radius_a_;
  double separation_ = 0;
  Transform found_at_;
  std::uint32_t count_ = 0;
  std::array<Features, kPoints> features_;
  Vec2 first_turn_a_;
  Vec2 first_turn_b_;
  Vec2 offset_b_;
  std::uint32_t id_;
};

/// Two crowded bodies have an impact if they close faster than this. In a pile it is the rebound
/// that must be fast enough to count.
inline double bounce_speed_in_crowd(const Interval& interval, const Mover& a, const Mover& b,
                                    double thickness, double acceleration) {
  // A dull blow does little more than stop the pair. So does a contact, for far less, up to this
  // many thicknesses an interval.
  constexpr double kStoppedTravel = 2;
  const double slow = crowd_speed(acceleration, thickness, interval.duration);
  const double restitution = std::min(a.material.restitution, b.material.restitution);
  if (!(a.piled && b.piled) && (restitution > 0 || !(a.shaped || b.shaped))) return slow;
  const double stopped = kStoppedTravel * thickness / interval.duration;
  return std::max(slow, stopped * restitution < slow ? stopped : slow / restitution);
}

// Contacts leave a point to the impact loop from this many times the speed below.
constexpr double kSureToBounce = 1.25;

/// A held pair with shapes has an impact if a point that bears no load closes faster than this.
inline double bounce_speed_of_shapes(const Interval& interval, const Mover& a, const Mover& b,
                                     double restitution, double thickness, double acceleration) {
  // Of what a crowd ignores. The paths of a substep let a corner that pivots close by less.
  constexpr double kJitter = 0.1;
  if (a.crowded && b.crowded) return bounce_speed_in_crowd(interval, a, b, thickness, acceleration);
  return std::max(rest_speed(restitution, acceleration, interval.duration),
                  kJitter * crowd_speed(0, thickness, interval.duration));
}

}  // namespace carom
