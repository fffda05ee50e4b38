// How rigid each island is, and how finely it is substepped.
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/runs.hpp"
#include "dynamics/islands.hpp"
#include "dynamics/soft_contact.hpp"
#include "dynamics/track.hpp"

namespace carom {
namespace {

// The overlap to aim for under a steady load, in radii: on average, and at the worst contact.
constexpr double kMeanOverlap = 0.018;
constexpr double kWorstOverlap = 0.2;
// While many shapes churn, most of it is from blows, and is gone before more substeps could help.
constexpr double kMeanChurningOverlap = 4 * kMeanOverlap;
constexpr double kWorstChurningOverlap = 2 * kWorstOverlap;
// Faces show an overlap that a heap of discs would hide, so they get this share of it.
constexpr double kOverlapOfFaces = 0.5;
// They also stand in stacks, which would slump and buckle before their loads were known. This is
// the share of its height that a stack may lose under its own weight.
constexpr double kSagOfStack = 6e-4;
// Islands with fewer contacts than this can afford to aim lower: see care_for().
constexpr double kLargeIsland = 2000;
// Up to this many contacts between bodies, solving them all at once costs little more than
// sweeping. So does a column or a row of any length, which has no more contacts than bodies.
constexpr double kMostRigidContacts = 64;
// Between linked shapes each closes a loop, which fills the factors in.
constexpr double kMostRigidLinkedContacts = 16;
// Soft contacts sink, and take the energy of that. Elastic bodies are only in contact while they
// rest, so far more of them can do without. This is a close packing of about 400.
constexpr double kMostRigidElasticContacts = 1200;
// Contacts. Each costs a wide solver so little that it is not worth asking which of them touch.
constexpr double kFewestInPile = 48;
// The overlap to allow if one contact had to stop a body by itself.
constexpr double kBlowOverlap = 1;

// The contacts of a calm one keep the overlaps that they have, and need only this share of the
// substeps to keep them from buckling.
constexpr double kCalmSubsteps = 0.4;
constexpr double kSubstepsWithFriction = 4;  // So that sliding turns to rolling at the right time.
constexpr double kSubstepsAmongBodies = 8;
constexpr double kTurnPerSubstep = 0.02;  // Radians, on a curved surface or about a corner.
// The forces change at once when a corner lands, and so are wrong for the rest of that substep.
constexpr double kSubstepsForLanding = 128;
// Contacts × substeps that a rigid island may spend on following its corners.
constexpr double kWorkForCorners = 128;
// Among shapes that churn faster than this, in thicknesses a step, contacts come and go too quickly
// for a long chain of them to be solved at once.
constexpr double kChurningTravel = 0.02;

// The most contacts × substeps that an island may cost in a step.
constexpr double kMostWork = 2e6;
// A driven body presses like one of this many times the mass of what it meets.
constexpr double kDriverMassRatio = 16;

// Softening a loaded island lets it sink. So it comes down one rung at a time, only with this much
// to spare, and only once in this many steps: a pile that rebounds must still be firm when it
// lands.
constexpr double kHeadroom = 1.15;
constexpr std::uint64_t kStepsPerDescent = 6;

constexpr double kTiny = std::numeric_limits<double>::min();

/// It only divides for a new record, which is seldom.
void raise_to(double& record, double numerator, double denominator) {
  if (numerator > record * denominator) [[unlikely]]
    record = numerator / denominator;
}

bool overlaps(const Interval& interval, const Contact& contact) {
  const double depth = kNear * contact.radius(interval);
  if (contact.manifold != nullptr) return contact.manifold->separation() <= -depth;
  const std::vector<Path>& paths = interval.movers.path;
  return length_squared(interval.offset_at_start(contact.pair)) <=
         square(paths[contact.pair.a].radius + paths[contact.pair.b].radius - depth);
}

/// A corner in contact takes its body round an arc.
void weigh_turning(const Interval& interval, const Contact& contact, Island& island) {
  double spin = 0;
  contact.for_each_mover(interval, [&](std::uint32_t mover) {
    const Mover& body = interval.movers.mover[mover];
    if (body.shaped) spin = std::max(spin, std::abs(body.rotation.spin));
  });
  island.corner_substeps =
      std::max(island.corner_substeps, spin * interval.duration / kTurnPerSubstep);
}

/// How many times the substeps that its loads and blows ask for. Overlap falls with the square.
double care_for(const Island& island) {
  const double smallness = kLargeIsland / (island.contacts + island.burden);
  if (island.shaped == 0) return std::sqrt(std::clamp(smallness, 1.0, 10.0));
  // Shapes cost more. Only a pile needs any, as it is swept once in a kick.
  return island.is_pile ? std::sqrt(std::clamp(smallness / 4, 1.0, 4.0)) : 1;
}

bool is_too_large_to_be_rigid(const Island& island) {
  if (island.churns)
    return island.contacts > (island.has_rods ? kMostRigidLinkedContacts : kMostRigidContacts);
  return island.contacts > island.leaning &&
         island.contacts - island.idle_hull_contacts >
             (island.is_elastic_lattice ? kMostRigidElasticContacts : kMostRigidContacts);
}

/// News of a load crosses one soft contact in a substep, and the top falls until it comes. So a
/// stack of n sags by g·(n·substep)²/2.
double substeps_for_stack(const Interval& interval, const Island& island) {
  if (island.shaped == 0 || island.supports == 0) return 0;
  const double width = 2 * island.total_thickness / island.shaped;
  const double drop = std::min(island.highest - island.lowest,
                               length(interval.state.settings.gravity) * width * island.shaped);
  return interval.duration * std::sqrt(island.gravity_scale * drop / (2 * kSagOfStack)) / width;
}

}  // namespace

void Islands::weigh_supports(const Interval& interval, const ContactTable& contacts) {
  for (const Contact& contact : contacts.of(Contact::Kind::kSurface)) {
    Island& island = island_of(contact.pair.a);
    island.supports += contact.point == 0 ? 1 : 0;
    const Surface& surface = interval.neighbours.surface(contact.pair.b);
    if (contact.material(interval).most_friction() > 0) {
      island.least_substeps = std::max(island.least_substeps, kSubstepsWithFriction);
    }
    if (surface.shape.is_arc() && contact.point == 0) {  // A crowd shares what one body may cost.
      island.least_substeps = std::max(island.least_substeps,
                                       substeps_past_end(interval, contact.pair) / island.members);
    }
    if (contact.manifold != nullptr) {
      weigh_turning(interval, contact, island);
      continue;
    }
    const Arc arc = interval.arc_by_surface(contact.pair, 0);
    const double radius = interval.movers.path[contact.pair.a].radius;
    const double curvature = std::abs(proximity(surface.shape, arc.position, radius).curvature);
    if (curvature > 0) {
      const double turn = contact.load.normal_force > 0 || surface.shape.kind == Shape::Kind::kRing
                              ? length(arc.velocity) * interval.duration * curvature
                              : 0;
      island.least_substeps =
          std::max({island.least_substeps, kSubstepsOnCurve, turn / kTurnPerSubstep});
    }
  }
}

void Islands::weigh_loads(const Interval& interval, const ContactTable& contacts) {
  const Path* const paths = interval.movers.path.data();
  const Mover* const movers = interval.movers.mover.data();
  const auto island_index = [&](const Contact& contact) { return island_index_[contact.pair.a]; };
  for_each_run(
      contacts.of(Contact::Kind::kBodies), island_index, [&](std::span<const Contact> run) {
        Island island = island_of(run[0].pair.a);  // A copy stays in registers.
        island.contacts += static_cast<double>(run.size());
        for (const Contact& contact : run) {
          const Pair& pair = contact.pair;
          const double thickness = contact.radius(interval);
          const bool has_faces = contact.manifold != nullptr || contact.is_between_hulls();
          const double radius = has_faces ? kOverlapOfFaces * thickness : thickness;
          const auto bear = [&](const ContactLoad& load) {
            const double strain =
                kStiffness * load.compression / (radius * square(load.substep) + kTiny);
            island.total_strain += strain;
            island.loaded_contacts += static_cast<double>(load.normal_force > 0);
            raise_to(island.worst_strain, strain, 1);
            raise_to(island.worst_overlap, load.compression, thickness);
          };
          bear(contact.load);
          if (contact.is_between_hulls()) {
            bear(*contact.second);
            island.hull_contacts += 1;
            island.idle_hull_contacts +=
                static_cast<double>(contact.load.normal_force + contact.second->normal_force == 0);
          }
          if (island.is_elastic_lattice) island.is_elastic_lattice = !overlaps(interval, contact);

          // A contact may come to carry the heavier body's weight, whatever it carried so far.
          const double inverse_mass = movers[pair.a].inverse_mass + movers[pair.b].inverse_mass;
          for (const std::uint32_t mover : {pair.a, pair.b}) {
            island.has_driven_contact |= movers[mover].is_driven();
            if (movers[mover].is_driven()) continue;
            raise_to(island.worst_strain,
                     largest_component(paths[mover].arc.acceleration) * inverse_mass,
                     movers[mover].inverse_mass * radius);
          }
        }
        island_of(run[0].pair.a) = island;
      });
}

void Islands::weigh_corners(const Interval& interval, const ContactTable& contacts) {
  for (const Contact& contact : contacts.of(Contact::Kind::kBodies)) {
    if (contact.point == 0) continue;
    Island& island = island_of(contact.pair.a);
    island.contacts -= 1;  // The second point of a manifold.
    weigh_turning(interval, contact, island);
  }
  for (const std::uint32_t mover : contacts.landing()) {
    // In free fall the forces are too slight to matter.
    if (island_index_[mover] != kNoIsland && island_of(mover).supports > 0)
      island_of(mover).corner_substeps =
          std::max(island_of(mover).corner_substeps, kSubstepsForLanding);
  }
}

/// A body of mass M at speed v compresses a contact of mass m by about v·substep·sqrt(M / m).
void Islands::weigh_blows(const Interval& interval) {
  const auto weigh = [&](std::uint32_t struck, std::uint32_t striker) {
    if (island_index_[struck] == kNoIsland) return;
    Island& island = islands_[island_index_[struck]];
    const Path& path = interval.movers.path[struck];
    const Vec2 velocity = interval.movers.path[striker].arc.velocity;
    // Even bodies that move as one meet the supports with their whole speed.
    const Vec2 relative = island.supports > 0 ? velocity : velocity - path.arc.velocity;
    const Mover& heavy = interval.movers.mover[striker];
    const double radius = interval.movers.thickness(struck);
    if (heavy.is_driven()) {
      raise_to(island.jolt_squared, length_squared(relative) * kDriverMassRatio, square(radius));
    } else {
      raise_to(island.jolt_squared,
               length_squared(relative) * interval.movers.mover[struck].inverse_mass,
               square(radius) * heavy.inverse_mass);
    }
  };
  for (const Pair& pair : interval.neighbours.body_pairs()) {
    weigh(pair.a, pair.b);
    weigh(pair.b, pair.a);
  }
}

void Islands::sum_up(Island& island) {
  island.churns =
      island.shaped > 0 && island.total_travel_squared > square(kChurningTravel) * island.members;
  const bool is_lax = island.churns && island.contacts >= kLargeIsland;
  const double mean_strain = island.total_strain / std::max(island.loaded_contacts, 1.0);
  island.strain =
      std::max({island.strain, mean_strain / (is_lax ? kMeanChurningOverlap : kMeanOverlap),
                island.worst_strain / (is_lax ? kWorstChurningOverlap : kWorstOverlap)});
  const bool may_be_rigid = !is_too_large_to_be_rigid(island) && !island.has_hinged &&
                            // A driven body stops for nothing, so what it may crush must yield.
                            !(island.has_driven_contact && island.supports + island.tethered > 1);
  island.is_pile = island.has_hinged || (!may_be_rigid && island.contacts >= kFewestInPile);
  // Hulls have no manifolds. Unless it is a pile, it has those again in the next interval.
  island.is_rigid = may_be_rigid && island.hull_contacts == 0;
  island.is_quiet =
      island.contacts > 0 && island.total_travel_squared < square(kQuietTravel) * island.members;
  island.is_calm = island.is_quiet && island.contacts >= kLargeIsland && island.is_rough &&
                   island.tethered_substeps == 0;
}

/// Hundreds of small islands that tumble about are as much of a crowd as one large one.
void Islands::soften_if_busy() {
  const auto tumbles = [](const Island& island) {
    return island.churns && island.is_lossy && island.tethered == 0;
  };
  double contacts = 0;
  for (const Island& island : islands_) {
    if (tumbles(island)) contacts += island.contacts + island.supports;
  }
  if (contacts <= kMostRigidContacts) return;
  for (Island& island : islands_) {
    if (!tumbles(island)) continue;
    island.is_rigid = false;
    island.is_pile = true;
  }
}

std::uint8_t Islands::rung_for(const Interval& interval, const Island& island) {
  double wanted =
      std::max(std::min(island.least_substeps, kFinestInStep), island.tethered_substeps);
  if (island.is_rigid && island.corner_substeps > 0)
    wanted = std::max(wanted, std::min(island.corner_substeps,
                                       kWorkForCorners / (island.contacts + island.supports)));
  double most = kSubstepLadder.back();
  if (island.contacts > 0) {
    const double affordable =
        std::max(kMostWork / (island.contacts + island.burden),
                 std::min(kMostWork / island.contacts, island.tethered_substeps));
    most = std::max(std::clamp(affordable, kAlwaysAffordable, kFinestInStep),
                    island.required_substeps);
    const double for_load =
        island.is_rigid ? 0 : interval.duration * std::sqrt(island.strain / kStiffness);
    const double care = care_for(island);
    const double for_blows =
        interval.duration * std::sqrt(island.jolt_squared / kStiffness) / kBlowOverlap;
    wanted =
        std::max({wanted, kSubstepsAmongBodies, (island.is_calm ? kCalmSubsteps : care) * for_load,
                  island.is_rigid ? 0 : substeps_for_stack(interval, island), care * for_blows});
    interval.budget.ran_out_of_substeps |= for_load > most && island.substeps_before >= most &&
                                           island.worst_overlap > 2 * kWorstOverlap;
  }

  const auto rung_of = [](double substeps) {
    return std::lower_bound(kSubstepLadder.begin(), kSubstepLadder.end(), substeps) -
           kSubstepLadder.begin();
  };
  auto rung = rung_of(std::min(wanted, most));
  const auto rung_before = rung_of(std::min<double>(island.substeps_before, most));

  if ((island.contacts > 0 || island.has_rods) && rung < rung_before) {
    const bool has_room = rung_of(std::min(wanted * kHeadroom, most)) < rung_before;
    rung = has_room && interval.state.steps % kStepsPerDescent == 0 ? rung_before - 1 : rung_before;
  }
  return static_cast<std::uint8_t>(rung);
}

}  // namespace carom
