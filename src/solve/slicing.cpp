#include "solve/slicing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/runs.hpp"
#include "solve/contact_law.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNoIsland = ~0U;

// The overlap to aim for under a steady load, in radii: on average, and at the worst contact.
constexpr double kMeanOverlap = 0.018;
constexpr double kWorstOverlap = 0.2;
// Islands with fewer contacts than this can afford to aim lower, by up to ten times.
constexpr double kLargeIsland = 2000;
// The overlap to allow if one contact had to stop a body by itself.
constexpr double kBlowOverlap = 1;

// An island is quiet if its bodies travel less than this in a step, in radii.
constexpr double kQuietTravel = 0.004;
// No body counts as faster than this, or one that rattles in a cavity would end the calm of
// thousands, which then slump onto their softer contacts.
constexpr double kRattlingTravel = 10 * kQuietTravel;
// The contacts of a calm one keep the overlaps that they have, and need only this share of the
// slices to keep them from buckling.
constexpr double kCalmSlices = 0.4;
// A smoother heap has no contacts to spare, and softer ones would let it shift for ever.
constexpr double kCalmFriction = 0.25;

constexpr double kSlicesWithFriction = 4;  // So that sliding turns to rolling at the right time.
constexpr double kSlicesOnCurve = 8;
constexpr double kSlicesAmongBodies = 8;
constexpr double kTurnPerSlice = 0.02;  // Radians, on a curved surface.

// The most contacts × slices that an island may cost in a step.
constexpr double kMostWork = 2e6;
// A driven body presses like one of this many times the mass of what it meets.
constexpr double kDriverMassRatio = 16;

// Softening a loaded island lets it sink. So it comes down one rung at a time, only with this much
// to spare, and only once in this many steps: a heap that rebounds must still be firm when it
// lands.
constexpr double kHeadroom = 1.15;
constexpr std::uint64_t kStepsPerDescent = 6;

constexpr double kTiny = std::numeric_limits<double>::min();

/// It only divides for a new record, which is seldom.
void raise_to(double& record, double numerator, double denominator) {
  if (numerator > record * denominator) [[unlikely]]
    record = numerator / denominator;
}

[[gnu::always_inline]] inline void count_in(const Leg& leg, std::uint32_t mover, Island& island) {
  const Path& path = leg.movers.path[mover];
  const double travel_squared = length_squared(path.arc.velocity * leg.duration);
  island.members += 1;
  island.total_travel_squared +=
      std::min(travel_squared / square(path.radius), square(kRattlingTravel));
  if (leg.movers.mover[mover].material.friction < kCalmFriction) island.is_rough = false;
}

void recall_slices(const Leg& leg, std::uint32_t mover, Island& island) {
  const std::uint8_t before = leg.state.bodies.history[leg.movers.mover[mover].row].batch;
  if (before == kNoBatch) return;
  island.slices_before = std::max(island.slices_before, kSliceLadder[before]);
}

}  // namespace

void Slicing::tether(const Leg& leg, const Tie& tie, double slices) {
  if (tie[0].moves() && tie[1].moves()) join(tie[0].mover, tie[1].mover);
  for (const End& end : tie) {
    if (end.moves()) tether(leg, end.mover, slices);
  }
}

void Slicing::choose(const Leg& leg, const ContactPlan& plan) {
  find_islands(leg, plan);
  for (const auto& [mover, slices] : tethers_) {
    Island& island = island_of(mover);
    island.tethered_slices = std::max(island.tethered_slices, slices);
    island.has_rods = island.has_rods || leg.movers.mover[mover].rigged;
  }
  weigh_supports(leg, plan);
  weigh_loads(leg, plan);
  for (Island& island : islands_) sum_up(island);
  weigh_blows(leg);
  for (const auto& [mover, contacts] : burdens_) islands_[island_index_[mover]].burden += contacts;
  for (Island& island : islands_) island.rung = rung_for(leg, island);
  leg.workers.for_items(leg.movers.count(), [&](std::uint32_t mover) {
    if (island_index_[mover] == kNoIsland) return;
    leg.movers.mover[mover].batch = island_of(mover).rung;
    leg.movers.mover[mover].calm = island_of(mover).is_calm;
  });
}

