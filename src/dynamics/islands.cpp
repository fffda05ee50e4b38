#include "dynamics/islands.hpp"

#include <algorithm>

namespace carom {
namespace {

// No body counts as faster than this, or one that rattles in a cavity would end the calm of
// thousands, which then slump onto their softer contacts.
constexpr double kRattlingTravel = 10 * kQuietTravel;
// A smoother pile has no contacts to spare, and softer ones would let it shift for ever.
constexpr double kCalmFriction = 0.25;

[[gnu::always_inline]] inline void count_in(const Interval& interval, std::uint32_t mover,
                                            Island& island) {
  const Path& path = interval.movers.path[mover];
  const double travel_squared = length_squared(path.arc.velocity * interval.duration);
  island.members += 1;
  island.has_hinged |= interval.movers.mover[mover].hinged;
  island.total_travel_squared +=
      std::min(travel_squared / square(interval.movers.thickness(mover)), square(kRattlingTravel));
  island.tethered += interval.movers.mover[mover].tethered ? 1 : 0;
  if (interval.movers.is_shaped(mover)) {
    const double potential = -dot(interval.state.settings.gravity, path.arc.position);
    island.shaped += 1;
    island.total_thickness += interval.movers.thickness(mover);
    island.highest = std::max(island.highest, potential);
    island.lowest = std::min(island.lowest, potential);
    const Traits& traits = interval.state.bodies.traits[interval.movers.mover[mover].row];
    island.gravity_scale = std::max(island.gravity_scale, std::abs(traits.gravity_scale));
  }
  const Material material = interval.movers.mover[mover].material;
  if (material.restitution == 1) island.is_lossy = false;
  if (material.friction < kCalmFriction) island.is_rough = false;
  if (island.is_elastic_lattice) island.is_elastic_lattice = !interval.dissipates(material);
}

void recall_substeps(const Interval& interval, std::uint32_t mover, Island& island) {
  const std::uint8_t before = interval.state.bodies.history[interval.movers.mover[mover].row].batch;
  if (before == kNoBatch) return;
  island.substeps_before = std::max(island.substeps_before, kSubstepLadder[before]);
}

}  // namespace

void Islands::tether(const Interval& interval, const Tie& tie, double substeps) {
  if (tie[0].moves() && tie[1].moves()) join(tie[0].mover, tie[1].mover);
  for (const End& end : tie) {
    if (end.moves()) tether(interval, end.mover, substeps);
  }
}

void Islands::build(const Interval& interval, const ContactTable& contacts) {
  for (const Contact& contact : contacts.of(Contact::Kind::kLink)) {
    contact.for_each_mover(interval, [&](std::uint32_t mover) {
      join(contact.pair.a, mover);
      tether(interval, mover, kSubstepsOnCurve);
    });
  }
  for (const Pair& pair : contacts.distant()) join(pair.a, pair.b);
  if (contacts.empty() && tethers_.empty() && !interval.movers.any_shaped() &&
      !interval.is_settled(0))
    return;
  find_islands(interval, contacts);
  for (const auto& [mover, substeps] : tethers_) {
    Island& island = island_of(mover);
    island.tethered_substeps = std::max(island.tethered_substeps, substeps);
    island.has_rods = island.has_rods || interval.movers.mover[mover].articulated;
  }
  for (const auto& [mover, substeps] : needs_)
    island_of(mover).required_substeps = std::max(island_of(mover).required_substeps, substeps);
  weigh_supports(interval, contacts);
  weigh_loads(interval, contacts);
  if (interval.movers.any_shaped()) weigh_corners(interval, contacts);
  for (Island& island : islands_) sum_up(island);
  if (interval.movers.any_shaped()) soften_if_busy();
  weigh_blows(interval);
  for (const auto& [mover, burden] : burdens_) island_of(mover).burden += burden;
  for (Island& island : islands_) island.rung = rung_for(interval, island);
  interval.workers.for_items(interval.movers.count(), [&](std::uint32_t mover) {
    if (island_index_[mover] == kNoIsland) return;
    Mover& body = interval.movers.mover[mover];
    const Island& island = island_of(mover);
    body.batch = island.rung;
    body.calm = island.is_calm;
    body.leans = island.is_pile || (body.leans && !island.is_rigid);
    body.fits_pile = body.fits_pile && island.is_pile;
  });
}

void Islands::find_islands(const Interval& interval, const ContactTable& contacts) {
  std::vector<Mover>& movers = interval.movers.mover;
  sets_.reset(movers.size());
  const std::uint32_t settled = interval.neighbours.settled_count();
  // The first settled body stands for them all.
  const auto join_sets = [&](std::uint32_t a, std::uint32_t b) {
    sets_.join(a < settled ? 0 : a, b < settled ? 0 : b);
  };
  for (const Contact& contact : contacts.of(Contact::Kind::kBodies)) {
    join_sets(contact.pair.a, contact.pair.b);
    movers[contact.pair.a].leans = movers[contact.pair.b].leans = true;
  }
  for (const auto& [a, b] : joins_) {
    join_sets(a, b);
    movers[a].joined = movers[b].joined = true;
  }
  for (const Contact& contact : contacts.of(Contact::Kind::kSurface))
    movers[contact.pair.a].joined = true;

  island_index_.restart(interval.arena, movers.size(), kNoIsland);
  if (settled > 0) gather_settled(interval);
  for (std::uint32_t mover = settled; mover < movers.size(); ++mover) {
    const Mover& body = movers[mover];
    if (!body.leans && !body.joined && !body.tethered) continue;
    const std::uint32_t root = sets_.root(mover);
    if (root == mover) {
      island_index_[root] = static_cast<std::uint32_t>(islands_.size());
      islands_.emplace_back();
    }
    island_index_[mover] = island_index_[root];
    count_in(interval, mover, island_of(mover));
    island_of(mover).leaning += body.leans ? 1 : 0;
    recall_substeps(interval, mover, island_of(mover));
  }
}

/// Their contacts are not weighed again.
void Islands::gather_settled(const Interval& interval) {
  const CachedIsland& cached_island = interval.state.cached_island;
  Island island{.contacts = cached_island.contacts,
                .loaded_contacts = cached_island.contacts,
                .strain = cached_island.strain};
  ArenaList<Island> parts;
  parts.restart(interval.arena, Workers::chunk_count(cached_island.rows.size()), {});
  const auto gather = [&](std::size_t chunk, std::uint32_t begin, std::uint32_t end) {
    Island part;
    for (std::uint32_t mover = begin; mover < end; ++mover) {
      island_index_[mover] = 0;
      interval.movers.mover[mover].leans = true;
      count_in(interval, mover, part);
    }
    parts[chunk] = part;
  };
  interval.workers.for_chunks(cached_island.rows.size(), gather);
  for (const Island& part : parts) {
    island.members += part.members;
    island.total_travel_squared += part.total_travel_squared;
    island.is_rough = island.is_rough && part.is_rough;
    island.shaped += part.shaped;
    island.total_thickness += part.total_thickness;
    island.highest = std::max(island.highest, part.highest);
    island.lowest = std::min(island.lowest, part.lowest);
    island.gravity_scale = std::max(island.gravity_scale, part.gravity_scale);
    island.is_elastic_lattice = island.is_elastic_lattice && part.is_elastic_lattice;
  }
  recall_substeps(interval, 0, island);
  islands_.push_back(island);
}

}  // namespace carom
