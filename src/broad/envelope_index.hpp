#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/arena_list.hpp"
#include "base/workers.hpp"
#include "broad/cell_grid.hpp"
#include "broad/envelope.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// Finds which envelopes meet, in time linear in their number. There is a grid for each size class,
/// so a giant does not widen everyone's cells. It may report a near miss, and omits no pair unless
/// thousands are in one place.
class EnvelopeIndex {
 public:
  /// Sorts `members`, which index `envelopes`, so that neighbours in space are mostly neighbours in
  /// the list. From here on an envelope goes by its place in that list.
  void build(std::span<const Envelope> envelopes, std::span<std::uint32_t> members);

  /// Lists each pair once, those across an edge last. `sorted` holds the members' envelopes in
  /// their new order. Returns false if there were too many to list.
  bool find_pairs(std::span<const Envelope> sorted, const Wrapping& wrapping, Workers& workers,
                  std::vector<Pair>& pairs);
  /// Appends (owner, member) for each member that meets the envelope, without wrapping. Returns the
  /// work.
  std::size_t probe(const Envelope& envelope, std::uint32_t owner, std::vector<Pair>& pairs);

  [[nodiscard]] double typical_reach() const { return typical_reach_; }
  [[nodiscard]] const Extent& extent() const { return extent_; }

 private:
  /// Members [begin, end) of one grid look for partners in another grid, or in their own.
  struct Task {
    const CellGrid* from;
    const CellGrid* in;
    std::uint32_t begin;
    std::uint32_t end;
  };

  void group_by_size(std::span<const Envelope> envelopes, std::span<std::uint32_t> members);
  void plan_tasks();
  static void run(const Task& task, std::span<const Envelope> sorted, std::size_t most,
                  Meetings& meetings);
  bool find_pairs_across_edges(std::span<const Envelope> sorted, const Wrapping& wrapping,
                               std::vector<Pair>& pairs);

  void gather(const Envelope& envelope, std::uint32_t owner, std::vector<Pair>& pairs);

  Arena arena_;  // Not the interval's, since in a cached island one build() serves many intervals.
  double typical_reach_ = 1;
  Extent extent_;
  ArenaList<CellGrid> grids_;  // One for each size class.
  ArenaList<std::uint32_t> class_ends_;
  ArenaList<std::uint64_t> odd_sized_;
  ArenaList<Task> tasks_;
  ArenaList<Meetings> meetings_by_task_;
  Meetings probed_;
};

}  // namespace carom
