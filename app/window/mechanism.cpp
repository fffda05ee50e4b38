#include "window/mechanism.hpp"

#include "base/vec2.hpp"
#include "draw/outlines.hpp"
#include "draw/roles.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace carom::app {
namespace {

// A pose is found by pulling on the copy, as if through a thick liquid.
constexpr int kMostPosingSteps = 60;
constexpr double kSpeedKeptInAStep = 0.6;
constexpr double kStillness = 1e-3;  // In a step, and in radii of the body.

std::vector<LinkEnds> attachments_of(const World& world, BodyId body) {
  std::vector<LinkEnds> all;
  for (const JointId joint : world.joints(body)) all.push_back(world.ends(joint));
  for (const LinkId link : world.links(body)) {
    if (world.type(link) == LinkType::kSpring) continue;
    all.push_back(world.ends(link));
    if (world.type(link) != LinkType::kRope) continue;
    for (const Vec2 pulley : world.through(link)) all.push_back({body, pulley});
  }
  return all;
}

}  // namespace

std::optional<Mechanism> Mechanism::of(const World& world, BodyId body, Vec2 pointer) {
  std::vector<BodyId> bodies{body};
  std::set<BodyId> seen{body};
  bool is_anchored = false;
  const auto follow = [&](BodyId other) {
    if (!seen.insert(other).second) return;
    if (other && draw::is_free(world, other)) {
      bodies.push_back(other);
    } else {
      is_anchored = true;
    }
  };
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t next = 0; next < bodies.size(); ++next) {
    for (const LinkEnds& ends : attachments_of(world, bodies[next])) {
      follow(ends.from.body);
      follow(ends.to.body);
    }
  }
  const auto is_jointed = [&](BodyId each) { return !world.joints(each).empty(); };
  if (std::ranges::none_of(bodies, is_jointed) || (is_anchored && world.fixed(body))) {
    return std::nullopt;
  }

  Mechanism mechanism(world, std::move(bodies), is_anchored);
  if (is_anchored) {
    for (const BodyId other : world.bodies()) {
      if (!seen.contains(other)) mechanism.world_.remove(other);
    }
    mechanism.isolate();
    mechanism.slacken();
    mechanism.world_.grab(body, pointer);
  }
  return mechanism;
}

Mechanism::Mechanism(World world, std::vector<BodyId> bodies, bool is_anchored)
    : world_(std::move(world)), bodies_(std::move(bodies)), is_anchored_(is_anchored) {}

/// Leaves nothing to push or to block it but the bounds.
void Mechanism::isolate() {
  world_.set_gravity({});
  for (const WallId wall : world_.walls()) world_.remove(wall);
  for (const ForceId force : world_.forces()) world_.remove(force);
  for (const EmitterId emitter : world_.emitters()) world_.remove(emitter);
  for (const BodyId body : world_.bodies()) {
    if (world_.driven(body)) world_.set_fixed(body, true);
    if (world_.fixed(body)) continue;
    world_.set_velocity(body, {});
    world_.set_spin(body, 0);
  }
}

/// Leaves nothing in it that drives, springs back or breaks.
void Mechanism::slacken() {
  for (const LinkId link : world_.links()) {
    if (world_.type(link) == LinkType::kSpring) {
      world_.remove(link);
    } else {
      world_.set_strength(link, std::nullopt);
      world_.set_restitution(link, 0);
    }
  }
  for (const JointId joint : world_.joints()) {
    world_.set_strength(joint, std::nullopt);
    const JointType type = world_.type(joint);
    if (type == JointType::kGear || type == JointType::kWeld) continue;
    world_.set_motor(joint, std::nullopt);
    world_.set_stiffness(joint, 0);
    world_.set_damping(joint, 0);
    world_.set_restitution(joint, 0);
  }
}

draw::Extent Mechanism::extent() const {
  draw::Extent all;
  for (const BodyId body : bodies_) {
    const Vec2 offset = world_.position(body) - world_.position(bodies_.front());
    const draw::Extent own = draw::extent_of(world_, body, world_.angle(body));
    all.hold(offset + own.low);
    all.hold(offset + own.high);
  }
  return all;
}

Change Mechanism::carried_to(Vec2 place) const {
  return as_it_stands(place - world_.position(bodies_.front()));
}

Change Mechanism::posed_toward(Vec2 pointer) {
  world_.set_pointer(bodies_.front(), pointer);
  const double rate = world_.settings().rate;
  bool moves = true;
  for (int step = 0; moves && step < kMostPosingSteps; ++step) {
    world_.step();
    moves = false;
    for (const BodyId body : bodies_) {
      const Vec2 velocity = world_.velocity(body);
      const double spin = world_.spin(body);
      moves |= length(velocity) / world_.radius(body) + std::abs(spin) > kStillness * rate;
      world_.set_velocity(body, velocity * kSpeedKeptInAStep);
      world_.set_spin(body, spin * kSpeedKeptInAStep);
    }
  }
  return as_it_stands({});
}

/// Only a scene's own bodies have joints or links, so their ids hold in every run.
Change Mechanism::as_it_stands(Vec2 shift) const {
  struct Placement {
    BodyId body;
    Vec2 position;
    double angle;
  };
  std::vector<Placement> placements;
  placements.reserve(bodies_.size());
  for (const BodyId body : bodies_) {
    placements.push_back({body, world_.position(body) + shift, world_.angle(body)});
  }
  return {[placements = std::move(placements), stops = is_anchored_](World& world, BodyId&) {
    for (const auto& [body, position, angle] : placements) {
      world.set_angle(body, angle);
      world.set_position(body, position);
      if (!stops) continue;
      world.set_velocity(body, {});
      world.set_spin(body, 0);
    }
  }};
}

}  // namespace carom::app
