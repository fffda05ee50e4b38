#include "draw/joints.hpp"

#include "base/trigonometry.hpp"
#include "base/vec2.hpp"
#include "draw/copies.hpp"
#include "draw/marks.hpp"
#include "draw/outlines.hpp"
#include "draw/palette.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

namespace carom::draw {
namespace {

// In points.
constexpr double kSmallestJointMark = 2.5;
constexpr double kLargestJointMark = 6;

// In radii of a joint's mark.
constexpr double kMarkLine = 0.3;
constexpr double kMotorRadius = 2;
constexpr double kBlockHalfLength = 1.8;  // So that it shows behind a hinge.
constexpr double kOpenRail = 6;  // Beyond the block, where no limits say how long a rail is.
constexpr double kShortestStrut = 5;

constexpr int kZigzags = 6;
constexpr int kTeeth = 8;

/// -1 or 1, or 0 for a motor that holds its joint still.
double way_of(const World& world, JointId joint, const Motor& motor) {
  const auto sign = [](double value) { return value == 0 ? 0 : std::copysign(1.0, value); };
  if (!motor.target) return sign(motor.speed.value_or(0));
  const bool slides = world.type(joint) == JointType::kSlider;
  const double left = *motor.target - (slides ? world.offset(joint) : world.angle(joint));
  // A servo that has arrived would flicker between the two ways.
  const double near = 0.01 * (slides ? world.radius(world.ends(joint).to.body) : 1);
  return std::abs(left) > near ? sign(left) : 0;
}

Segment rail_of(const Segment& places, Vec2 axis, std::optional<Range> limits, double radius) {
  const double offset = dot(places.to - places.from, axis);
  const Range travel = limits.value_or(Range{std::min(offset, 0.0), std::max(offset, 0.0)});
  // A stop stands where the block's end comes to rest against it.
  const double beyond = (limits ? kBlockHalfLength + kMarkLine : kOpenRail) * radius;
  return {places.from + axis * (travel.low - beyond), places.from + axis * (travel.high + beyond)};
}

/// One joint, or a copy of it across a wrapping edge.
class JointMark {
 public:
  JointMark(const World& world, const BodyPicture& bodies, Frame& frame, JointId joint,
            double blend)
      : world_(world),
        bodies_(bodies),
        frame_(frame),
        joint_(joint),
        ends_(world.ends(joint)),
        places_(world.segment(joint, blend)),
        axis_(world.axis(joint, blend)),
        color_(world.color(joint).value_or(ink_color(frame.background))),
        radius_(mark_radius(world, joint, frame.viewport)) {}

  /// Draws one `part` of it, and of each copy. A joint of no colour is left out.
  void add(const WorldDef& settings, void (JointMark::*part)() const) const {
    if (color_.alpha == 0) return;
    (this->*part)();
    const double reach =
        length(places_.to - places_.from) + kOpenRail * radius_ +
        std::max(length(way_to_center(ends_.from)), length(way_to_center(ends_.to)));
    for_each_copy(settings, places_.to, reach, [&](Vec2 shift) {
      JointMark copy = *this;
      copy.places_ = {places_.from + shift, places_.to + shift};
      (copy.*part)();
    });
  }

  void add_arms() const {
    const JointType type = world_.type(joint_);
    if (type == JointType::kGear) return;
    add_arm(ends_.to, places_.to);
    // A rail or a strut leads to the body that it belongs to.
    if (type == JointType::kHinge || type == JointType::kWeld) add_arm(ends_.from, places_.from);
  }

  void add_mark() const {
    switch (world_.type(joint_)) {
      case JointType::kHinge:
        return add_hinge();
      case JointType::kSlider:
        return add_slider();
      case JointType::kWeld:
        return add_weld();
      case JointType::kWheel:
        return add_wheel();
      case JointType::kGear:
        return add_gears();
    }
  }

 private:
  [[nodiscard]] double line_width() const { return kMarkLine * radius_; }
  /// As a link's pin is, whatever holds a body to the ground is red.
  [[nodiscard]] Color core_color() const { return ends_.from.body ? color_ : kPinRed; }

