#include "joints/overlap_filter.hpp"

#include <algorithm>

#include "dynamics/contact_memory.hpp"
#include "dynamics/thresholds.hpp"
#include "joints/link_encounter.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNoNet = ~0U;

bool is_net(const Articulation& articulation) { return articulation.loops() > 0; }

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
    if (!overlap.covers_node && !is_hemmed_in(interval, overlap)) continue;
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

void OverlapFilter::add(const Overlap& overlap) {
  overlaps_by_row_.add(overlap.row, static_cast<std::uint32_t>(overlaps_.size()));
  overlaps_.push_back(overlap);
}

/// For a disc of this radius, at `offset` from a mover.
void OverlapFilter::note(const Interval& interval, std::uint32_t row, std::uint32_t node,
                         Vec2 offset, double radius) {
  const std::uint32_t net = net_of(interval, node);
  if (net == kNoNet) return;
  const double distance = length(offset);
  const double depth = radius + interval.movers.path[node].radius - distance;
  if (depth <= kNear * radius) return;
  add({row, net, distance > 0 ? offset * (depth / distance) : Vec2{}, distance < radius});
}

void OverlapFilter::note_bodies(const Interval& interval) {
  ContactMemory::Reader memory;
  for (const Pair& pair : interval.neighbours.body_pairs()) {
    if (net_of(interval, pair.a) == net_of(interval, pair.b)) continue;
    if (memory.recall(interval, pair).normal_force > 0) continue;
    const Vec2 offset = interval.offset_at_start(pair);
    note(interval, interval.movers.mover[pair.a].row, pair.b, offset,
         interval.movers.path[pair.a].radius);
    note(interval, interval.movers.mover[pair.b].row, pair.a, -offset,
         interval.movers.path[pair.b].radius);
  }
}

void OverlapFilter::note_pegs(const Interval& interval) {
  for (const Pair& pair : interval.neighbours.surface_pairs()) {
    const Surface& surface = interval.neighbours.surface(pair.b);
    if (const auto row = interval.state.bodies.find(surface.target.body)) {
      const Vec2 offset = surface.shape.origin - interval.arc_by_surface(pair, 0).position;
      note(interval, *row, pair.a, offset, surface.shape.padding);
    }
  }
}

void OverlapFilter::note_links(const Interval& interval) {
  for (std::uint32_t place = 0; place < interval.link_neighbours.pairs().size(); ++place) {
    const LinkPair& pair = interval.link_neighbours.pairs()[place];
    const auto& [from, to] = interval.graph[pair.link];
    const std::uint32_t net = std::min(net_of(interval, from.mover), net_of(interval, to.mover));
    if (net == kNoNet || pair.disc.row == Movers::kNone || net == net_of(interval, pair.disc.mover))
      continue;
    const Encounter meeting =
        encounter(segment_of(interval, pair, 0), clearance_of(interval, pair));
    if (-meeting.gap <= kNear * pair.radius) continue;
    if (ContactMemory::recall(interval, Contact::Kind::kLink, {first_mover(interval, pair), place})
            .normal_force > 0)
      continue;
    add({pair.disc.row, net, meeting.normal * -meeting.gap});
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
