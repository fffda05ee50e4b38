#include "collide/separating_axis.hpp"

#include <algorithm>
#include <array>

#include "base/duo.hpp"
#include "collide/time_of_impact.hpp"

namespace carom {
namespace {

// Cosines between two axes. Those of faces that lie on each other are one and the same.
constexpr double kParallel = 0.9999;
constexpr double kAcross = 0.5;

/// Side by side. The last edge stands in for any beyond it.
class TwoEdges {
 public:
  TwoEdges(const Convex& shape, std::size_t first) {
    const Corner& one = shape.corners[std::min(first, shape.corners.size() - 1)];
    const Corner& other = shape.corners[std::min(first + 1, shape.corners.size() - 1)];
    x_ = Duo{one.point.x, other.point.x};
    y_ = Duo{one.point.y, other.point.y};
    normal_x_ = Duo{one.normal.x, other.normal.x};
    normal_y_ = Duo{one.normal.y, other.normal.y};
  }

  [[nodiscard]] Duo height_of(Vec2 point) const {
    return (point.x - x_) * normal_x_ + (point.y - y_) * normal_y_;
  }

 private:
  Duo x_, y_, normal_x_, normal_y_;
};

/// One shape's edges against the other's corners, in the frame of the first.
class EdgeTests {
 public:
  EdgeTests(const Convex& owner, const MovingFrame& frame, const Convex& other,
            const MovingFrame& other_frame)
      : owner_(owner), frame_(frame), other_frame_(other_frame) {
    // A half-plane has no corners, so no edge can be beyond it.
    if (!owner.has_edges() || other.kind != Convex::Kind::kPolygon) return;
    const Transform relative = frame.of(other_frame);
    for (const Corner& corner : other.corners)
      points_[point_count_++] = relative.in_world(corner.point);
    count_ = static_cast<std::uint32_t>(owner.corners.size());
    // Four edges at a time, since it is the ends of loops that take the time.
    for (std::uint32_t first = 0; first < count_; first += 4) {
      const TwoEdges low(owner, first);
      const TwoEdges high(owner, first + 2);
      Duo least_low{kNever, kNever};
      Duo least_high = least_low;
      for (const Vec2 point : points()) {
        least_low = least(low.height_of(point), least_low);
        least_high = least(high.height_of(point), least_high);
      }
      const double rounding = owner.rounding + other.rounding;
      for (std::uint32_t at = 0; at < 2; ++at) {
        separations_[first + at] = least_low[at] - rounding;
        separations_[first + 2 + at] = least_high[at] - rounding;
      }
    }
  }

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] double separation(std::uint32_t edge) const { return separations_[edge]; }
  [[nodiscard]] bool is_inner(std::uint32_t edge) const { return owner_.corners[edge].is_inner; }
  [[nodiscard]] Vec2 normal(std::uint32_t edge) const {
    return frame_.direction_in_world(owner_.corners[edge].normal);
  }

  /// How much more they will overlap along an axis after `time` at their present velocities.
  [[nodiscard]] double violation(std::uint32_t edge, double time) const {
    const Corner& corner = owner_.corners[edge];
    double least = kNever;
    double least_later = kNever;
    for (const Vec2 point : points()) {
      const Vec2 arm = frame_.direction_in_world(point);
      const Vec2 velocity =
          other_frame_.velocity_at(arm + (frame_.position - other_frame_.position)) -
          frame_.velocity_at(arm);
      const double height = dot(point - corner.point, corner.normal);
      least = std::min(least, height);
      least_later = std::min(least_later, height + dot(velocity, normal(edge)) * time);
    }
    return least - least_later - std::max(separation(edge), 0.0);
  }

 private:
  [[nodiscard]] std::span<const Vec2> points() const { return {points_.data(), point_count_}; }

  const Convex& owner_;
  const MovingFrame& frame_;
  const MovingFrame& other_frame_;
  std::uint32_t count_ = 0;
  std::uint32_t point_count_ = 0;
  std::array<double, Polygon::kMostCorners> separations_;
  union {  // Blanking them would take longer than a test of two boxes.
    std::array<Vec2, Polygon::kMostCorners> points_;  // NOLINT(*-identifier-naming): it is private.
  };
};

template <typename Visit>
void for_each_axis(const EdgeTests& of_a, const EdgeTests& of_b, const Visit& visit) {
  for (std::uint32_t edge = 0; edge < of_b.count(); ++edge)
    visit(of_b, Axis{false, edge, of_b.separation(edge)});
  for (std::uint32_t edge = 0; edge < of_a.count(); ++edge)
    visit(of_a, Axis{true, edge, of_a.separation(edge)});
}

Axis greatest_separation(const EdgeTests& of_a, const EdgeTests& of_b, double rounding) {
  Axis best{.separation = -kNever};
  Axis best_outer = best;
  for_each_axis(of_a, of_b, [&](const EdgeTests& tests, const Axis& axis) {
    if (axis.separation > best.separation) best = axis;
    if (axis.separation > best_outer.separation && !tests.is_inner(axis.edge)) best_outer = axis;
  });
  const bool cores_overlap = best.separation + std::max(rounding, 0.0) <= 0;
  return cores_overlap && best_outer.separation != -kNever ? best_outer : best;
}

}  // namespace

std::optional<Axis> separating_axis(const ConvexPair& pair, const MovingFrame& a,
                                    const MovingFrame& b, Grazing grazing) {
  const EdgeTests of_a(pair.a, a, pair.b, b);
  const EdgeTests of_b(pair.b, b, pair.a, a);
  if (of_a.count() + of_b.count() == 0) return std::nullopt;

  Axis best = greatest_separation(of_a, of_b, pair.rounding());
  const EdgeTests& of_best = best.is_of_a ? of_a : of_b;
  const bool is_near = best.separation <= grazing.slack;
  const bool looks_ahead = grazing.lookahead > 0 && (is_near || grazing.from_afar);
  if (!is_near && !looks_ahead) return best;

  const Axis first = best;
  const Vec2 normal = of_best.normal(first.edge) * (first.is_of_a ? -1 : 1);
  std::optional<double> violation;  // Seldom needed.
  bool is_grazing = false;
  for_each_axis(of_a, of_b, [&](const EdgeTests& tests, const Axis& axis) {
    if (axis.separation < -grazing.slack) return;
    const double cosine = dot(tests.normal(axis.edge), normal) * (axis.is_of_a ? -1 : 1);
    if (cosine > kParallel) return;
    is_grazing = is_grazing || (is_near && cosine < kAcross);
    if (!looks_ahead) return;
    if (!violation) violation = of_best.violation(first.edge, grazing.lookahead);
    if (*violation <= 0) return;
    // By a clear margin, or the rounded side of a many-sided shape would flicker between edges.
    if (const double other = tests.violation(axis.edge, grazing.lookahead);
        other < *violation / 4) {
      best = axis;
      violation = other;
    }
  });
  best.is_grazing = is_grazing;
  return best;
}

}  // namespace carom
