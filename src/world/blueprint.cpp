#include "world/blueprint.hpp"

#include <carom/error.hpp>

#include "base/numbers.hpp"
#include "state/link_geometry.hpp"
#include "world/area.hpp"
#include "world/ledger.hpp"

namespace carom {
namespace {

void check(const Blueprint& plan, const WorldDef& world, const Names& names,
           std::string_view field) {
  std::size_t made = 0;
  for (const Blueprint::Node& node : plan.nodes) {
    if (node.host.body) continue;
    check_magnitude(field, node.position);
    if (!node.pinned && !is_inside(world, node.position)) {
      throw Error(field, "puts a node outside the bounds, at " + to_text(node.position));
    }
    names.bodies.check_free(numbered(plan.name, made++));
  }
  for (std::size_t index = 0; index < plan.joints.size(); ++index) {
    names.links.check_free(numbered(plan.name, index));
    if (plan.joints[index].length > kLargest) {
      throw Error(field, "would make a link longer than " + to_text(kLargest));
    }
  }
}

BodyDef disc_for(const Blueprint& plan, const Blueprint::Node& node) {
  BodyDef disc = plan.node;
  disc.position = node.position;
  if (node.buried) disc.collides = false;
  if (node.pinned) {
    disc.fixed = true;
    disc.velocity = {};
    if (plan.pin_color) disc.color = plan.pin_color;
  }
  return disc;
}

}  // namespace

Parts assemble(State& state, Names& names, const Blueprint& plan, std::string_view field) {
  check(plan, state.settings, names, field);
  const std::uint32_t family = plan.self_collides ? 0 : ++state.families;

  const Solid solid = solid_of(plan.node);
  Parts made;
  std::vector<LinkEnd> ends;
  ends.reserve(plan.nodes.size());
  PotentialMeter meter;
  change_in_bulk(state, static_cast<double>(plan.nodes.size()), meter, [&] {
    for (const Blueprint::Node& node : plan.nodes) {
      ends.push_back(node.host);
      if (node.host.body) continue;
      const BodyId body = ends.back().body = insert_body(state, disc_for(plan, node), solid);
      state.bodies.matter[state.bodies.find(body).value()].filter.family = family;
      names.bodies.set(body, numbered(plan.name, made.bodies.size()));
      made.bodies.push_back(body);
    }
  });

  for (const Blueprint::Joint& joint : plan.joints) {
    const Blueprint::Node& from = plan.nodes[joint.from];
    const Blueprint::Node& to = plan.nodes[joint.to];
    NewLink next = joint.is_brace ? plan.brace : plan.link;
    Link& link = next.link;
    link.from = ends[joint.from];
    link.to = ends[joint.to];
    link.shift = whole_tiles(state.settings, to.position - from.position - span_of(state, link));
    link.length = joint.length;
    link.filter.family = family;
    if (from.buried || to.buried) link.solid = false;
    const LinkId id = insert_link(state, next);
    names.links.set(id, numbered(plan.name, made.links.size()));
    made.links.push_back(id);
  }
  return made;
}

}  // namespace carom
