#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/arena_list.hpp"
#include "cloth/cloth_node_kernel.hpp"
#include "dynamics/substep_force.hpp"

namespace carom {

/// The bodies of a cloth during an interval, by their places in its SimdLayout.
///
/// Most have no neighbour and feel only their rods and a steady acceleration. The cloth *owns*
/// these and moves them itself, so they cost its batch nothing. It *shares* the others with its
/// batch in each kick.
class ClothNodes {
 public:
  struct Shared {
    std::uint32_t place;
    std::uint32_t mover;
    std::uint32_t slot = 0;
    Twist pull{};     // The acceleration that the rods gave in the last kick.
    Twist guess{};    // Its velocity in this substep, if they do the same again,
    Vec2 coasting{};  // and without them.
  };

  /// Takes as its own the members that nothing has tethered.
  BodyTotals gather(const Interval& interval, std::span<const std::uint32_t> rows);
  [[nodiscard]] const Points& first_velocities() const { return all_.velocities; }
  /// For the forces that the threads exerted as the last interval ended. They start as zeros.
  [[nodiscard]] Points& first_pulls() { return all_.pulls; }
  /// As an acceleration.
  [[nodiscard]] Vec2 first_pull_on(const Shared& node) const {
    return all_.pulls.at(node.place) * all_.inverse_masses[node.place];
  }
  /// Once those are known, and their batch is. Each owned body gets the slot `first_slot` + its
  /// place, which must be past those of the batch.
  void load(const Interval& interval, std::uint8_t rung, std::uint32_t first_slot,
            const SolverBodies& bodies);
  /// After that, once the other links have added their pulls to the accelerations.
  void take_up_forces(SolverBodies& bodies);

  /// Sets positions() to where the substep would end without the rods.
  void coast(const Kick& kick, SolverBodies& bodies, bool is_last);
  /// Relative to a point of the cloth.
  [[nodiscard]] Points& positions() { return all_.now; }
  /// Gives the shared bodies the velocities that lead to positions(), and the reverse.
  void write_velocities(SolverBodies& bodies) const;
  void read_velocities(const SolverBodies& bodies);
  /// Ends the kick, and appends the owned movers that have left their envelopes.
  void settle(const Kick& kick, SolverBodies& bodies, bool is_last,
              ArenaList<std::uint32_t>& strays);
  /// The work that the rods did on the shared bodies in a kick.
  [[nodiscard]] double work_in(const Kick& kick, const SolverBodies& bodies) const;
  /// Gives the owned bodies their final paths. Returns the work that the rods did on them in the
  /// interval.
  double finish(const Interval& interval);

  /// As in Batch, for a owned body. Its path is the chord of the substep.
  void publish(const Interval& interval, std::uint32_t mover, double substep_end);
  void absorb(const Interval& interval, std::uint32_t mover);
  void pause(const Interval& interval, std::uint32_t mover, double travelled);

  [[nodiscard]] std::span<const double> inverse_masses() const { return all_.inverse_masses; }
  [[nodiscard]] bool any_placed() const { return any_placed_; }
  [[nodiscard]] std::span<const Shared> shared() const { return shared_; }

 private:
  [[nodiscard]] Vec2 coasted(const Shared& node, const SolverBodies& bodies) const {
    return (bodies.all[node.slot].position - all_.origin) + node.coasting * substep_;
  }
  [[nodiscard]] Vec2 velocity_at(std::size_t place) const {
    return (all_.next.at(place) - all_.now.at(place) - all_.fall.at(place)) * per_substep_;
  }
  void sort_out(const Interval& interval, std::span<const std::uint32_t> rows);
  void set_chord(std::size_t place, Vec2 end, Vec2 velocity);
  void watch_envelopes(double travel, ArenaList<std::uint32_t>& strays);

  NodeColumns all_;
  std::vector<std::uint32_t> pins_;  // Places.
  std::vector<Shared> shared_;
  std::uint32_t first_slot_ = 0;
  bool any_placed_ = false;
  double substep_ = 0;
  double per_substep_ = 0;
  double work_ = 0;  // On the owned bodies, less their present energy.
  double widest_range_ = 0;
  double room_ = 0;  // No owned body is nearer than this to leaving its envelope.
};

}  // namespace carom