void Slicing::find_islands(const Leg& leg, const ContactPlan& plan) {
  std::vector<Mover>& movers = leg.movers.mover;
  sets_.reset(movers.size());
  const std::uint32_t settled = leg.neighbours.settled_count();
  // The first settled body stands for them all.
  const auto join_sets = [&](std::uint32_t a, std::uint32_t b) {
    sets_.join(a < settled ? 0 : a, b < settled ? 0 : b);
  };
  for (const Contact& contact : plan.between_bodies()) {
    join_sets(contact.pair.a, contact.pair.b);
    movers[contact.pair.a].leans = movers[contact.pair.b].leans = true;
  }
  for (const auto& [a, b] : joins_) {
    join_sets(a, b);
    movers[a].anchored = movers[b].anchored = true;
  }
  for (const Contact& contact : plan.with_surfaces()) movers[contact.pair.a].anchored = true;

  island_index_.restart(leg.arena, movers.size(), kNoIsland);
  if (settled > 0) gather_settled(leg);
  for (std::uint32_t mover = settled; mover < movers.size(); ++mover) {
    const Mover& body = movers[mover];
    if (!body.leans && !body.anchored && !body.tethered) continue;
    const std::uint32_t root = sets_.root(mover);
    if (root == mover) {
      island_index_[root] = static_cast<std::uint32_t>(islands_.size());
      islands_.emplace_back();
    }
    island_index_[mover] = island_index_[root];
    count_in(leg, mover, island_of(mover));
    recall_slices(leg, mover, island_of(mover));
  }
}

/// Their contacts are not weighed again.
void Slicing::gather_settled(const Leg& leg) {
  const Lull& lull = leg.state.lull;
  Island island{.contacts = lull.contacts, .loaded_contacts = lull.contacts, .strain = lull.strain};
  ArenaList<Island> parts;
  parts.restart(leg.arena, Workers::chunk_count(lull.rows.size()), {});
  const auto gather = [&](std::size_t chunk, std::uint32_t begin, std::uint32_t end) {
    Island part;
    for (std::uint32_t mover = begin; mover < end; ++mover) {
      island_index_[mover] = 0;
      leg.movers.mover[mover].leans = true;
      count_in(leg, mover, part);
    }
    parts[chunk] = part;
  };
  leg.workers.for_chunks(lull.rows.size(), gather);
  for (const Island& part : parts) {
    island.members += part.members;
    island.total_travel_squared += part.total_travel_squared;
    island.is_rough = island.is_rough && part.is_rough;
  }
  recall_slices(leg, 0, island);
  islands_.push_back(island);
}

void Slicing::weigh_supports(const Leg& leg, const ContactPlan& plan) {
  for (const Contact& contact : plan.with_surfaces()) {
    Island& island = island_of(contact.pair.a);
    island.is_supported = true;
    const Surface& surface = leg.neighbours.surface(contact.pair.b);
    if (combined(leg.movers.mover[contact.pair.a].material, surface.material).friction > 0) {
      island.least_slices = std::max(island.least_slices, kSlicesWithFriction);
    }
    const Arc arc = leg.arc_by_surface(contact.pair, 0);
    const double radius = leg.movers.path[contact.pair.a].radius;
    const double curvature = std::abs(proximity(surface.shape, arc.position, radius).curvature);
    if (curvature > 0) {
      const double turn = contact.load.normal_force > 0 || surface.shape.kind == Shape::Kind::kRing
                              ? length(arc.velocity) * leg.duration * curvature
                              : 0;
      island.least_slices = std::max({island.least_slices, kSlicesOnCurve, turn / kTurnPerSlice});
    }
  }
}

