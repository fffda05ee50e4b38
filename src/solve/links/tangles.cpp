#include "solve/links/tangles.hpp"

#include <algorithm>

#include "solve/contact_memory.hpp"
#include "solve/links/link_encounter.hpp"
#include "solve/thresholds.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNoNet = ~0U;

bool is_net(const Assembly& assembly) { return assembly.loops() > 0; }

}  // namespace

bool Tangles::find(const Leg& leg, const Assemblies& assemblies) {
  if (std::none_of(assemblies.all().begin(), assemblies.all().end(), is_net)) return false;
  assemblies_ = &assemblies;
  overlaps_.restart(leg.arena);
  overlaps_by_row_.restart(leg.arena);
  note_bodies(leg);
  note_pegs(leg);
  note_links(leg);

  Exclusions& exclusions = leg.neighbours.exclusions();
  bool any = false;
  for (const Overlap& overlap : overlaps_) {
    const Assembly& net = assemblies.all()[overlap.net];
    if (exclusions.is_tangled(overlap.row, net.rows[0])) continue;
    if (!overlap.covers_node && !is_hemmed_in(leg, overlap)) continue;
    exclusions.tangle(overlap.row, net.rows);
    any = true;
  }
  if (!any) return false;
  leg.neighbours.drop_ignored_pairs(leg.state.bodies);
  leg.link_neighbours.find({leg.state, leg.movers, leg.rigging, leg.neighbours, leg.budget},
                           leg.arena);
  return true;
}

std::uint32_t Tangles::net_of(const Leg& leg, std::uint32_t mover) const {
  if (mover == Movers::kNone || !leg.movers.mover[mover].rigged) return kNoNet;
  const std::uint32_t place = assemblies_->place_of(leg.movers.mover[mover]);
  return is_net(assemblies_->all()[place]) ? place : kNoNet;
}

void Tangles::add(const Overlap& overlap) {
  overlaps_by_row_.add(overlap.row, static_cast<std::uint32_t>(overlaps_.size()));
  overlaps_.push_back(overlap);
}

/// For a disc of this radius, at `offset` from a mover.
void Tangles::note(const Leg& leg, std::uint32_t row, std::uint32_t node, Vec2 offset,
                   double radius) {
  const std::uint32_t net = net_of(leg, node);
  if (net == kNoNet) return;
  const double distance = length(offset);
  const double depth = radius + leg.movers.path[node].radius - distance;
  if (depth <= kNear * radius) return;
  add({row, net, distance > 0 ? offset * (depth / distance) : Vec2{}, distance < radius});
}

void Tangles::note_bodies(const Leg& leg) {
  ContactMemory::Reader memory;
  for (const Pair& pair : leg.neighbours.body_pairs()) {
    if (net_of(leg, pair.a) == net_of(leg, pair.b)) continue;
    if (memory.recall(leg, pair).normal_force > 0) continue;
    const Vec2 offset = leg.offset_at_start(pair);
    note(leg, leg.movers.mover[pair.a].row, pair.b, offset, leg.movers.path[pair.a].radius);
    note(leg, leg.movers.mover[pair.b].row, pair.a, -offset, leg.movers.path[pair.b].radius);
  }
}

void Tangles::note_pegs(const Leg& leg) {
  for (const Pair& pair : leg.neighbours.surface_pairs()) {
    const Surface& surface = leg.neighbours.surface(pair.b);
    if (const auto row = leg.state.bodies.find(surface.target.body)) {
      const Vec2 offset = surface.shape.origin - leg.arc_by_surface(pair, 0).position;
      note(leg, *row, pair.a, offset, surface.shape.padding);
    }
  }
}

void Tangles::note_links(const Leg& leg) {
  for (const LinkPair& pair : leg.link_neighbours.pairs()) {
    const auto& [from, to] = leg.rigging[pair.link];
    const std::uint32_t net = std::min(net_of(leg, from.mover), net_of(leg, to.mover));
    if (net == kNoNet || pair.disc.row == Movers::kNone || net == net_of(leg, pair.disc.mover))
      continue;
    const Encounter meeting = encounter(segment_of(leg, pair, 0), clearance_of(leg, pair));
    if (-meeting.gap <= kNear * pair.radius) continue;
    if (ContactMemory::recall(leg.state, memory_key(leg, pair)).normal_force > 0) continue;
    add({pair.disc.row, net, meeting.normal * -meeting.gap});
  }
}

/// Whether the overlap stands against the way that the net pushes its body on the whole.
bool Tangles::is_hemmed_in(const Leg& leg, const Overlap& overlap) const {
  Vec2 way_out;
  overlaps_by_row_.for_each(overlap.row, [&](std::uint32_t other) {
    leg.budget.spend(1);
    if (overlaps_[other].net == overlap.net) way_out += overlaps_[other].push;
  });
  return dot(way_out, overlap.push) <= 0;
}

}  // namespace carom
