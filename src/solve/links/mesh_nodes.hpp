#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/arena_list.hpp"
#include "solve/links/mesh_node_kernel.hpp"
#include "solve/slice_force.hpp"

namespace carom {

/// The bodies of a mesh during a leg, by their places in its Weave.
///
/// Most have no neighbour and feel only their rods and a steady acceleration. The mesh *keeps*
/// these and moves them itself, so they cost its batch nothing. It *borrows* the others for each
/// kick.
class MeshNodes {
 public:
  /// For each degree of freedom of a disc.
  struct Rate {
    Vec2 linear;
    double rim = 0;
  };
  struct Borrowed {
    std::uint32_t place;
    std::uint32_t slot = 0;
    Rate pull{};            // The acceleration that the rods gave in the last kick.
    Rate coasting{};        // Its travel in this slice without them.
    double rim_travel = 0;  // With them.
  };

  /// Keeps the members that nothing has tethered.
  Bulk gather(const Leg& leg, std::span<const std::uint32_t> rows);
  [[nodiscard]] const Points& first_velocities() const { return all_.velocities; }
  /// For the forces that the threads exerted as the last leg ended. They start as zeros.
  [[nodiscard]] Points& first_pulls() { return all_.pulls; }
  /// As an acceleration.
  [[nodiscard]] Vec2 first_pull_on(const Borrowed& node) const {
    return all_.pulls.at(node.place) * all_.inverse_masses[node.place];
  }
  /// Once those are known, and their batch is. Each kept body gets the slot `first_slot` + its
  /// place, which must be past those of the batch.
  void load(const Leg& leg, std::uint8_t rung, std::uint32_t first_slot);
  /// After that. `on_slots` has the pulls of the other links, as accelerations.
  void take_up_forces(SlicedBodies& bodies, const FreedomColumn& on_slots);

  /// Sets positions() to where the slice would end without the rods.
  void coast(const Kick& kick, const SlicedBodies& bodies, bool is_last);
  /// Relative to a point of the mesh.
  [[nodiscard]] Points& positions() { return all_.now; }
  /// These two copy how far the borrowed bodies move in the slice, to a column and back.
  void show_travel(const SlicedBodies& bodies, FreedomColumn& travel) const;
  void take_travel(const SlicedBodies& bodies, const FreedomColumn& travel);
  /// Gives the borrowed bodies the velocities that lead to positions(), and appends the kept movers
  /// that have left their envelopes.
  void settle(const Kick& kick, SlicedBodies& bodies, bool is_last,
              ArenaList<std::uint32_t>& strays);
  /// The work that the rods did on the borrowed bodies in a kick.
  [[nodiscard]] double work_in(const Kick& kick, const SlicedBodies& bodies) const;
  /// Gives the kept bodies their final paths. Returns the work that the rods did on them in the
  /// leg.
  double finish(const Leg& leg);

  /// As in Batch, for a kept body. Its path is the chord of the slice.
  void publish(const Leg& leg, std::uint32_t mover, double slice_end);
  void absorb(const Leg& leg, std::uint32_t mover);
  void pause(const Leg& leg, std::uint32_t mover, double travelled);

  [[nodiscard]] std::span<const double> inverse_masses() const { return all_.inverse_masses; }
  [[nodiscard]] bool any_placed() const { return any_placed_; }
  [[nodiscard]] const MeshNode& operator[](std::size_t place) const { return all_.nodes[place]; }
  [[nodiscard]] std::span<const Borrowed> borrowed() const { return borrowed_; }

 private:
  [[nodiscard]] Vec2 start_of(const Borrowed& node, const SlicedBodies& bodies) const {
    return bodies.position.linear(node.slot) - all_.origin;
  }
  [[nodiscard]] Vec2 velocity_at(std::size_t place) const {
    return (all_.next.at(place) - all_.now.at(place) - all_.fall.at(place)) * per_slice_;
  }
  void sort_out(const Leg& leg, std::span<const std::uint32_t> rows);
  void set_chord(std::size_t place, Vec2 end, Vec2 velocity);
  void watch_envelopes(double travel, ArenaList<std::uint32_t>& strays);

  NodeColumns all_;
  std::vector<std::uint32_t> pins_;  // Places.
  std::vector<Borrowed> borrowed_;
  std::uint32_t first_slot_ = 0;
  bool any_placed_ = false;
  double slice_ = 0;
  double per_slice_ = 0;
  double work_ = 0;  // On the kept bodies, less their present energy.
  double widest_range_ = 0;
  double room_ = 0;  // No kept body is nearer than this to leaving its envelope.
};

}  // namespace carom
