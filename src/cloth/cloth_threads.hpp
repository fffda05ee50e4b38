#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cloth/cloth_load_kernel.hpp"
#include "cloth/cloth_nodes.hpp"
#include "cloth/simd_layout.hpp"
#include "joints/reel.hpp"

namespace carom {

/// The threads of a cloth during an interval, in the blocks of its SimdLayout.
///
/// It reads their loads from the state in every interval, so nothing can go stale. That is done a
/// block at a time, for threads that simply keep their lengths. Any others must then be given
/// reels.
class ClothThreads {
 public:
  /// Takes up the SIMD layout's threads, but appends those that cross an edge to `scalar_links`.
  void choose(const Interval& interval, const SimdLayout& layout,
              std::vector<std::uint32_t>& scalar_links);
  /// Also gives the nodes the forces that the threads last exerted.
  ThreadSurvey survey(const Interval& interval, ClothNodes& nodes, double least_load);
  /// Whether they can go on without reels, if no end was placed.
  [[nodiscard]] bool are_settled_at(double substep) const {
    return are_settled_ && substep == last_substep_;
  }
  /// `substep` is a share of the interval.
  void set_reel(const SimdLayout::Thread& thread, const Reel& reel, double substep);

  /// Forth, and then back.
  void sweep_forth(bool is_last, Points& positions);
  void sweep_back(Points& positions) { sweep_rods(blocks_, Way::kBack, positions); }
  /// Before the first sweep, in a world where links can break.
  void limit_by_strength(const Interval& interval, const ClothNodes& nodes, double substep);
  /// After a substep: lets go of the threads that have pulled with all their strength.
  void drop_spent();
  /// Notes what they carried. Returns their sag: see ThreadTotals.
  double store(const Interval& interval, ClothNodes& nodes, double substep, double hung_load);

  [[nodiscard]] std::span<const SimdLayout::Thread> all() const { return threads_; }

 private:
  struct Spent {
    std::size_t block;
    std::size_t lane;
    double tugs;  // As it let go.
  };

  [[nodiscard]] Threading threading(const Interval& interval, ClothNodes& nodes) const {
    return {links_.data(), interval.state.links.load.data(), nodes.positions().data(),
            nodes.inverse_masses().data()};
  }

  std::span<const SimdLayout::Thread> threads_;
  std::span<const BlockLinks> links_;
  RodBlocks blocks_;
  bool are_settled_ = false;
  double last_substep_ = 0;            // Of the first thread.
  std::vector<ByStrip> earlier_tugs_;  // Before the last substep.
  ArenaList<ByStrip> most_tugs_;       // Empty if none can break.
  ArenaList<Spent> spent_;
  // Under wrapping bounds, the two spans are of these.
  std::vector<SimdLayout::Thread> unbroken_threads_;
  std::vector<BlockLinks> unbroken_links_;
};

}  // namespace carom
