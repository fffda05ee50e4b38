#include "forces/lennard_jones_forces.hpp"

#include <algorithm>
#include <cmath>

#include "base/room.hpp"
#include "forces/inverse_square.hpp"

namespace carom {
namespace {

// Radians of the hardest meeting in a substep. It grows with the root of the number of atoms, as
// their errors cancel and few meetings come near to the hardest.
constexpr double kFinestAtomTurn = 0.01;
constexpr double kCoarsestAtomTurn = 0.25;
// Leapfrog is unstable from 2 on.
constexpr double kMostAtomTurn = 1;
// Atoms keep the substeps that they had, until they want fewer than this share of them.
constexpr double kFewerSubsteps = 0.4;

/// That any body may reach in the interval, but for the atoms' own forces. Any may strike an atom.
double top_speed_in(const Interval& interval) {
  double speed_squared = 0;
  double acceleration_squared = 0;
  for (std::uint32_t mover = 0; mover < interval.movers.count(); ++mover) {
    const Arc& arc = interval.movers.path[mover].arc;
    speed_squared = std::max(speed_squared, length_squared(arc.velocity));
    acceleration_squared = std::max(acceleration_squared, length_squared(arc.acceleration));
  }
  return std::sqrt(speed_squared) + std::sqrt(acceleration_squared) * interval.duration;
}

/// Substeps that followed the hardest meeting up and down would heat the atoms.
double steadied(double substeps, const History& history) {
  const double before = history.batch == kNoBatch ? 0 : kSubstepLadder[history.batch];
  return substeps > kFewerSubsteps * before ? std::max(substeps, before) : substeps;
}

}  // namespace

void LennardJonesForces::enrol(const Interval& interval, Islands& islands) {
  const auto laws = interval.state.forces.lennard_jones.entries();
  substances_.resize(laws.size());
  if (laws.empty()) return;
  const double top_speed = top_speed_in(interval);
  for (std::size_t index = 0; index < laws.size(); ++index) {
    substances_[index].atoms.gather(interval.state, laws[index].def);
    enrol(interval, islands, top_speed, substances_[index]);
  }
}

void LennardJonesForces::enrol(const Interval& interval, Islands& islands, double top_speed,
                               Substance& substance) {
  auto& [atoms, moving, pace, virial] = substance;
  virial = atoms.find_forces();
  interval.budget.plan(atoms.list().work());
  moving.clear();
  make_room(moving, atoms.rows().size());
  double inverse_mass = 0;
  for (std::uint32_t atom = 0; atom < atoms.rows().size(); ++atom) {
    const std::uint32_t mover = interval.neighbours.movers_by_row()[atoms.rows()[atom]];
    if (mover == Movers::kNone) continue;
    moving.push_back({atom, mover});
    const double own = interval.movers.mover[mover].inverse_mass;
    interval.movers.path[mover].arc.acceleration += atoms.forces()[atom] * own;
    inverse_mass = std::max(inverse_mass, own);
  }
  if (inverse_mass == 0) return moving.clear();

  // Two of the lightest, head on at the top speed. Heavier ones come a little closer, but slower.
  const double energy = square(top_speed) / inverse_mass + atoms.most_energy();
  pace = std::sqrt(2 * inverse_mass * atoms.law().stiffness_at(energy));
  const double turn =
      std::min(kFinestAtomTurn * std::sqrt(static_cast<double>(moving.size())), kCoarsestAtomTurn);
  const Bodies& bodies = interval.state.bodies;
  const History& history = bodies.history[atoms.rows()[moving.front().atom]];
  const double substeps =
      std::min(steadied(pace * interval.duration / turn, history), most_pass_substeps(bodies));
  for (const Moving& each : moving) {
    islands.join(moving.front().mover, each.mover);
    islands.tether(interval, each.mover, substeps);
  }
  islands.require(moving.front().mover, substeps);
}

bool LennardJonesForces::load(const Interval& interval, std::uint8_t rung) {
  bool any = false;
  for (const Substance& substance : substances_) {
    if (!substance.is_in(interval, rung)) continue;
    any = true;
    const Atoms& atoms = substance.atoms;
    interval.budget.plan(std::uint64_t{atoms.rows().size() + atoms.list().pair_count() / 2} *
                         kSubstepLadder[rung]);
    interval.budget.garbled_atoms |=
        substance.pace * interval.duration > kMostAtomTurn * kSubstepLadder[rung];
  }
  return any;
}

void LennardJonesForces::accelerate(const Interval& interval, const Kick& kick,
                                    SolverBodies& bodies) {
  const std::vector<Mover>& movers = interval.movers.mover;
  for (Substance& substance : substances_) {
    if (!substance.is_in(interval, kick.rung)) continue;
    auto& [atoms, moving, pace, virial] = substance;
    for (const auto& [atom, mover] : moving)
      atoms.move(atom, bodies.all[movers[mover].slot].position);
    virial = atoms.find_forces();
    interval.budget.garbled_atoms |= !atoms.list().is_whole();
    for (const auto& [atom, mover] : moving)
      bodies.applied[movers[mover].slot].linear +=
          atoms.forces()[atom] * movers[mover].inverse_mass;
  }
}

/// A driven atom works against the force on it.
void LennardJonesForces::account(const Interval& interval, const Kick& kick,
                                 const SolverBodies& bodies) {
  Tally& tally = interval.state.tally;
  FreeBodies& free_bodies = interval.state.free_bodies;
  for (const Substance& substance : substances_) {
    if (!substance.is_in(interval, kick.rung)) continue;
    if (interval.wrapping.is_on()) tally.virial += substance.virial * kick.duration / 2;
    if (interval.neighbours.driven_rows().empty() && !free_bodies.any()) continue;
    for (const auto& [atom, mover] : substance.moving) {
      const Mover& body = interval.movers.mover[mover];
      const Vec2 impulse = substance.atoms.forces()[atom] * kick.duration;
      free_bodies.add(body.row, BodyForceType::kLennardJones, impulse);
      if (body.is_driven())
        tally.added_energy -= dot(impulse, bodies.mean_velocities()[body.slot].linear);
    }
  }
}

}  // namespace carom
