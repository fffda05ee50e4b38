#pragma once

#include <cstddef>
#include <cstdint>

#include "base/arena.hpp"
#include "base/budget.hpp"
#include "base/workers.hpp"
#include "broad/link_neighbours.hpp"
#include "broad/neighbours.hpp"
#include "forces/drag.hpp"
#include "state/constraint_graph.hpp"
#include "state/movers.hpp"
#include "state/state.hpp"
#include "state/wrapping.hpp"

namespace carom {

class ForceFields;
class OneWaySurfaces;

/// The stretch of time being solved, and what every stage works on. It is nearly always a whole
/// step: see count_intervals().
struct Interval {
  State& state;
  Movers& movers;
  const ConstraintGraph& graph;
  Neighbours& neighbours;
  LinkNeighbours& link_neighbours;
  OneWaySurfaces& one_way;
  Workers& workers;
  Arena& arena;  // It is reset as each interval begins.
  Budget& budget;
  const Drag& drag;
  const ForceFields& fields;
  Wrapping wrapping;
  double start_time = 0;  // Since the world began.
  double duration = 0;

  /// Whether bounces of this material die away, in or between them. If not, whatever a lasting
  /// contact takes along its normal is the method's error.
  [[nodiscard]] bool damps(Material material) const {
    return material.restitution < 1 || drag.is_present() || state.forces.has_flows();
  }
  /// Whether its meetings lose energy in any way, and so can end in rest.
  [[nodiscard]] bool dissipates(Material material) const {
    return damps(material) || material.friction > 0 || material.rolling_resistance > 0;
  }
  /// Whether drag, a fluid or a wind acts on it.
  [[nodiscard]] bool is_resisted(std::uint32_t mover) const {
    return drag.stiffness().is_resisted(movers.mover[mover].row);
  }

  /// Tells the sensors of the path that a mover takes from `time` on.
  void add_waypoint(std::uint32_t mover, double time, const Arc& arc,
                    const Rotation& rotation) const {
    state.waypoints.add(state.bodies, movers.mover[mover].row, start_time + time, arc, rotation);
  }
  void add_waypoint(std::uint32_t mover, double time) const {
    add_waypoint(mover, time, movers.path[mover].from(time), movers.rotation_from(mover, time));
  }

  [[nodiscard]] const Traits& traits_of(std::uint32_t mover) const {
    return state.bodies.traits[movers.mover[mover].row];
  }

  [[nodiscard]] bool is_settled(std::uint32_t mover) const {
    return mover < neighbours.settled_count();
  }

  /// Of a pair's first body from its second, before any path has changed.
  [[nodiscard]] Vec2 offset_at_start(const Pair& pair) const {
    const Vec2 offset = movers.path[pair.a].arc.position - movers.path[pair.b].arc.position;
    return wrapping.is_on() ? offset - wrapping.offset(pair.image) : offset;
  }
  /// The motion of a pair's first body relative to its second, from `time` on.
  [[nodiscard]] Arc relative_arc(const Pair& pair, double time) const {
    return movers.path[pair.a]
        .from(time)
        .relative_to(movers.path[pair.b].from(time))
        .relative_to(wrapping.offset(pair.image));
  }
  /// The motion of a pair's body in the frame where its surface is, from `time` on.
  [[nodiscard]] Arc arc_by_surface(const Pair& pair, double time) const {
    return movers.path[pair.a].from(time).relative_to(wrapping.offset(pair.image));
  }
};

}  // namespace carom