  /// From the joint's place on a body. Unlike a difference of places, it never wraps.
  [[nodiscard]] Vec2 way_to_center(const LinkEnd& end) const {
    if (!end.body) return {};
    return rotated(local_center(world_, end.body) - end.at, turn_by(bodies_.angle(end.body)));
  }

  void add_lines(std::vector<std::vector<Vec2>> lines) const {
    add_cased(frame_, std::move(lines), line_width(), color_);
  }

  void add_arm(const LinkEnd& end, Vec2 place) const {
    if (!end.body) return;
    const Extent extent = extent_of(world_, end.body, 0);
    const Vec2 nearest{std::clamp(end.at.x, extent.low.x, extent.high.x),
                       std::clamp(end.at.y, extent.low.y, extent.high.y)};
    const Vec2 way = way_to_center(end);
    const double gap = std::max(length(end.at - nearest), length(way) - world_.radius(end.body));
    if (gap <= radius_) return;
    frame_.add(Stroke{place, place + way, 1.5 * line_width(),
                      world_.color(joint_).value_or(wall_color(frame_.background))});
  }

  /// Shows where a joint belongs, while a body that was put elsewhere has it apart.
  void add_tether() const {
    if (length(places_.to - places_.from) < radius_) return;
    add_dashes(frame_, {{places_.from, places_.to}, line_width(), core_color()}, radius_);
    frame_.add(spot(places_.from, 0.35 * radius_, core_color()));
  }

  void add_ring() const {
    frame_.add(spot(places_.to, radius_ + line_width(), casing_color(frame_.background)));
    frame_.add(Ring{places_.to, radius_, line_width(), color_});
  }

  void add_block(const Station& middle, double half_length, double half_width) const {
    const double along = half_length * radius_;
    const double aside = half_width * radius_;
    const Contour corners{middle.ahead(-along, -aside), middle.ahead(along, -aside),
                          middle.ahead(along, aside), middle.ahead(-along, aside)};
    frame_.add(Polygon{corners, color_});
    add_lines({closed(corners)});
    frame_.add(Polygon{corners, core_color()});
  }

  void add_hinge() const {
    add_tether();
    add_ring();
    frame_.add(spot(places_.to, 0.45 * radius_, core_color()));
    add_turning_motor();
  }

  void add_weld() const {
    add_tether();
    add_block({places_.to, turn_by(bodies_.angle(ends_.to.body))}, 0.75, 0.75);
  }

  void add_slider() const {
    const std::optional<Range> limits = world_.limits(joint_);
    const Segment rail = rail_of(places_, axis_, limits, radius_);
    std::vector<std::vector<Vec2>> lines{{rail.from, rail.to}};
    if (limits) {
      for (const Vec2 end : {rail.from, rail.to}) {
        const Station stop{end, axis_};
        lines.push_back({stop.ahead(0, -radius_), stop.ahead(0, radius_)});
      }
    }
    add_lines(std::move(lines));

    const Station block{places_.to, axis_};
    add_block(block, kBlockHalfLength, 0.6);
    add_motor({block.ahead(-1.5 * radius_, -kMotorRadius * radius_),
               block.ahead(1.5 * radius_, -kMotorRadius * radius_)});
  }

  /// The strut stands on the hub, and reaches toward the body that the wheel carries.
  void add_wheel() const {
    const Station start{places_.from, axis_};
    const double reach = dot(way_to_center(ends_.from), axis_);
    const double side = reach > radius_ ? 1 : -1;
    const double top = side * std::max(side * reach, kShortestStrut * radius_);
    const double foot = dot(places_.to - places_.from, axis_) + side * radius_;
    std::vector<Vec2> zigzag{start.ahead(foot)};
    for (int bend = 1; bend <= kZigzags; ++bend) {
      zigzag.push_back(start.ahead(std::lerp(foot, top, bend / (kZigzags + 1.0)),
                                   (bend % 2 == 0 ? -0.7 : 0.7) * radius_));
    }
    zigzag.push_back(start.ahead(top));
    add_lines({zigzag});
    add_ring();
    add_turning_motor();
  }

