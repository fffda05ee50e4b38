// Conservative advancement along a separating axis. While every corner of one shape stays beyond a
// line that turns with the other, they are apart. Each corner's height is known to second order,
// with a bound on the rest. So steps close in on an impact faster than Newton's method would, and
// stride over a graze.
#include "collide/advancement.hpp"

#include <cmath>

#include "collide/arc_side.hpp"

namespace carom {
namespace {

// A few reach an impact, and a turn past each other takes about ten.
constexpr int kMostStrides = 64;
constexpr std::uint64_t kWorkOfStride = 4;
// Tolerances that a corner may cross an axis by, one at a time, before the pair counts as sunk.
constexpr double kCrossings = 4;
// The bounds hold for one stride, and are tighter for a short one.
constexpr double kStrideGrowth = 4;
constexpr double kLongestTurn = 1;  // Radians in the first stride.

/// The most that a body's rates reach within a stride.
struct Rates {
  double spin;
  double angular_acceleration;

  Rates(double present_spin, double acceleration, double stride)
      : spin(std::abs(present_spin) + std::abs(acceleration) * stride),
        angular_acceleration(std::abs(acceleration)) {}

  // The derivatives of a unit vector that turns so.
  [[nodiscard]] double second() const { return square(spin) + angular_acceleration; }
  [[nodiscard]] double third() const { return spin * (square(spin) + 3 * angular_acceleration); }
};

/// One advance, from the present frames.
class Advance {
 public:
  Advance(const ConvexPair& pair, const MovingFrame& a, const MovingFrame& b, double stride,
          const TouchRule& rule, double floor)
      : pair_(pair),
        a_(a),
        b_(b),
        rule_(rule),
        stride_(stride),
        floor_(floor),
        acceleration_(taxicab_length(a.acceleration - b.acceleration)),
        speed_(taxicab_length(a.velocity - b.velocity) + acceleration_ * stride),
        distance_(taxicab_length(a.position - b.position) + speed_ * stride) {}

  /// For how long nothing can happen.
  [[nodiscard]] double safe_time(const Manifold& manifold) const {
    if (pair_.b.kind == Convex::Kind::kInsideArc) return inside_arc(manifold.separation);
    return pair_.b.kind == Convex::Kind::kOutsideArc ? outside_arc(manifold) : apart(manifold);
  }

 private:
  /// For anything but an arc.
  [[nodiscard]] double apart(const Manifold& manifold) const {
    if (pair_.b.kind == Convex::Kind::kHollow) return inside_hollow(manifold.separation);

    double time = 0;
    double separation = -kNever;
    if (manifold.axis) {
      const Corner& edge =
          (manifold.axis->is_of_a ? pair_.a : pair_.b).corners[manifold.axis->edge];
      separation = manifold.axis->separation;
      time = beyond_line(manifold.axis->is_of_a, edge.point, edge.normal, separation);
    }
    for (const Features& features : manifold.points()) {
      if (features.kind != Features::Kind::kCorners) continue;
      const ManifoldPoint point = features.locate(pair_, a_, b_);
      if (point.gap <= separation || !are_outermost(features, point.normal)) continue;
      // A disc's own spin would only loosen the bounds.
      const bool is_of_a = !pair_.b.has_edges() && pair_.a.has_edges();
      const double between = beyond_line(
          is_of_a, is_of_a ? features.on_a : features.on_b,
          is_of_a ? a_.direction_in_frame(-point.normal) : b_.direction_in_frame(point.normal),
          point.gap);
      time = separation < -rule_.grazing.slack ? between : std::max(time, between);
    }
    return time;
  }

  /// Whether neither shape reaches farther toward the other than its corner does.
  [[nodiscard]] bool are_outermost(const Features& features, Vec2 toward_a) const {
    const auto holds = [&](const Convex& shape, Vec2 corner, Vec2 direction) {
      return std::ranges::all_of(shape.corners, [&](const Corner& other) {
        return dot(other.point - corner, direction) <= rule_.tolerance;
      });
    };
    return holds(pair_.a, features.on_a, a_.direction_in_frame(-toward_a)) &&
           holds(pair_.b, features.on_b, b_.direction_in_frame(toward_a));
  }

