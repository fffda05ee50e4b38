#include "window/hand.hpp"

#include "base/trigonometry.hpp"
#include "base/vec2.hpp"
#include "draw/joints.hpp"
#include "draw/outlines.hpp"
#include "draw/roles.hpp"
#include "world/figure.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace carom::app {
namespace {

/// The nearest position at which walled bounds hold all of a body, whose extent is about that.
Vec2 within_bounds(const World& world, Vec2 place, const draw::Extent& extent) {
  const WorldDef settings = world.settings();
  if (settings.bounds.type != BoundsType::kWalls) return place;
  const auto within = [](double at, double least, double most) {
    return least < most ? std::clamp(at, least, most) : (least + most) / 2;
  };
  const Vec2 most = settings.size - extent.high;
  return {within(place.x, -extent.low.x, most.x), within(place.y, -extent.low.y, most.y)};
}

/// Of the bodies among these, the one that is drawn last.
BodyId foremost(const std::vector<Target>& targets) {
  BodyId body;
  for (const Target& target : targets) {
    if (target.body) body = target.body;
  }
  return body;
}

/// That of a disc with the body's area.
double equivalent_radius(const World& world, BodyId body) {
  const std::span<const Outline> outlines = world.outlines(body);
  return outlines.empty() ? world.radius(body)
                          : std::sqrt(draw::area_of(outlines) / std::numbers::pi);
}

/// By the short way, if the bounds wrap.
Vec2 way_between(const World& world, Vec2 from, Vec2 to) {
  const Vec2 way = to - from;
  const WorldDef settings = world.settings();
  if (settings.bounds.type != BoundsType::kWrap) return way;
  return {std::remainder(way.x, settings.size.x), std::remainder(way.y, settings.size.y)};
}

void move_anchor(World& world, Vec2 from, Vec2 to) {
  const auto moved = [&](const LinkEnd& end) { return end == LinkEnd(from) ? LinkEnd(to) : end; };
  for (const LinkId link : world.links()) {
    const LinkEnds ends = world.ends(link);
    if (ends.from != LinkEnd(from) && ends.to != LinkEnd(from)) continue;
    world.set_ends(link, moved(ends.from), moved(ends.to));
  }
}

/// At the start the body may be elsewhere, so the place is part of the change.
Change pinning(const World& now, BodyId body) {
  const auto pin = [place = now.position(body), angle = now.angle(body)](World& world,
                                                                         BodyId& pinned) {
    world.set_fixed(pinned, true);
    world.set_angle(pinned, angle);
    world.set_position(pinned, place);
  };
  return {pin, body};
}

}  // namespace

BodyId body_at(const World& world, Vec2 place, double reach) {
  const BodyId under = foremost(world.query_point(place));
  if (under || reach == 0) return under;
  // The smallest disc about the place that meets a body, to well under a pixel.
  constexpr int kHalvings = 6;
  const auto within = [&](double radius) {
    return foremost(world.query_shape({.position = place, .radius = radius}));
  };
  BodyId nearest = within(reach);
  Range gap{0, reach};
  for (int halving = 0; nearest && halving < kHalvings; ++halving) {
    const double trial = (gap.low + gap.high) / 2;
    const BodyId nearer = within(trial);
    (nearer ? gap.high : gap.low) = trial;
    if (nearer) nearest = nearer;
  }
  return nearest;
}

JointId joint_at(const World& world, Vec2 place, const draw::Viewport& viewport) {
  JointId front;
  for (const JointId joint : draw::joints_in_drawing_order(world)) {
    const bool is_gear = world.type(joint) == JointType::kGear;
    const double ring = draw::mark_radius(world, joint, viewport);
    // Teeth and a slider's block reach out from behind a hinge.
    const double reach = (is_gear || world.type(joint) == JointType::kSlider ? 2.3 : 1.3) * ring;
    const auto is_near = [&](Vec2 at) { return length(way_between(world, at, place)) <= reach; };
    const Segment places = world.segment(joint);
    if (is_near(places.to) || (is_gear && is_near(places.from))) front = joint;
  }
  return front;
}

std::optional<Vec2> anchor_at(const World& world, Vec2 place, double reach) {
  for (const LinkId link : world.query_links(place, reach)) {
    const LinkEnds ends = world.ends(link);
    for (const LinkEnd& end : {ends.from, ends.to}) {
      if (!end.body && length(end.at - place) <= reach) return end.at;
    }
  }
  return std::nullopt;
}

void cut_links(Timeline& timeline, Vec2 from, Vec2 to, double reach) {
  for (const LinkId link : timeline.world().query_links(from, to, reach)) {
    timeline.change({[link](World& world, BodyId&) { world.remove(link); }});
  }
}

void cut_joints(Timeline& timeline, Vec2 from, Vec2 to, const draw::Viewport& viewport) {
  const World& world = timeline.world();
  for (const JointId joint : world.joints()) {
    const Segment line = draw::line_of(world, joint, viewport);
    const Vec2 middle = (line.from + line.to) / 2;
    const Vec2 start = middle + way_between(world, middle, from);
    const Figure mark{line.from, line.to, draw::mark_radius(world, joint, viewport)};
    if (meet(mark, Figure{start, start + (to - from)})) cut_joint(timeline, joint);
  }
}

void cut_joint(Timeline& timeline, JointId joint) {
  timeline.change({[joint](World& world, BodyId&) { world.remove(joint); }});
}

