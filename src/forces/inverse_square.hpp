// Newton's law of attraction, and Coulomb's. A *strength* is an acceleration at unit distance, such
// as the constant times a mass, and repels if it is negative. That of a pair is the sum of what
// each gives the other.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/vec2.hpp"
#include "state/state.hpp"

namespace carom {

/// The most substeps that a pass may have in an interval. Any body may come to need them, so only a
/// few bodies can afford many.
inline double most_pass_substeps(const Bodies& bodies) {
  return bodies.count() <= 32 ? 32768 : 1024;
}

/// The most radians of an orbit that one substep, or an interval that has none, can follow at all.
constexpr double kMostTurn = 0.5;

/// The pull is exact down to the *core*: the distance at which an orbit would be too quick for the
/// finest substeps. Inside, it levels off smoothly to none at the centre. A pair that only passes
/// through follows its Kepler orbit instead. Feeling the core is reported in a warning.
class InverseSquare {
 public:
  /// Where one thing is from another, and how it moves.
  struct Approach {
    Vec2 offset;
    Vec2 velocity;
    double reach = 0;    // The distance within which they may collide,
    double contact = 0;  // and that at which they must, or else turn back.
  };

  struct Outlook {
    /// The highest *pace*: √(strength/r³), the angular speed of a circular orbit. Leapfrog errs in
    /// energy by about (pace × substep)², in an orbit and in a fly-by alike.
    double pace = 0;
    bool may_collide = false;
  };

  // Far below any length that a world takes. It keeps the core from underflowing to nothing.
  static constexpr double kLeastCore = 1e-120;

  InverseSquare() = default;
  InverseSquare(const State& state, double softening);

  /// With a core as wide as steps of `stride` seconds need. So a pass that nothing foresaw gets a
  /// gentler kick than it should, never a wild one.
  [[nodiscard]] InverseSquare coarsened(double stride) const {
    InverseSquare law = *this;
    law.core_time_squared_ = std::max(core_time_squared_, square(stride / kMostTurn));
    return law;
  }

  /// The shortest way between two points, given any way.
  [[nodiscard]] Vec2 nearest(Vec2 offset) const {
    if (tile_.x == 0) return offset;
    return {offset.x - std::nearbyint(offset.x * per_tile_.x) * tile_.x,
            offset.y - std::nearbyint(offset.y * per_tile_.y) * tile_.y};
  }

  /// 1/r³. Times a strength and the offset, it is an acceleration.
  [[nodiscard]] double falloff(double strength, double distance_squared) const {
    const double cube = softened_cube(distance_squared);
    const double core = core_cubed(strength);
    if (cube >= core) return 1 / cube;
    const double depth = 1 - cube / core;
    return (1 + depth * (1 + depth * (1 + depth))) / core;
  }

  /// 1/r. Times minus a strength, it is the potential for each unit of mass. Masses in one place
  /// have that of the centre of their core.
  [[nodiscard]] double nearness(double strength, double distance_squared) const;

  [[nodiscard]] bool is_in_core(double strength, double distance_squared) const {
    return softened_cube(distance_squared) < core_cubed(strength);
  }

  [[nodiscard]] Outlook look_ahead(double strength, const Approach& approach,
                                   double duration) const;

  /// The least distance to which a pair that repels can come with its energy.
  [[nodiscard]] double turning_distance(double strength, const Approach& approach) const;

  /// Whether the pair's orbit is a conic that keeps mostly outside the core.
  [[nodiscard]] bool has_wide_orbit(double strength, const Approach& approach) const;

  [[nodiscard]] double core_cubed(double strength) const {
    return std::max(std::abs(strength) * core_time_squared_, kLeastCore);
  }
  [[nodiscard]] double core_time_squared() const { return core_time_squared_; }
  [[nodiscard]] double softening_squared() const { return softening_squared_; }
  /// Zero unless the bounds wrap.
  [[nodiscard]] Vec2 tile() const { return tile_; }
  [[nodiscard]] Vec2 per_tile() const { return per_tile_; }

  friend bool operator==(const InverseSquare&, const InverseSquare&) = default;

 private:
  [[nodiscard]] double softened_cube(double distance_squared) const {
    const double softened = distance_squared + softening_squared_;
    return softened * std::sqrt(softened);
  }

  double softening_squared_ = 0;
  double core_time_squared_ = 0;  // The inverse of the pace at the edge of the core, squared.
  Vec2 tile_;
  Vec2 per_tile_;
};

/// For a number above 0. Not std::cbrt, whose last bit depends on the platform.
double cube_root(double value);

}  // namespace carom