  /// The line goes through a point of one shape, and `normal` is in that shape's frame.
  [[nodiscard]] double beyond_line(bool is_of_a, Vec2 point, Vec2 normal, double separation) const {
    const MovingFrame& frame = is_of_a ? a_ : b_;
    const Rates line(frame.spin, frame.angular_acceleration, stride_);
    const Rates relative(a_.spin - b_.spin, a_.angular_acceleration - b_.angular_acceleration,
                         stride_);
    const double by_centers =
        line.third() * distance_ + 3 * (line.second() * speed_ + line.spin * acceleration_);

    double time = stride_;
    for (const Corner& corner : (is_of_a ? pair_.b : pair_.a).corners) {
      const Features features =
          is_of_a ? Features{Features::Kind::kEdgeOfA, point, corner.point, normal}
                  : Features{Features::Kind::kEdgeOfB, corner.point, point, normal};
      time =
          std::min(time, until_touch(features.gap(pair_, a_, b_),
                                     by_centers + relative.third() * taxicab_length(corner.point),
                                     separation));
    }
    return time;
  }

  /// A height, and a bound on its third derivative.
  struct Height {
    Quadratic near;
    double jerk = 0;
  };

  /// Of the point of a at `arm`, inside a circle about b. At p from the centre it is (R² - p²) /
  /// 2R, which unlike the gap is smooth at the centre.
  [[nodiscard]] Height height_in_circle(Vec2 arm, double radius) const {
    const Rates rates(a_.spin, a_.angular_acceleration, stride_);
    const Vec2 place = a_.position - b_.position + arm;
    const Vec2 velocity = a_.velocity_at(arm);
    const double lever = taxicab_length(arm);
    const double jerk =
        3 * (speed_ + rates.spin * lever) * (acceleration_ + rates.second() * lever) +
        (distance_ + lever) * rates.third() * lever;
    return {
        {(square(radius) - length_squared(place)) / (2 * radius), -dot(place, velocity) / radius,
         -(length_squared(velocity) + dot(place, a_.acceleration_at(arm))) / (2 * radius)},
        jerk / radius};
  }

  [[nodiscard]] double until_hollow(Vec2 corner, double separation) const {
    const double radius = -pair_.rounding();
    auto [height, jerk] = height_in_circle(a_.direction_in_world(corner), radius);
    // The height of a corner that has sunk is a little lower than its gap.
    height.value += square(std::min(separation, 0.0)) / (2 * radius);
    return until_touch(height, jerk, separation);
  }

  [[nodiscard]] double inside_hollow(double separation) const {
    double time = stride_;
    for (const Corner& corner : pair_.a.corners)
      time = std::min(time, until_hollow(corner.point, separation));
    return time;
  }

  /// Until the point of a at `arm` is just across the radius to either end of an arc.
  [[nodiscard]] double until_past_end(Vec2 arm) const {
    const Arc point{a_.position - b_.position + arm, a_.velocity_at(arm), a_.acceleration_at(arm)};
    const double jerk =
        Rates(a_.spin, a_.angular_acceleration, stride_).third() * taxicab_length(arm);
    double time = kNever;
    for (const Corner& end : pair_.b.corners) {
      const Quadratic past = project(point, b_.direction_in_world(perpendicular(end.normal)));
      time = std::min(time, until_level({past.value < 0 ? -past : past, jerk}, -rule_.tolerance));
    }
    return time;
  }

  /// A corner that is behind the arc or beside it must first pass an end.
  [[nodiscard]] double inside_arc(double separation) const {
    const ArcSide side(pair_, a_, b_, rule_.grazing);
    double time = stride_;
    for (const Corner& corner : pair_.a.corners) {
      if (side.may_touch_inside(corner.point)) {
        time = std::min(time, until_hollow(corner.point, separation));
        continue;
      }
      const Vec2 arm = a_.direction_in_world(corner.point);
      const Height height = height_in_circle(arm, -pair_.rounding());
      const bool is_within = height.near.value > rule_.tolerance;
      time = std::min(
          time, std::max(is_within ? until_level(height, 0) : 0,
                         is_within && side.is_in_sector(corner.point) ? 0 : until_past_end(arm)));
    }
    return time;
  }