BodyId add_disc(Timeline& timeline, Vec2 place, double smallest) {
  const World& world = timeline.world();
  std::vector<BodyId> free = world.bodies();
  std::erase_if(free, [&](BodyId body) { return !draw::is_free(world, body); });
  double radius = 1.5 * smallest;
  std::optional<double> mass;
  if (!free.empty()) {
    const auto typical = free.begin() + std::ssize(free) / 2;
    std::ranges::nth_element(free, typical, {}, [&](BodyId body) { return world.radius(body); });
    const double like = equivalent_radius(world, *typical);
    radius = std::max(smallest, like);
    mass = world.mass(*typical) * square(radius / like);
  }
  const Vec2 position = within_bounds(world, place, {{-radius, -radius}, {radius, radius}});
  const bool refused =
      timeline
          .change({[=](World& edited, BodyId& added) {
            added = edited.add_disc({.position = position, .radius = radius, .mass = mass});
          }})
          .has_value();
  return refused ? BodyId{} : world.bodies().back();
}

void toggle_pin(Timeline& timeline, BodyId body) {
  const World& world = timeline.world();
  if (world.fixed(body)) {
    timeline.change({[](World& w, BodyId& pin) { w.set_fixed(pin, false); }, body});
  } else {
    timeline.change(pinning(world, body));
  }
}

void remove_body(Timeline& timeline, BodyId body) {
  timeline.change({[](World& world, BodyId& removed) { world.remove(removed); }, body});
}

Press::Press(const World& world, BodyId body, Vec2 place)
    : offset_(place - world.position(body)), angle_(world.angle(body)) {
  // A disc with no joint is held by its centre, and stays under the pointer however it turns.
  if (world.outlines(body).empty() && world.joints(body).empty()) return;
  const Vec2 center = world.center(body);
  arm_ = center - world.position(body) + way_between(world, center, place);
}

Vec2 Press::offset(const World& world, BodyId body) const {
  return offset_ + (rotated(arm_, draw::turn_by(world.angle(body) - angle_)) - arm_);
}

void Hand::take_body(Timeline& timeline, BodyId body, Vec2 offset, bool running) {
  const World& world = timeline.world();
  body_ = body;
  offset_ = offset;
  goal_ = pointer_ = world.position(body) + offset;
  if (!running || world.driven(body)) {
    grip_ = Grip::kPlace;
    if (!world.driven(body)) mechanism_ = Mechanism::of(world, body, pointer_);
  } else if (world.fixed(body)) {
    grip_ = Grip::kDrive;
    timeline.edit({[body](World& w) { w.set_driven(body, true); }, Edit::Role::kBeginsDrag});
  } else {
    grip_ = Grip::kPull;
    timeline.edit({[body, at = pointer_](World& w) { w.grab(body, at); }, Edit::Role::kBeginsDrag});
  }
}

void Hand::take_anchor(Vec2 anchor) {
  grip_ = Grip::kAnchor;
  goal_ = pointer_ = anchor;
}

void Hand::let_go(Timeline& timeline) {
  const Grip grip = std::exchange(grip_, Grip::kNone);
  mechanism_.reset();
  if (grip == Grip::kPull) {
    timeline.edit({[body = body_](World& w) { w.release(body); }, Edit::Role::kEndsDrag});
  } else if (grip == Grip::kDrive) {
    timeline.edit({[body = body_](World& w) { w.set_fixed(body, true); }, Edit::Role::kEndsDrag});
    const World& world = timeline.world();
    if (world.contains(body_)) {
      timeline.setup().add(pinning(world, body_), world.steps());
    }
  }
}

void Hand::move(Timeline& timeline, double share) {
  if (!holds()) return;
  const World& world = timeline.world();
  if (grip_ != Grip::kAnchor && !world.contains(body_)) return let_go(timeline);

  const Vec2 from = pointer_;
  const Vec2 to = share == 1 ? goal_ : from + (goal_ - from) * share;
  const BodyId body = body_;
  pointer_ = to;
  if (grip_ == Grip::kDrive) {
    const Vec2 velocity =
        way_between(world, world.position(body), to - offset_) * world.settings().rate;
    timeline.edit({[=](World& w) { w.set_velocity(body, velocity); }});
  } else if (to == from) {
    return;
  } else if (grip_ == Grip::kPull) {
    timeline.edit({[=](World& w) { w.set_pointer(body, to); }});
  } else if (grip_ == Grip::kAnchor) {
    timeline.change({[=](World& w, BodyId&) { move_anchor(w, from, to); }});
  } else if (world.driven(body)) {
    // It goes on swinging, about a centre that moves with the pointer.
    const Vec2 shift = to - from;
    timeline.change({[=](World& w, BodyId& b) { w.set_position(b, w.position(b) + shift); }, body});
  } else {
    place(timeline);
  }
}

void Hand::place(Timeline& timeline) {
  const World& world = timeline.world();
  const auto target = [&](const draw::Extent& extent) {
    return within_bounds(world, pointer_ - offset_, extent);
  };
  if (!mechanism_) {
    const Vec2 at = target(draw::extent_of(world, body_, world.angle(body_)));
    timeline.change({[at](World& w, BodyId& b) { w.set_position(b, at); }, body_});
  } else if (mechanism_->is_anchored()) {
    timeline.change(mechanism_->posed_toward(pointer_));
  } else {
    timeline.change(mechanism_->carried_to(target(mechanism_->extent())));
  }
}

}  // namespace carom::app