void Slicing::weigh_loads(const Leg& leg, const ContactPlan& plan) {
  const Path* const paths = leg.movers.path.data();
  const Mover* const movers = leg.movers.mover.data();
  const auto island_index = [&](const Contact& contact) { return island_index_[contact.pair.a]; };
  for_each_run(plan.between_bodies(), island_index, [&](std::span<const Contact> run) {
    Island island = island_of(run[0].pair.a);  // A copy stays in registers.
    island.contacts += static_cast<double>(run.size());
    for (const auto& [pair, recovers, load, bounce_speed, fall_speed] : run) {
      const double radius = std::min(paths[pair.a].radius, paths[pair.b].radius);
      const double strain = kStiffness * load.compression / (radius * square(load.slice) + kTiny);
      island.total_strain += strain;
      island.loaded_contacts += static_cast<double>(load.normal_force > 0);
      raise_to(island.worst_strain, strain, 1);
      raise_to(island.worst_overlap, load.compression, radius);
      // A contact may come to carry the heavier body's weight, whatever it carried so far.
      const double lightness = movers[pair.a].inverse_mass + movers[pair.b].inverse_mass;
      for (const std::uint32_t mover : {pair.a, pair.b}) {
        if (movers[mover].is_driven()) continue;
        raise_to(island.worst_strain, largest_component(paths[mover].arc.acceleration) * lightness,
                 movers[mover].inverse_mass * radius);
      }
    }
    island_of(run[0].pair.a) = island;
  });
}

/// A body of mass M at speed v compresses a contact of mass m by about v·slice·sqrt(M / m).
void Slicing::weigh_blows(const Leg& leg) {
  const auto weigh = [&](std::uint32_t struck, std::uint32_t striker) {
    if (island_index_[struck] == kNoIsland) return;
    Island& island = islands_[island_index_[struck]];
    const Path& path = leg.movers.path[struck];
    const Vec2 velocity = leg.movers.path[striker].arc.velocity;
    // Even bodies that move as one meet the supports with their whole speed.
    const Vec2 relative = island.is_supported ? velocity : velocity - path.arc.velocity;
    const Mover& heavy = leg.movers.mover[striker];
    if (heavy.is_driven()) {
      raise_to(island.jolt_squared, length_squared(relative) * kDriverMassRatio,
               square(path.radius));
    } else {
      raise_to(island.jolt_squared,
               length_squared(relative) * leg.movers.mover[struck].inverse_mass,
               square(path.radius) * heavy.inverse_mass);
    }
  };
  for (const Pair& pair : leg.neighbours.body_pairs()) {
    weigh(pair.a, pair.b);
    weigh(pair.b, pair.a);
  }
}

void Slicing::sum_up(Island& island) {
  const double mean_strain = island.total_strain / std::max(island.loaded_contacts, 1.0);
  island.strain =
      std::max({island.strain, mean_strain / kMeanOverlap, island.worst_strain / kWorstOverlap});
  island.is_quiet =
      island.contacts > 0 && island.total_travel_squared < square(kQuietTravel) * island.members;
  island.is_calm = island.is_quiet && island.contacts >= kLargeIsland && island.is_rough &&
                   island.tethered_slices == 0;
}

std::uint8_t Slicing::rung_for(const Leg& leg, const Island& island) {
  double wanted = std::max(std::min(island.least_slices, kFinestInStep), island.tethered_slices);
  double most = kSliceLadder.back();
  if (island.contacts > 0) {
    const double affordable =
        std::max(kMostWork / (island.contacts + island.burden),
                 std::min(kMostWork / island.contacts, island.tethered_slices));
    most = std::clamp(affordable, kAlwaysAffordable, kFinestInStep);
    const double for_load = leg.duration * std::sqrt(island.strain / kStiffness);
    const double care = std::sqrt(std::clamp(kLargeIsland / island.contacts, 1.0, 10.0));
    const double for_blows =
        leg.duration * std::sqrt(island.jolt_squared / kStiffness) / kBlowOverlap;
    wanted = std::max({wanted, kSlicesAmongBodies, (island.is_calm ? kCalmSlices : care) * for_load,
                       care * for_blows});
    leg.budget.ran_out_of_slices |=
        for_load > most && island.slices_before >= most && island.worst_overlap > 2 * kWorstOverlap;
  }

  const auto rung_of = [](double slices) {
    return std::lower_bound(kSliceLadder.begin(), kSliceLadder.end(), slices) -
           kSliceLadder.begin();
  };
  auto rung = rung_of(std::min(wanted, most));
  const auto rung_before = rung_of(std::min<double>(island.slices_before, most));

  if ((island.contacts > 0 || island.has_rods) && rung < rung_before) {
    const bool has_room = rung_of(std::min(wanted * kHeadroom, most)) < rung_before;
    rung = has_room && leg.state.steps % kStepsPerDescent == 0 ? rung_before - 1 : rung_before;
  }
  return static_cast<std::uint8_t>(rung);
}

}  // namespace carom