  /// What reaches into the circle without touching the arc must first come out again.
  [[nodiscard]] double outside_arc(const Manifold& manifold) const {
    const ConvexPair whole = ArcSide(pair_, a_, b_, rule_.grazing).whole();
    const Manifold with_disc =
        manifold.count > 0 ? manifold : collide(whole, a_, b_, rule_.grazing);
    if (manifold.count > 0 || with_disc.separation > rule_.tolerance)
      return Advance(whole, a_, b_, stride_, rule_, floor_).apart(with_disc);
    const double radius = pair_.b.rounding;
    const Vec2 deepest =
        b_.position - a_.position + with_disc.normal * std::max(radius + with_disc.separation, 0.0);
    return std::min(stride_, until_level(height_in_circle(deepest, radius), -2 * rule_.tolerance));
  }

  [[nodiscard]] double until_level(const Height& height, double level) const {
    const Quadratic least{std::max(height.near.value - level, 0.0), height.near.slope,
                          height.near.curve - height.jerk * stride_ / 6};
    const double root = least.falling_root();
    return root < 0 ? kNever : root;
  }

  /// The soonest that a corner can reach the height at which it matters. `jerk` bounds the third
  /// derivative.
  [[nodiscard]] double until_touch(const Quadratic& height, double jerk, double separation) const {
    double level = 0;
    if (height.value <= rule_.tolerance) {
      const double slow = rule_.slow(height);
      if (height.slope > slow) {
        level = std::min(height.value, 0.0);
      } else if (height.slope >= -slow || separation < -kCrossings * rule_.tolerance) {
        level = std::min(floor_, separation - rule_.sink / 4);
      } else {
        // It is crossing the line beside the edge, after which another axis will do better.
        level = std::min(separation, 0.0) - rule_.tolerance;
      }
    }
    return until_level({height, jerk}, level);
  }

  const ConvexPair& pair_;
  const MovingFrame& a_;
  const MovingFrame& b_;
  const TouchRule& rule_;
  double stride_;
  double floor_;
  // The most that these reach in the stride, between the two origins.
  double acceleration_;
  double speed_;
  double distance_;
};

}  // namespace

double time_to_touch(const ConvexPair& pair, const MovingFrame& a, const MovingFrame& b,
                     double horizon, const TouchRule& rule, Budget& budget) {
  double time = 0;
  double stride = std::min(horizon, kLongestTurn / (std::abs(a.spin) + std::abs(b.spin)));
  double floor = 0;  // What is still may sink to this.
  for (int advance = 0; advance < kMostStrides; ++advance) {
    budget.spend(kWorkOfStride);
    const MovingFrame now_a = time == 0 ? a : a.after(time);
    const MovingFrame now_b = time == 0 ? b : b.after(time);
    const Manifold manifold = collide(pair, now_a, now_b, rule.grazing);

    if (manifold.separation > rule.travel) return kNever;
    if (advance == 0) floor = std::min(manifold.separation, 0.0) - rule.sink;
    if (manifold.separation <= rule.tolerance) {
      if (advance > 0 && manifold.separation <= floor + rule.sink / 4) return time;
      for (const Features& features : manifold.points()) {
        const Quadratic gap = features.gap(pair, now_a, now_b);
        if (gap.value <= rule.tolerance && -gap.slope > rule.slow(gap)) return time;
      }
    }

    const double left = horizon - time;
    stride = std::min(stride, left);
    const double safe = Advance(pair, now_a, now_b, stride, rule, floor).safe_time(manifold);
    if (safe >= left) return kNever;
    time += safe;
    stride = std::max(kStrideGrowth * safe, stride / kStrideGrowth);
  }
  return time;
}

}  // namespace carom
