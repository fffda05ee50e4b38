#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/arena_list.hpp"
#include "cloth/cloth_nodes.hpp"
#include "cloth/cloth_threads.hpp"
#include "cloth/simd_layout.hpp"
#include "joints/reel.hpp"
#include "joints/strand.hpp"

namespace carom {

/// An articulation that has too many loops to be solved exactly, such as cloth.
///
/// Each substep moves every rod's ends back to its length, starting from no force (Macklin et al.
/// 2019, small steps). A rod is then a stiff damped spring, whose stretch falls with the square of
/// the substep. The rods are taken in one order and then in reverse: in one order only, their
/// forces have no potential, and a folded cloth flutters by itself.
///
/// Wherever it appears, `spare` is a column of the batch for the cloth to work in.
class Cloth {
 public:
  /// Whenever the links have changed. `members` are the rows of the free bodies, in order.
  void lay_out(const Interval& interval, std::span<const std::uint32_t> links,
               std::span<const std::uint32_t> members) {
    layout_.lay_out(interval, links, members);
  }
  /// As an interval begins: the links that the kernel cannot take, whose ends must be in the batch.
  std::span<const std::uint32_t> find_loose_links(const Interval& interval);
  /// Once all that acts on its bodies has tethered them.
  Bulk gather_nodes(const Interval& interval) { return nodes_.gather(interval, layout_.rows()); }
  /// After that, for the other links. See survey_threads().
  const ThreadSurvey& survey_threads(const Interval& interval, double least_load) {
    return threads_.survey(interval, nodes_, least_load);
  }
  [[nodiscard]] std::span<const SimdLayout::Thread> threads() const { return threads_.all(); }
  /// How many slots it may give to the bodies that it keeps.
  [[nodiscard]] std::size_t places() const { return layout_.rows().size(); }

  /// `spare` must be zero for the members.
  void load(const Interval& interval, std::uint8_t rung, std::uint32_t first_slot,
            SolverBodies& bodies, std::span<Twist> spare);
  /// Appends the kept movers that the kick's drift takes out of their envelopes.
  void solve(const Interval& interval, const Kick& kick, SolverBodies& bodies,
             std::span<Twist> spare, ArenaList<std::uint32_t>& strays);
  /// Books the kick, and returns the work done on the batch's bodies.
  double account(const Interval& interval, const Kick& kick, const SolverBodies& bodies);

  /// Energy that the rods take in this interval is part of an impact, and not their own damping.
  void jolt() { is_jolted_ = true; }
  [[nodiscard]] bool is_jolted() const { return is_jolted_; }
  /// The energy that the rods have taken in this interval.
  [[nodiscard]] double taken() const { return taken_; }
  void take(double energy) { taken_ += energy; }
  [[nodiscard]] ClothNodes& nodes() { return nodes_; }

 private:
  /// A rod or a rope that the kernel cannot take.
  struct LooseLink {
    Strand strand;
    Axis axis;  // In the last kick.
    Reel reel{};
    std::uint32_t link;
    bool is_rope;
    double force;  // In the last kick.
    double total_impulse = 0;
  };

  Reel plan_slack(const Interval& interval, std::uint32_t link, double distance, bool is_placed,
                  bool is_rope);
  void reel_threads(const Interval& interval);
  void solve_loose(const Interval& interval, const Kick& kick, const SolverBodies& bodies,
                   std::span<Twist> travel);
  double store(const Interval& interval);

  SimdLayout layout_;
  ClothNodes nodes_;
  ClothThreads threads_;
  std::vector<std::uint32_t> loose_links_;
  std::vector<LooseLink> loose_;
  std::vector<std::pair<std::uint32_t, double>> reeled_;  // Links, and by how much they shorten.
  double substep_ = 0;
  double taken_ = 0;
  bool is_jolted_ = false;
};

}  // namespace carom
