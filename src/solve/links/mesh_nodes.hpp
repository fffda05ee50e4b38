#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solve/links/mesh_kernel.hpp"
#include "solve/slice_force.hpp"

namespace carom {

/// The bodies of a mesh during a leg, by their places in its Weave.
///
/// Most have no neighbour and feel only their rods and a steady acceleration. The mesh *keeps*
/// these and moves them itself, so they cost its batch nothing. It *borrows* the others for each
/// kick.
class MeshNodes {
 public:
  struct Node {
    double inverse_mass = 0;  // 0 for a pin or a gap.
    std::uint32_t mover = Movers::kNone;
    bool is_kept = false;
    bool was_placed = false;

    [[nodiscard]] bool is_borrowed() const { return !is_kept && mover != Movers::kNone; }
  };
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
  void gather(const Leg& leg, std::span<const std::uint32_t> rows);
  /// Once their batch is known. Each kept body gets the slot `first_slot` + its place, which must
  /// be past those of the batch.
  void load(const Leg& leg, std::uint8_t rung, std::uint32_t first_slot);
  /// Adds to a force that the rods exerted as the last leg ended.
  void recall(std::size_t place, Vec2 force) { pulls_.add(place, force); }
  /// After that. `on_slots` has more of it, as accelerations.
  void take_up_forces(SlicedBodies& bodies, const FreedomColumn& on_slots);

  /// Sets positions() to where the slice would end without the rods.
  void coast(const Kick& kick, const SlicedBodies& bodies, bool is_last);
  /// Relative to a point of the mesh.
  [[nodiscard]] Points& positions() { return now_; }
  /// These two copy how far the borrowed bodies move in the slice, to a column and back.
  void show_travel(const SlicedBodies& bodies, FreedomColumn& travel) const;
  void take_travel(const SlicedBodies& bodies, const FreedomColumn& travel);
  /// Gives the borrowed bodies the velocities that lead to positions(), and appends the kept movers
  /// that have left their envelopes.
  void settle(const Kick& kick, SlicedBodies& bodies, bool is_last,
              std::vector<std::uint32_t>& strays);
  /// The work that the rods did on the borrowed bodies in a kick.
  [[nodiscard]] double work_in(const Kick& kick, const SlicedBodies& bodies) const;
  /// Gives the kept bodies their final paths. Returns the work that the rods did on them in the
  /// leg.
  double finish(const Leg& leg);

  /// As in Batch, for a kept body. Its path is the chord of the slice.
  void publish(const Leg& leg, std::uint32_t mover, double slice_end);
  void absorb(const Leg& leg, std::uint32_t mover);
  void pause(const Leg& leg, std::uint32_t mover, double travelled);

  [[nodiscard]] Vec2 velocity_at(std::size_t place) const {
    return (now_.at(place) - before_.at(place)) * per_slice_;
  }
  [[nodiscard]] const Node& operator[](std::size_t place) const { return nodes_[place]; }
  [[nodiscard]] std::span<const Borrowed> borrowed() const { return borrowed_; }

 private:
  [[nodiscard]] Vec2 start_of(const Borrowed& node, const SlicedBodies& bodies) const {
    return bodies.position.linear(node.slot) - origin_;
  }
  void set_chord(std::size_t place, Vec2 end, Vec2 velocity);
  [[nodiscard]] double energy_at(std::size_t place, Vec2 velocity) const;

  std::vector<Node> nodes_;
  std::vector<Borrowed> borrowed_;
  std::uint32_t first_slot_ = 0;
  double slice_ = 0;  // The whole leg, until load().
  double per_slice_ = 0;
  double work_ = 0;  // On the kept bodies, less their present energy.
  Vec2 origin_;
  Points now_;      // As the present slice ends,
  Points before_;   // and as it began.
  Points fall_;     // Free acceleration × slice².
  Points pulls_;    // Forces as the leg begins. In its last slice, how far the rods move each body.
  Points centers_;  // Of the envelopes.
  std::vector<double> ranges_squared_;
};

}  // namespace carom
