#include "joints/overlap_filter.hpp"

#include <algorithm>

#include "dynamics/contact_memory.hpp"
#include "dynamics/thresholds.hpp"
#include "joints/link_encounter.hpp"
#include "state/geometry_proximity.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNoNet = ~0U;

bool is_net(const Articulation& articulation) {
  return articulation.joints.empty() && articulation.loops() > 0;
}

}  // namespace

bool OverlapFilter::find(const Interval& interval, const Articulations& articulations) {
  if (std::none_of(articulations.all().begin(), articulations.all().end(), is_net)) return false;
  articulations_ = &articulations;
  overlaps_.restart(interval.arena);
  overlaps_by_row_.restart(interval.arena);
  note_bodies(interval);
  note_pegs(interval);
  note_links(interval);

  Exclusions& exclusions = interval.neighbours.exclusions();
  bool any = false;
  for (const Overlap& overlap : overlaps_) {
    const Articulation& net = articulations.all()[overlap.net];
    if (exclusions.passes_through(overlap.row, net.rows[0])) continue;
    if (!overlap.is_caught && !is_hemmed_in(interval, overlap)) continue;
    exclusions.let_through(overlap.row, net.rows);
    any = true;
  }
  if (!any) return false;
  interval.neighbours.drop_ignored_pairs(interval.state.bodies);
  interval.link_neighbours.find(
      {interval.state, interval.movers, interval.graph, interval.neighbours, interval.budget},
      interval.arena);
  return true;
}

std::uint32_t OverlapFilter::net_of(const Interval& interval, std::uint32_t mover) const {
  if (mover == Movers::kNone || !interval.movers.mover[mover].articulated) return kNoNet;
  const std::uint32_t place = articulations_->place_of(interval.movers.mover[mover]);
  return is_net(articulations_->all()[place]) ? place : kNoNet;
}

std::uint32_t OverlapFilter::net_of_link(const Interval& interval, std::uint32_t link) const {
  const auto& [from, to] = interval.graph[link];
  return std::min(net_of(interval, from.mover), net_of(interval, to.mover));
}

void OverlapFilter::add(const Overlap& overlap) {
  overlaps_by_row_.add(overlap.row, static_cast<std::uint32_t>(overlaps_.size()));
  overlaps_.push_back(overlap);
}

/// For a body whose centre is at `offset` from a mover. A node that is no disc is left to its
/// links.
void OverlapFilter::note(const Interval& interval, std::uint32_t row, std::uint32_t node,
                         Vec2 offset) {
  const std::uint32_t net = net_of(interval, node);
  if (net == kNoNet || interval.movers.is_shaped(node)) return;
  const Bodies& bodies = interval.state.bodies;
  const double node_radius = interval.movers.path[node].radius;
  if (const Geometry* const geometry = bodies.geometry[row].get()) {
    const Transform frame{offset, unit(bodies.motion[row].angle)};
    const Proximity near = proximity(*geometry, frame.in_frame({}), node_radius);
    const double depth = node_radius - near.gap;
    if (depth > kNear * geometry->thickness)
      add({row, net, frame.direction_in_world(near.normal) * -depth, near.gap < 0});
    return;
  }
  const std::uint32_t mover = interval.neighbours.movers_by_row()[row];
  const double radius =
      mover != Movers::kNone ? interval.movers.path[mover].radius : bodies.matter[row].radius;
  const double distance = length(offset);
  const double depth = radius + node_radius - distance;
  if (depth <= kNear * radius) return;
  add({row, net, distance > 0 ? offset * (depth / distance) : Vec2{}, distance < radius});
}

void OverlapFilter::note_bodies(const Interval& interval) {
  ContactMemory::Reader memory;
  for (const Pair& pair : interval.neighbours.body_pairs()) {
    if (net_of(interval, pair.a) == net_of(interval, pair.b)) continue;
    if (memory.recall(interval, pair).normal_force > 0) continue;
    const Vec2 offset = interval.offset_at_start(pair);
    note(interval, interval.movers.mover[pair.a].row, pair.b, offset);
    note(interval, interval.movers.mover[pair.b].row, pair.a, -offset);
  }
}

void OverlapFilter::note_pegs(const Interval& interval) {
  for (const Pair& pair : interval.neighbours.surface_pairs()) {
    const Surface& surface = interval.neighbours.surface(pair.b);
    if (const auto row = interval.state.bodies.find(surface.target.body)) {
      const Vec2 offset = surface.shape.origin - interval.arc_by_surface(pair, 0).position;
      note(interval, *row, pair.a, offset);
    }
  }
}

void OverlapFilter::note_links(const Interval& interval) {
  for (const auto& [link, row] : interval.link_neighbours.crossings()) {
    const std::uint32_t net = net_of_link(interval, link);
    if (net != kNoNet && net != net_of(interval, interval.neighbours.movers_by_row()[row]))
      add({row, net, {}, true});
  }
  for (std::uint32_t place = 0; place < interval.link_neighbours.pairs().size(); ++place) {
    const LinkPair& pair = interval.link_neighbours.pairs()[place];
    const std::uint32_t net = net_of_link(interval, pair.link);
    const End& other = pair.other();
    if (net == kNoNet || other.row == Movers::kNone || net == net_of(interval, other.mover))
      continue;
    const Encounter meeting = encounter(interval, pair, 0);
    if (-meeting.gap <= kNear * pair.size) continue;
    if (ContactMemory::recall(interval, Contact::Kind::kLink, {pair.first_mover(), place})
            .normal_force > 0)
      continue;
    const double depth = pair.kind == LinkPair::Kind::kAlong ? -meeting.gap : meeting.gap;
    add({other.row, net, meeting.normal * depth});
  }
}

/// Whether the overlap stands against the way that the net pushes its body on the whole.
bool OverlapFilter::is_hemmed_in(const Interval& interval, const Overlap& overlap) const {
  Vec2 way_out;
  overlaps_by_row_.for_each(overlap.row, [&](std::uint32_t other) {
    interval.budget.spend(1);
    if (overlaps_[other].net == overlap.net) way_out += overlaps_[other].push;
  });
  return dot(way_out, overlap.push) <= 0;
}

}  // namespace carom
