#include <carom/error.hpp>
#include <carom/limits.hpp>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/trigonometry.hpp"
#include "base/vec2.hpp"
#include "collide/extent.hpp"
#include "outline/boundary.hpp"
#include "outline/path.hpp"
#include "world/check.hpp"

namespace carom {
namespace {

// How far a line may stray from its curve, as a share of the subpath's size. A circle gets 36
// sides, and loses half a percent of its area.
constexpr double kFlatness = 1.0 / 500;
// Editors round their numbers, so relative commands end near their start and not at it. A gap is
// taken for that if it is within these shares of the subpath's width, and of the sides next to it.
constexpr double kClosingGap = 1e-4;
constexpr double kClosingShare = 0.01;
// A subpath counts as no thinner than this share of its length, which bounds its points.
constexpr double kThinnest = 1e-3;

/// A segment as a function of a parameter from 0 to 1.
class Course {
 public:
  Course(Vec2 from, const PathSegment& segment) : from_(from), to_(segment.to) {
    if (const auto* cubic = std::get_if<PathCubic>(&segment.curve)) {
      cubic_ = cubic;
    } else if (const auto* arc = std::get_if<PathArc>(&segment.curve)) {
      fit(*arc);
    }
  }

  [[nodiscard]] Vec2 at(double t) const {
    if (cubic_ != nullptr) {
      const double s = 1 - t;
      return from_ + (cubic_->first - from_) * (3 * s * s * t) +
             (cubic_->second - from_) * (3 * s * t * t) + (to_ - from_) * (t * t * t);
    }
    const Vec2 turn = unit(half_sweep_ * (2 * t - 1));
    return (from_ + to_) / 2 + along_ * turn.y + bulge_ * (turn.x - unit(half_sweep_).x);
  }

  /// How many equal steps keep lines within `tolerance`. A chord strays by at most an eighth of the
  /// second derivative, times the square of its step.
  [[nodiscard]] double steps_for(double tolerance) const {
    double bend = square(2 * half_sweep_) * radius_;
    if (cubic_ != nullptr &&
        std::max(off_chord(cubic_->first), off_chord(cubic_->second)) > tolerance) {
      bend = 6 * std::max(length(from_ - cubic_->first * 2 + cubic_->second),
                          length(cubic_->first - cubic_->second * 2 + to_));
    }
    return std::max(1.0, std::ceil(std::sqrt(bend / (8 * tolerance))));
  }

 private:
  /// Works in the frame in which the ellipse is the unit circle. As in SVG, an ellipse with no
  /// width is a line, and one that is too small to reach is scaled up.
  void fit(const PathArc& arc) {
    if (std::min(arc.radii.x, arc.radii.y) < limits::kMinLength) return;
    const Vec2 tilt = unit(arc.tilt);
    const Vec2 upright = rotated((to_ - from_) / 2, {tilt.x, -tilt.y});
    const Vec2 half_chord{upright.x / arc.radii.x, upright.y / arc.radii.y};
    const double reach = length(half_chord);
    if (reach == 0) return;

    const Vec2 radii = arc.radii * std::max(1.0, reach);
    const double sine = std::min(1.0, reach);
    const double cosine = std::sqrt((1 - sine) * (1 + sine));
    const auto in_path = [&](Vec2 v) { return rotated({v.x * radii.x, v.y * radii.y}, tilt); };
    half_sweep_ = angle_of({arc.is_large ? -cosine : cosine, sine});
    along_ = in_path(half_chord / reach);
    bulge_ = in_path(perpendicular(half_chord) / (arc.is_positive ? -reach : reach));
    radius_ = std::max(radii.x, radii.y);
  }

  [[nodiscard]] double off_chord(Vec2 point) const {
    const Vec2 chord = to_ - from_;
    const double squared = length_squared(chord);
    const double share =
        squared > 0 ? std::clamp(dot(point - from_, chord) / squared, 0.0, 1.0) : 0;
    return length(point - from_ - chord * share);
  }

  Vec2 from_;
  Vec2 to_;
  const PathCubic* cubic_ = nullptr;
  // Of an arc. A line is one that sweeps no angle.
  double half_sweep_ = 0;
  Vec2 along_;  // The ellipse's radius that is parallel to the chord.
  Vec2 bulge_;  // The one to the middle of the arc.
  double radius_ = 0;
};

/// The geometric mean of its width and height, roughly.
double size_of(const Subpath& subpath) {
  constexpr int kSamples = 4;  // Enough to span a whole ellipse.
  Extent extent = Extent::around(subpath.start, 0);
  Vec2 from = subpath.start;
  for (const PathSegment& segment : subpath.segments) {
    const Course course(from, segment);
    for (int sample = 1; sample < kSamples; ++sample) {
      extent.include(Extent::around(course.at(static_cast<double>(sample) / kSamples), 0));
    }
    from = segment.to;
    extent.include(Extent::around(from, 0));
  }
  const Vec2 sides = extent.high - extent.low;
  return std::max(
      {std::sqrt(sides.x * sides.y), kThinnest * largest_component(sides), limits::kMinLength});
}

/// `corners` counts those of the whole path.
Ring ring_of(const Subpath& subpath, double& corners) {
  const double size = size_of(subpath);
  Ring ring{subpath.start};
  for (const PathSegment& segment : subpath.segments) {
    const Course course(ring.back(), segment);
    const double steps = course.steps_for(kFlatness * size);
    corners += steps;
    if (corners > limits::kMaxCorners) {
      throw Error("path", "must have at most " + std::to_string(limits::kMaxCorners) +
                              " corners, with its curves as lines");
    }
    for (int step = 1; step < steps; ++step) ring.push_back(course.at(step / steps));
    ring.push_back(segment.to);
  }
  const double gap = length(ring.back() - ring[0]);
  const double shorter_side =
      std::min(length(ring[1] - ring[0]), length(ring.back() - ring[ring.size() - 2]));
  const double width = std::abs(signed_area(ring)) / size;
  if (gap <= kClosingGap * width && gap <= kClosingShare * shorter_side) ring.pop_back();
  for (const Vec2 point : ring) check_magnitude("path", point);
  return ring;
}

}  // namespace

std::vector<Ring> flatten(const std::vector<Subpath>& path) {
  std::vector<Ring> rings;
  rings.reserve(path.size());
  double corners = 0;
  for (const Subpath& subpath : path) rings.push_back(ring_of(subpath, corners));
  return rings;
}

}  // namespace carom
