#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/radix_sort.hpp"
#include "cloth/cloth_load_kernel.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// How a cloth is laid out for the kernel. It depends only on what joins what.
///
/// The bodies are taken in order of creation and cut into kStrips strips, which lie side by side.
/// In anything regular the strips look alike, so a rod has a twin in each of them, and the ends of
/// such a block are neighbours in memory. A rod with no twins gets a block to itself.
class SimdLayout {
 public:
  /// A rod from one centre to another.
  struct Thread {
    std::uint32_t link;
    std::uint32_t a;  // Places.
    std::uint32_t b;
    std::uint32_t block;

    [[nodiscard]] std::uint32_t lane() const { return a % kStrips; }
  };

  /// `members` are the rows of the free bodies.
  void lay_out(const Interval& interval, std::span<const std::uint32_t> links,
               std::span<const std::uint32_t> members);

  /// For each place, the row of its member or pin, or Movers::kNone. A place's lane is its strip.
  [[nodiscard]] std::span<const std::uint32_t> rows() const { return rows_; }
  /// In order of their links.
  [[nodiscard]] std::span<const Thread> threads() const { return threads_; }
  /// These two are in the order of a sweep.
  [[nodiscard]] std::span<const BlockEnds> blocks() const { return blocks_; }
  [[nodiscard]] std::span<const BlockLinks> links() const { return links_; }
  /// The other links: ropes, and rods that end on an arm, a mere point or a driven body.
  [[nodiscard]] std::span<const std::uint32_t> scalar_links() const { return scalar_links_; }

 private:
  /// The threads that have the same BlockEnds, as they are being gathered.
  struct Draft {
    BlockEnds ends;
    BlockLinks links;
    std::uint32_t earlier;  // Another draft that starts in the same group, or kNoDraft.
  };

  void place_bodies();
  void draft_blocks();
  void order_blocks();

  std::vector<std::uint32_t> rows_;
  std::vector<Thread> threads_;
  std::vector<BlockEnds> blocks_;
  std::vector<BlockLinks> links_;
  std::vector<std::uint32_t> scalar_links_;

  // Scratch.
  std::vector<std::uint32_t> bodies_;  // The rows of the members and the pins.
  std::vector<std::uint32_t> pins_;
  std::vector<std::uint32_t> places_;  // By a body's rank.
  std::vector<Draft> drafts_;
  std::vector<std::uint32_t> latest_drafts_;  // By group.
  std::vector<Keyed> order_;
  std::vector<Keyed> spare_order_;
  std::vector<std::uint32_t> blocks_by_draft_;
};

}  // namespace carom
