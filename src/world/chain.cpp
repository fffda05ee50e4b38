#include <carom/world.hpp>

#include <algorithm>

#include "base/numbers.hpp"
#include "base/trigonometry.hpp"
#include "state/link_geometry.hpp"
#include "world/area.hpp"
#include "world/blueprint.hpp"
#include "world/data.hpp"
#include "world/footprint.hpp"

namespace carom {
namespace {

constexpr double kRadiiPerLink = 8;
// A length that is short of the distance by no more than this share is that distance, rounded.
constexpr double kLengthRounding = 1e-12;
constexpr int kHalvings = 64;

/// The angle at each node of an arc of `count` equal links whose ends are `gap` links apart. It
/// solves sin(count·turn/2) = gap·sin(turn/2).
double turn_for(double count, double gap) {
  double low = 0;
  double high = 2 * std::numbers::pi / count;  // A closed loop.
  for (int halving = 0; halving < kHalvings; ++halving) {
    const double turn = (low + high) / 2;
    (unit(count * turn / 2).y > gap * unit(turn / 2).y ? low : high) = turn;
  }
  return low;
}

/// Straight unless there is length to spare, which then bulges toward `down`.
void lay_nodes(Vec2 start, Vec2 span, double total, Vec2 down,
               std::vector<Blueprint::Node>& nodes) {
  const auto count = static_cast<double>(nodes.size() - 1);
  const double distance = length(span);
  const Vec2 along = distance > 0 ? span / distance : perpendicular(down) / length(down);
  const bool sags = total > distance * (1 + kLengthRounding);
  const double side = cross(along, down) < 0 ? -1 : 1;
  const double turn = sags ? side * turn_for(count, count * distance / total) : 0;

  nodes.front().position = start;
  for (std::size_t index = 1; index < nodes.size(); ++index) {
    const auto place = static_cast<double>(index);
    const Vec2 heading = rotated(along, unit(turn * ((count + 1) / 2 - place)));
    nodes[index].position = sags ? nodes[index - 1].position + heading * (total / count)
                                 : start + span * (place / count);
  }
  nodes.back().position = start + span;
}

/// Hangs an end on its body, or else pins it if asked to.
void fasten(const State& state, const LinkEnd& end, bool pinned, Blueprint::Node& last,
            Blueprint& plan) {
  last.pinned = pinned;
  const auto row = state.bodies.find(end.body);
  if (!row) return;
  last.host = end;
  const Vec2 center = last.position - position_of(state, end) + state.bodies.motion[*row].position;
  const Footprint host{center, state.bodies.matter[*row].radius, shape_of(state.bodies, *row)};
  const double reach = std::max(plan.node.radius, plan.link.link.thickness / 2);
  for (Blueprint::Node& node : plan.nodes) {
    if (&node != &last && overlaps(host, disc_figure(node.position, reach))) node.buried = true;
  }
}

}  // namespace

Parts World::add_chain(const ChainDef& def) {
  State& state = data_->state;
  const WorldDef& world = state.settings;
  check_end(state, "from", def.from);
  check_end(state, "to", def.to);
  if (def.pinned > PinnedEnds::kNone) {
    refuse("pinned", "must be both, from, to or none", static_cast<double>(def.pinned));
  }
  const Vec2 start = position_of(state, def.from);
  const Vec2 span = position_of(state, def.to) + shift_between(state, def.from, def.to) - start;
  const double distance = length(span);
  if (!def.length && distance == 0) {
    throw Error("length", "must be given, since the two ends are in the same place");
  }
  const double total = def.length.value_or(distance);
  check_length("length", total);
  // One link cannot bend, nor join a body to itself.
  const bool is_loop = def.from.body && def.from.body == def.to.body;
  check_count("count", def.count, is_loop || total > distance * (1 + kLengthRounding) ? 2 : 1);
  const std::size_t hosts = (def.from.body ? 1 : 0) + (def.to.body ? 1 : 0);
  check_room("count", state.bodies, def.count + 1 - hosts);
  check_room("count", state.links, def.count);

  const double each = total / static_cast<double>(def.count);
  check_length("length", each);
  Blueprint plan = strands_of(def, each / kRadiiPerLink, world);
  if (plan.link.link.type == LinkType::kRod && total < distance * (1 - kLengthRounding)) {
    refuse("length", "must be at least " + to_text(distance) + " to reach", total);
  }

  plan.nodes.resize(def.count + 1);
  lay_nodes(start, span, total, world.gravity == Vec2{} ? Vec2{0, 1} : world.gravity, plan.nodes);
  const auto pins = [&](PinnedEnds end) {
    return def.pinned == end || def.pinned == PinnedEnds::kBoth;
  };
  fasten(state, def.from, pins(PinnedEnds::kFrom), plan.nodes.front(), plan);
  fasten(state, def.to, pins(PinnedEnds::kTo), plan.nodes.back(), plan);
  for (std::size_t index = 0; index < def.count; ++index) {
    plan.joints.push_back({index, index + 1, each});
  }

  const bool starts_inside = is_inside(world, start);
  const bool ends_inside = is_inside(world, start + span);
  return assemble(state, data_->names, plan,
                  !starts_inside ? "from"
                  : !ends_inside ? "to"
                                 : "length");
}

}  // namespace carom
