#include "solve/slicing.hpp"

#include <algorithm>
#include <cmath>

#include "solve/contact_kernel.hpp"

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

double weight_of(const Leg& leg, std::uint32_t mover) {
  return largest_component(leg.movers.path[mover].arc.acceleration) *
         leg.movers.mover[mover].mass();
}

}  // namespace

void Slicing::tether(const Leg& leg, const Tie& tie, double slices) {
  if (tie[0].moves() && tie[1].moves()) join(tie[0].mover, tie[1].mover);
  for (const End& end : tie) {
    if (end.moves()) tether(leg, end.mover, slices);
  }
}

void Slicing::choose(const Leg& leg, const ContactPlan& plan) {
  sets_.reset(leg.movers.count());
  for (const Contact& contact : plan.between_bodies()) sets_.join(contact.pair.a, contact.pair.b);
  for (const auto& [a, b] : joins_) sets_.join(a, b);
  island_index_.assign(leg.movers.count(), kNoIsland);
  islands_.clear();

  for (const auto& [a, b] : joins_) {
    island_of(leg, a);
    island_of(leg, b);
  }
  for (const auto& [mover, slices] : tethers_) {
    Island& island = island_of(leg, mover);
    island.tethered_slices = std::max(island.tethered_slices, slices);
    island.has_rods = island.has_rods || leg.movers.mover[mover].rigged;
  }
  weigh_supports(leg, plan);
  weigh_loads(leg, plan);
  weigh_blows(leg);
  for (const auto& [mover, contacts] : burdens_) islands_[island_index_[mover]].burden += contacts;
  for (Island& island : islands_) island.rung = rung_for(leg, island);
  for (std::uint32_t mover = 0; mover < leg.movers.count(); ++mover) {
    if (island_index_[mover] != kNoIsland) {
      leg.movers.mover[mover].batch = islands_[island_index_[mover]].rung;
    }
  }
}

/// The first call for a mover enrols it.
Slicing::Island& Slicing::island_of(const Leg& leg, std::uint32_t mover) {
  if (island_index_[mover] != kNoIsland) return islands_[island_index_[mover]];

  const std::uint32_t root = sets_.root(mover);
  if (island_index_[root] == kNoIsland) {
    island_index_[root] = static_cast<std::uint32_t>(islands_.size());
    islands_.emplace_back();
  }
  island_index_[mover] = island_index_[root];
  Island& island = islands_[island_index_[mover]];
  for (const std::uint32_t member : {mover, root}) {
    const History& history = leg.state.bodies.history[leg.movers.mover[member].row];
    if (history.batch != kNoBatch) {
      island.slices_before = std::max(island.slices_before, kSliceLadder[history.batch]);
    }
  }
  return island;
}

void Slicing::weigh_supports(const Leg& leg, const ContactPlan& plan) {
  for (const Contact& contact : plan.with_surfaces()) {
    Island& island = island_of(leg, contact.pair.a);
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
  for (const Contact& contact : plan.between_bodies()) {
    const Pair& pair = contact.pair;
    const ContactLoad& load = contact.load;
    island_of(leg, pair.b);
    Island& island = island_of(leg, pair.a);
    const Path& path_a = leg.movers.path[pair.a];
    const double lightness_a = leg.movers.mover[pair.a].inverse_mass;
    const double lightness_b = leg.movers.mover[pair.b].inverse_mass;
    const double radius = std::min(path_a.radius, leg.movers.path[pair.b].radius);

    // A contact may come to carry the heavier body's weight, whatever it carried so far.
    const double weight = std::max(weight_of(leg, pair.a), weight_of(leg, pair.b));
    const double strain =
        load.slice > 0 ? kStiffness * load.compression / (radius * square(load.slice)) : 0;
    island.worst_strain =
        std::max({island.worst_strain, strain, weight * (lightness_a + lightness_b) / radius});
    island.total_strain += strain;
    island.worst_overlap = std::max(island.worst_overlap, load.compression / radius);
    island.loaded_contacts += load.normal_force > 0 ? 1 : 0;
    island.contacts += 1;
  }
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
    const double mass_ratio =
        leg.movers.mover[striker].is_driven()
            ? kDriverMassRatio
            : leg.movers.mover[struck].inverse_mass / leg.movers.mover[striker].inverse_mass;
    const double worst = island.jolt_squared * square(path.radius);
    if (length_squared(relative) * mass_ratio > worst) {
      island.jolt_squared = length_squared(relative) * mass_ratio / square(path.radius);
    }
  };
  for (const Pair& pair : leg.neighbours.body_pairs()) {
    weigh(pair.a, pair.b);
    weigh(pair.b, pair.a);
  }
}

std::uint8_t Slicing::rung_for(const Leg& leg, const Island& island) {
  double wanted = std::max(std::min(island.least_slices, kFinestInStep), island.tethered_slices);
  double most = kSliceLadder.back();
  if (island.contacts > 0) {
    const double affordable =
        std::max(kMostWork / (island.contacts + island.burden),
                 std::min(kMostWork / island.contacts, island.tethered_slices));
    most = std::clamp(affordable, kAlwaysAffordable, kFinestInStep);
    const double mean_strain = island.total_strain / std::max(island.loaded_contacts, 1.0);
    const double strain = std::max(mean_strain / kMeanOverlap, island.worst_strain / kWorstOverlap);
    const double for_load = leg.duration * std::sqrt(strain / kStiffness);
    const double care = std::sqrt(std::clamp(kLargeIsland / island.contacts, 1.0, 10.0));
    const double for_blows =
        leg.duration * std::sqrt(island.jolt_squared / kStiffness) / kBlowOverlap;
    wanted = std::max({wanted, kSlicesAmongBodies, care * for_load, care * for_blows});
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
