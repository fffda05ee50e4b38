#pragma once

#include <carom/definitions.hpp>
#include <carom/ids.hpp>
#include <carom/reports.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "base/random.hpp"
#include "state/bodies.hpp"
#include "state/cached_island.hpp"
#include "state/controls.hpp"
#include "state/emitters.hpp"
#include "state/events.hpp"
#include "state/forces.hpp"
#include "state/free_bodies.hpp"
#include "state/joints.hpp"
#include "state/last_impacts.hpp"
#include "state/links.hpp"
#include "state/roster.hpp"
#include "state/sleep.hpp"
#include "state/waypoints.hpp"

namespace carom {

/// Running totals since the first step.
struct Tally {
  double start_energy = 0;
  double added_energy = 0;
  Energy::Lost lost;
  std::uint64_t impacts = 0;
  double bounds_impulse = 0;  // Along the normal, on all four sides.
  /// Under wrapping bounds, pressure × area × time: the integral of the kinetic energy of
  /// translation about the centre of mass, plus half of the sum of impulse × distance over pairs.
  double virial = 0;
};

/// The end of the last step that was cut short, from which whole steps are counted.
struct Epoch {
  std::uint64_t steps = 0;
  double time = 0;
};

/// Everything that decides how a world goes on. Copying it copies the world. Whatever is added
/// here must also be added to src/scene/saved.
struct State {
  WorldDef settings;
  Bodies bodies;
  Roster<WallId, WallDef> walls;
  Links links;
  Joints joints;
  std::vector<Inflation> inflations;
  std::map<BodyId, Drive> drives;  // Of the driven bodies that have a motion.
  std::vector<Grab> grabs;
  std::map<BodyId, Pulse> pulses;
  std::uint32_t families = 0;  // How many have been given out.
  Emitters emitters;
  Forces forces;
  Random random;
  std::uint64_t steps = 0;
  Epoch epoch;
  Tally tally;
  LastImpacts impacts;
  std::vector<Break> breaks;  // Of the last step.
  Events events;
  FreeBodies free_bodies;
  Waypoints waypoints;  // Empty between steps.
  std::vector<Warning> warnings;

  std::vector<RememberedContact>
      contacts;  // In a cached island, those between settled bodies come first.
  CachedIsland cached_island;
  std::vector<Reaction> reactions;
  Sleepers sleepers;
  /// Counts changes to whatever never moves: walls, fixed bodies and the default material.
  std::uint64_t scenery_version = 0;
  /// Counts the user's changes to the place, size or filter of a body, and to a link's filter. Only
  /// its changing matters, so it is not saved.
  std::uint64_t layout_version = 0;
  /// Set when the user places or resizes something, until the overlaps that this made are gone.
  /// The work of parting them is then the user's.
  bool parting_spawns = false;
  // What DomainDecomposition has learned. These are caches, like History.
  std::uint8_t halo_widenings = 0;
  std::uint8_t gas_setbacks = 0;  // How often in a row it has given a step up.

  /// The acceleration that its weight gives a body.
  [[nodiscard]] Vec2 gravity_on(std::size_t row) const {
    return settings.gravity * bodies.traits[row].gravity_scale;
  }

  /// That of the electric fields which fill the world. Like weight, it has a potential.
  [[nodiscard]] Vec2 electric_force_on(std::size_t row) const {
    Vec2 field;
    for (const auto& [key, def] : forces.electrics.entries()) {
      if (!def.region && is_among(def.groups, bodies.matter[row])) field += def.field;
    }
    return field * bodies.traits[row].charge;
  }

  [[nodiscard]] bool any_asleep() const { return !sleepers.islands.empty(); }
  // Of the links and the joints together.
  [[nodiscard]] std::size_t connection_rows() const { return links.rows() + joints.rows(); }
  [[nodiscard]] std::uint64_t connections_revision() const {
    return links.revision + joints.revision;
  }
  [[nodiscard]] bool any_joined() const { return connection_rows() > 0; }

  /// Whether a link or a joint ends on it.
  [[nodiscard]] bool is_joined(BodyId body) const {
    return !links.at(body).empty() || !joints.at(body).empty();
  }
  /// Whether other bodies can tell what is done to it. They cannot, for a sensor on its own.
  [[nodiscard]] bool is_felt(std::size_t row) const {
    return !bodies.is_sensor(row) || is_joined(bodies.identity[row].id);
  }
  /// Visits each link, and then each joint.
  void for_each_connection(const auto& visit) const {
    for (const Link& link : links.all) visit(link);
    for (const Joint& joint : joints.all) visit(joint);
  }

  /// Of a link or a joint. Within a step, both ends do unless they are fixed.
  [[nodiscard]] bool sleeps(const auto& link) const {
    const auto sleeps_at = [&](const LinkEnd& end) {
      const auto row = bodies.find(end.body);
      return row && bodies.history[*row].sleeps_in != 0;
    };
    return any_asleep() && (sleeps_at(link.from) || sleeps_at(link.to));
  }
};

/// The present time, or that so many steps later.
inline double time_of(const State& state, double more_steps = 0) {
  const auto steps = static_cast<double>(state.steps - state.epoch.steps);
  return state.epoch.time + (steps + more_steps) / state.settings.rate;
}

}  // namespace carom
