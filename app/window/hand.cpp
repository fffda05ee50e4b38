#include "window/hand.hpp"

#include "base/vec2.hpp"
#include "draw/roles.hpp"

#include <algorithm>
#include <utility>

namespace carom::app {
namespace {

/// The nearest place at which walled bounds hold all of a disc.
Vec2 within_bounds(const World& world, Vec2 place, double radius) {
  const WorldDef settings = world.settings();
  if (settings.bounds.type != BoundsType::kWalls) return place;
  const auto within = [radius](double at, double end) {
    const double margin = std::min(radius, end / 2);
    return std::clamp(at, margin, end - margin);
  };
  return {within(place.x, settings.size.x), within(place.y, settings.size.y)};
}

/// From the body to a place, by the short way if the bounds wrap.
Vec2 way_to(const World& world, BodyId body, Vec2 place) {
  const Vec2 way = place - world.position(body);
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
Change pinning(BodyId body, Vec2 place) {
  const auto pin = [place](World& world, BodyId& pinned) {
    world.set_fixed(pinned, true);
    world.set_position(pinned, place);
  };
  return {pin, body};
}

}  // namespace

BodyId body_at(const World& world, Vec2 place, double reach) {
  BodyId nearest;
  for (const BodyId body : world.bodies()) {
    const double gap = std::max(0.0, length(way_to(world, body, place)) - world.radius(body));
    if (gap > reach) continue;
    nearest = body;
    reach = gap;
  }
  return nearest;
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

BodyId add_disc(Timeline& timeline, Vec2 place, double smallest) {
  const World& world = timeline.world();
  std::vector<BodyId> free = world.bodies();
  std::erase_if(free, [&](BodyId body) { return !draw::is_free(world, body); });
  double radius = 1.5 * smallest;
  std::optional<double> mass;
  if (!free.empty()) {
    const auto typical = free.begin() + std::ssize(free) / 2;
    std::ranges::nth_element(free, typical, {}, [&](BodyId body) { return world.radius(body); });
    radius = std::max(smallest, world.radius(*typical));
    mass = world.mass(*typical) * square(radius / world.radius(*typical));
  }
  const Vec2 position = within_bounds(world, place, radius);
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
    timeline.change(pinning(body, world.position(body)));
  }
}

void remove_body(Timeline& timeline, BodyId body) {
  timeline.change({[](World& world, BodyId& removed) { world.remove(removed); }, body});
}

void Hand::take_body(Timeline& timeline, BodyId body, Vec2 offset, bool running) {
  const World& world = timeline.world();
  body_ = body;
  offset_ = offset;
  goal_ = pointer_ = world.position(body) + offset;
  if (!running || world.driven(body)) {
    grip_ = Grip::kPlace;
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
  if (grip == Grip::kPull) {
    timeline.edit({[body = body_](World& w) { w.release(body); }, Edit::Role::kEndsDrag});
  } else if (grip == Grip::kDrive) {
    timeline.edit({[body = body_](World& w) { w.set_fixed(body, true); }, Edit::Role::kEndsDrag});
    const World& world = timeline.world();
    if (world.contains(body_)) {
      timeline.setup().add(pinning(body_, world.position(body_)), world.steps());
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
    const Vec2 velocity = way_to(world, body, to - offset_) * world.settings().rate;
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
    const Vec2 place = within_bounds(world, to - offset_, world.radius(body));
    timeline.change({[=](World& w, BodyId& b) { w.set_position(b, place); }, body});
  }
}

}  // namespace carom::app