  void add_gears() const {
    constexpr int kCorners = 4 * kTeeth;
    add_dashes(frame_, {{places_.from, places_.to}, line_width(), color_}, 1.6 * radius_);
    for (const auto& [body, center] :
         {std::pair(ends_.from.body, places_.from), std::pair(ends_.to.body, places_.to)}) {
      Contour teeth;
      for (int corner = 0; corner < kCorners; ++corner) {
        const Vec2 outward = turn_by(bodies_.angle(body) + kFullTurn * corner / kCorners);
        teeth.push_back(center + outward * ((corner % 4 < 2 ? 2 : 1.5) * radius_));
      }
      add_lines({closed(std::move(teeth))});
    }
  }

  void add_turning_motor() const {
    if (!world_.motor(joint_)) return;
    // It keeps clear of the teeth of gears, and of a wheel's strut, by lying below the hub.
    constexpr Range kBelow{0.1 * std::numbers::pi, 0.9 * std::numbers::pi};
    add_motor(points_of({places_.to, 1.4 * kMotorRadius * radius_, frame_.viewport.as_seen(kBelow)},
                        frame_.viewport.flatness()));
  }

  /// An arrow along a line that runs the positive way. One that holds still has no head.
  void add_motor(std::vector<Vec2> shaft) const {
    const std::optional<Motor> motor = world_.motor(joint_);
    if (!motor) return;
    const double way = way_of(world_, joint_, *motor);
    if (way < 0) std::ranges::reverse(shaft);
    const Vec2 last = shaft.back() - shaft[shaft.size() - 2];
    std::vector<std::vector<Vec2>> lines{shaft};
    if (way != 0) lines.push_back(chevron({shaft.back(), last / length(last)}, 0.6 * radius_));
    add_cased(frame_, std::move(lines), line_width(), drive_color(frame_.background));
  }

  const World& world_;
  const BodyPicture& bodies_;
  Frame& frame_;
  JointId joint_;
  LinkEnds ends_;
  Segment places_;
  Vec2 axis_;
  Color color_;
  double radius_;
};

}  // namespace

double mark_radius(const World& world, JointId joint, const Viewport& viewport) {
  const auto [from, to] = world.ends(joint);
  double room = thickness_of(world, to.body);
  if (from.body) room = std::min(room, thickness_of(world, from.body));
  return std::clamp(0.6 * room, viewport.points(kSmallestJointMark),
                    viewport.points(kLargestJointMark));
}

Segment line_of(const World& world, JointId joint, const Viewport& viewport) {
  const Segment places = world.segment(joint);
  if (world.type(joint) != JointType::kSlider) return places;
  return rail_of(places, world.axis(joint), world.limits(joint),
                 mark_radius(world, joint, viewport));
}

std::vector<JointId> joints_in_drawing_order(const World& world) {
  std::vector<JointId> joints = world.joints();
  const auto layer_of = [&](JointId joint) {
    const JointType type = world.type(joint);
    if (type == JointType::kGear) return 0;
    return type == JointType::kSlider ? 1 : 2;
  };
  std::ranges::sort(joints, {},
                    [&](JointId joint) { return std::pair(layer_of(joint), world.number(joint)); });
  return joints;
}

JointPicture::JointPicture(const World& world, const BodyPicture& bodies, Frame& frame,
                           double blend)
    : world_(world),
      bodies_(bodies),
      frame_(frame),
      blend_(blend),
      settings_(world.settings()),
      ids_(joints_in_drawing_order(world)) {}

void JointPicture::add_arms() {
  for (const JointId joint : ids_) {
    JointMark(world_, bodies_, frame_, joint, blend_).add(settings_, &JointMark::add_arms);
  }
}

void JointPicture::add_marks() {
  for (const JointId joint : ids_) {
    JointMark(world_, bodies_, frame_, joint, blend_).add(settings_, &JointMark::add_mark);
  }
}

void JointPicture::add_selection(JointId joint) {
  const Viewport& viewport = frame_.viewport;
  const Segment places = world_.segment(joint, blend_);
  const auto add_ring = [&](Vec2 center) {
    const double radius = mark_radius(world_, joint, viewport) + viewport.points(5);
    frame_.add(Ring{center, radius, viewport.points(4), casing_color(frame_.background)});
    frame_.add(Ring{center, radius, viewport.points(2), kSky});
  };
  add_ring(places.to);
  if (world_.type(joint) == JointType::kGear) add_ring(places.from);
}

}  // namespace carom::draw
