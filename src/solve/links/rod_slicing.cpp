#include "solve/links/rod_slicing.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "solve/links/link_slices.hpp"
#include "solve/links/rod.hpp"

namespace carom {
namespace {

// A rod's strain is tension × lightness × slice² / length. It is the square of the phase that its
// fastest sideways swing takes in a slice, and about four times the stretch of a rod in a mesh.
constexpr double kExactStrain = 5e-4;
constexpr double kMostStrain = 0.02;
constexpr double kMostMeshStrain = 0.04;
// How far a blow may move a node in a slice, in lengths of its rods.
constexpr double kExactTravel = 0.03;
constexpr double kMostTravel = 0.5;
// Links × slices that an assembly may cost in a step, for exactness.
constexpr double kExactWork = 16384;
constexpr double kLeastSlices = 8;
// A swing from the top pulls with five times the weight. Allowing for it in advance keeps the
// slices the same throughout, and each change of slices costs leapfrog a little energy.
constexpr double kSwingLoad = 5;

/// Of the bodies that will outrun their envelopes, the one with the most energy.
std::uint32_t fiercest_bullet(const Leg& leg) {
  std::uint32_t fiercest = Movers::kNone;
  if (!leg.neighbours.any_cramped()) return fiercest;
  double most = 0;
  for (std::uint32_t mover = 0; mover < leg.movers.count(); ++mover) {
    const Mover& body = leg.movers.mover[mover];
    const double speed_squared = length_squared(leg.movers.path[mover].arc.velocity);
    if (speed_squared <= square(leg.neighbours.envelope(mover).reach / leg.duration)) continue;
    if (speed_squared * body.mass() > most && leg.state.bodies.matter[body.row].collides) {
      fiercest = mover;
      most = speed_squared * body.mass();
    }
  }
  return fiercest;
}

bool is_tethered(const Leg& leg, const End& end) {
  return end.moves() && leg.movers.mover[end.mover].tethered;
}

double slices_for(const Leg& leg, const Assembly& assembly, double jolt_squared) {
  double weight = 0;
  double heaviest = 0;
  for (const std::uint32_t mover : assembly.members) {
    heaviest = std::max(heaviest, leg.movers.mover[mover].mass());
    weight +=
        largest_component(leg.movers.path[mover].arc.acceleration) * leg.movers.mover[mover].mass();
  }
  const auto size = static_cast<double>(assembly.links.size());
  const double least_load = (assembly.is_frame() ? kSwingLoad : 1) * weight /
                            (assembly.anchors > 0 ? assembly.anchors : std::sqrt(size));

  double strain = 0;  // For a slice of one second.
  double shortest = kNever;
  for (const std::uint32_t link : assembly.links) {
    const Tie& tie = leg.rigging[link];
    const LinkLoad& load = leg.state.links.load[link];
    const Arc span = span_from(tie, leg.movers, 0);
    const double rest_length = leg.state.links.link[link].length;
    // A load on an arm swings the body about its centre.
    double lever = rest_length;
    for (const End& end : tie) {
      if (end.arm == Vec2{}) continue;
      lever = std::min(lever, square(leg.movers.path[end.mover].radius) / length(end.arm));
    }
    const double lightness = lightness_of(leg.movers, tie[0]) + lightness_of(leg.movers, tie[1]);
    strain = std::max({strain, std::max(load.peak, least_load) * lightness / lever,
                       length_squared(span.velocity) / square(lever)});
    shortest = std::min(shortest, rest_length);
    // Ends that were set going apart strike the rod.
    const double opening = dot(span.position, span.velocity) / rest_length;
    jolt_squared = std::max(jolt_squared, square(opening) * heaviest * lightness);
    if (load.reeled > 0 && was_placed(leg, link)) {
      const double moved = std::min(std::abs(length(span.position) - load.reeled), rest_length);
      jolt_squared = std::max(jolt_squared, square(moved / leg.duration));
    }
    if ((is_tethered(leg, tie[0]) || is_tethered(leg, tie[1])) && span.position != Vec2{}) {
      foresee(leg.movers, tie, span.position * (load.force / length(span.position)));
    }
  }

  // A light node may come to carry all of the energy of a heavy body that strikes it.
  const double travel = std::sqrt(jolt_squared) / shortest;
  const double exact = std::max(std::sqrt(strain / kExactStrain), travel / kExactTravel);
  const double sound =
      std::max(std::sqrt(strain / (assembly.is_frame() ? kMostStrain : kMostMeshStrain)),
               travel / kMostTravel);
  const double slices = afford(leg, {exact * leg.duration, sound * leg.duration, kExactWork}, size);
  return std::min(std::max(slices, kLeastSlices), finest_slicing(leg));
}

}  // namespace

// A mesh moves its own bodies, and leaves to a batch only those that something else may act on.
void RodSlicing::enrol(const Leg& leg, const Assemblies& assemblies, Slicing& slicing) {
  if (assemblies.all().empty()) return;
  weigh_blows(leg, assemblies);
  for (std::size_t place = 0; place < blows_.size(); ++place) {
    const Assembly& assembly = assemblies.all()[place];
    const std::span<const std::uint32_t> loose_links =
        assembly.is_frame() ? assembly.links : assembly.mesh->find_loose_links(leg);
    for (const std::uint32_t link : loose_links) slicing.tether(leg, leg.rigging[link], 0);

    const double slices = slices_for(leg, assembly, blows_[place]);
    slicing.tether(leg, assembly.members[0], slices);
    for (const std::uint32_t mover : assembly.members) {
      const Mover& body = leg.movers.mover[mover];
      if (!body.tethered && body.rim_acceleration == 0) continue;
      slicing.join(assembly.members[0], mover);
      slicing.tether(leg, mover, slices);
    }
  }
}

/// Also marks the rigged bodies that have neighbours as tethered.
void RodSlicing::weigh_blows(const Leg& leg, const Assemblies& assemblies) {
  blows_.assign(assemblies.all().size(), 0);
  const auto weigh = [&](std::uint32_t struck, std::uint32_t striker) {
    if (struck == Movers::kNone || !leg.movers.mover[struck].rigged) return;
    leg.movers.mover[struck].tethered = true;
    Vec2 velocity = leg.movers.path[struck].arc.velocity;
    double mass_ratio = 1;
    if (striker != Movers::kNone) {
      velocity -= leg.movers.path[striker].arc.velocity;
      mass_ratio =
          std::max(leg.movers.mover[striker].mass() / leg.movers.mover[struck].mass(), 1.0);
    }
    double& worst = blows_[assemblies.place_of(leg.movers.mover[struck])];
    worst = std::max(worst, length_squared(velocity) * mass_ratio);
  };
  for (const Pair& pair : leg.neighbours.body_pairs()) {
    weigh(pair.a, pair.b);
    weigh(pair.b, pair.a);
  }
  // A bullet has yet to find its neighbours, so it may strike anything.
  if (const std::uint32_t bullet = fiercest_bullet(leg); bullet != Movers::kNone) {
    for (const Assembly& assembly : assemblies.all()) weigh(assembly.members[0], bullet);
  }
  for (const Pair& pair : leg.neighbours.surface_pairs()) weigh(pair.a, Movers::kNone);
  for (const LinkPair& pair : leg.link_neighbours.pairs()) {
    for (const End& end : leg.rigging[pair.link]) weigh(end.mover, pair.disc.mover);
    weigh(pair.disc.mover, any_mover(leg.rigging[pair.link]));
  }
}

}  // namespace carom
