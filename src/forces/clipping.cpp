#include "forces/clipping.hpp"

#include <algorithm>
#include <cmath>

#include "base/trigonometry.hpp"

namespace carom {
namespace {

/// Takes a boundary as Integrals does, and presses what is outside a box onto its sides. That
/// leaves the boundary of the part within (Sutherland and Hodgman), and needs no list of points.
class BoxClipper {
 public:
  explicit BoxClipper(const Extent& box) : box_(box) {}

  void add_edge(Vec2 from, Vec2 to) { clip({from, to}, 0); }

  void add_sector(Vec2 apex, double radius, Vec2 from, Vec2 to, double angle) {
    const Extent circle = Extent::around(apex, radius);
    if (!box_.meets(circle)) return;
    if (box_.surrounds(circle)) {
      sums_.add_sector(apex, radius, from, to, angle);
      return;
    }
    add_edge(apex, apex + from * radius);
    add_edge(apex + to * radius, apex);
    // Within one quadrant, an arc crosses a side at most once.
    for (Vec2 axis = axis_after(from);; axis = perpendicular(axis)) {
      angle -= angle_between(from, axis);
      const bool is_last = !(angle > 0);
      clip({apex + from * radius, apex + (is_last ? to : axis) * radius, apex, radius}, 0);
      if (is_last) return;
      from = axis;
    }
  }

  [[nodiscard]] const Integrals& sums() const { return sums_; }

 private:
  static constexpr int kSides = 4;

  /// A line, or an arc in the positive sense.
  struct Curve {
    Vec2 from;
    Vec2 to;
    Vec2 center{};
    double radius = 0;
  };

  static double angle_between(Vec2 from, Vec2 to) {
    return angle_of({dot(from, to), cross(from, to)});
  }

  static Vec2 axis_after(Vec2 direction) {
    if (direction.x > 0 && direction.y >= 0) return {0, 1};
    if (direction.y > 0) return {-1, 0};
    return direction.x < 0 ? Vec2{0, -1} : Vec2{1, 0};
  }

  /// The other coordinate of the point where it crosses a level.
  static double crossing(const Curve& curve, double Vec2::* across, double level) {
    const auto along = across == &Vec2::x ? &Vec2::y : &Vec2::x;
    const auto& [from, to, center, radius] = curve;
    if (radius == 0)
      return from.*along + (to - from).*along * ((level - from.*across) / (to - from).*across);
    const double half_chord =
        std::sqrt(std::max(square(radius) - square(level - center.*across), 0.0));
    return center.*along + std::copysign(half_chord, ((from + to) / 2 - center).*along);
  }

  /// To this side and the later ones.
  void clip(Curve curve, int side) {
    if (side == kSides) {
      add(curve);
      return;
    }
    const auto across = side < 2 ? &Vec2::x : &Vec2::y;
    const bool is_low = side % 2 == 0;
    const double level = (is_low ? box_.low : box_.high).*across;
    const auto is_out = [&](Vec2 at) { return is_low ? at.*across < level : at.*across > level; };
    const auto pressed = [&](Vec2 at) {
      at.*across = level;
      return at;
    };

    if (is_out(curve.from) && is_out(curve.to)) {
      curve = {pressed(curve.from), pressed(curve.to)};
    } else if (is_out(curve.from)) {
      const double along = crossing(curve, across, level);
      clip({pressed(curve.from), pressed({along, along})}, side + 1);
      curve.from = pressed({along, along});
    } else if (is_out(curve.to)) {
      const double along = crossing(curve, across, level);
      clip({pressed({along, along}), pressed(curve.to)}, side + 1);
      curve.to = pressed({along, along});
    }
    clip(curve, side + 1);
  }

  void add(const Curve& curve) {
    const auto& [from, to, center, radius] = curve;
    if (radius == 0) {
      sums_.add_edge(from, to);
      return;
    }
    const Vec2 first = (from - center) / radius;
    const Vec2 last = (to - center) / radius;
    sums_.add_edge(from, center);
    sums_.add_edge(center, to);
    sums_.add_sector(center, radius, first, last, angle_between(first, last));
  }

  Extent box_;
  Integrals sums_;
};

}  // namespace

Integrals integrals_within(const Extent& box, const Geometry& geometry, Vec2 turn) {
  BoxClipper clipper(box);
  for (const Outline& outline : geometry.outlines)
    add_outline(clipper, outline, [&](Vec2 at) { return rotated(at - geometry.center, turn); });
  return clipper.sums();
}

}  // namespace carom
