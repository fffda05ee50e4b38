// What cloths, chains and blobs have in common: a plan that is checked whole, and then built.
#pragma once

#include <carom/builders.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/links.hpp"
#include "world/names.hpp"
#include "world/springs.hpp"

namespace carom {

struct Blueprint {
  struct Node {
    Vec2 position;
    bool pinned = false;
    bool buried = false;  // Inside a body that the assembly hangs on, so it must not collide.
    LinkEnd host{};       // If this has a body, it stands in for the node.
  };

  struct Joint {
    std::size_t from = 0;
    std::size_t to = 0;
    double length = 0;
    bool is_brace = false;
  };

  BodyDef node;  // What the nodes share, and below, what the two kinds of joint do.
  NewLink link;
  NewLink brace;
  std::optional<Color> pin_color;
  std::string name;
  bool self_collides = false;
  std::vector<Node> nodes;
  std::vector<Joint> joints;
};

/// A blueprint with no nodes yet, from the fields that all builders have.
template <typename Def>
Blueprint blueprint_of(const Def& def, BodyDef node, const WorldDef& world) {
  check_name(def.name);
  node.velocity = def.velocity;
  node.restitution = def.restitution;
  node.friction = def.friction;
  node.color = def.color;
  node.rotates = false;  // Or they would be rollers, and friction would not grip.
  node.group = def.group;
  node.ignores = def.ignores;
  check_body(node, solid_of(node), world);

  Blueprint plan;
  plan.node = node;
  plan.link = link_like(def, LinkType::kRod, world);
  plan.link.link.solid = node.collides;
  plan.link.link.collides = false;
  plan.name = def.name;
  return plan;
}

/// One over the reduced mass of two free nodes.
inline double inverse_mass(const Blueprint& plan, const WorldDef& world) {
  return 2 / matter_of(plan.node, solid_of(plan.node), world).mass;
}

/// Likewise for a cloth or a chain, whose links are springs if it says anything about springs.
template <typename Def>
Blueprint strands_of(const Def& def, double default_radius, const WorldDef& world) {
  Blueprint plan = blueprint_of(def,
                                {.radius = def.radius.value_or(default_radius),
                                 .mass = def.mass,
                                 .density = def.density,
                                 .collides = def.solid},
                                world);
  plan.pin_color = def.pin_color;
  plan.self_collides = def.self_collides;
  if (def.stiffness || def.frequency || def.damping || def.damping_ratio) {
    plan.link.link.type = LinkType::kSpring;
    tune(plan.link.link, springiness_of(def), inverse_mass(plan, world));
  }
  return plan;
}

/// Throws, blaming `field`, if a node is outside the bounds, and also if a name is taken.
Parts assemble(State& state, Names& names, const Blueprint& plan, std::string_view field);

}  // namespace carom
