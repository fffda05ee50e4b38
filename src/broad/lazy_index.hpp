#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "broad/packed_tree.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// The broad phase of queries. It scans a table until that has cost about as much as a tree would,
/// and then builds one. So a lone query after a change pays for no tree, and many share one. Any
/// number of threads may search at once, while the table does not change.
///
/// A `Table` has `rows()`, a `version()` that grows whenever a row moves or changes its extents,
/// and `for_each(first_row, visit)`, which calls `visit(item, extent)`. Rows may be added within a
/// version, and removed: a search may then still find their items.
class LazyIndex {
 public:
  /// Calls `visit(item, offset)` for each copy of an item whose box meets the place.
  template <typename Table, typename Visit>
  void search(const Table& table, const Extent& place, const Wrapping& wrapping,
              const Visit& visit) {
    const auto search_tree = [&](const PackedTree& tree) {
      wrapping.for_each_image(tree.extent(), place, [&](Image image) {
        const Vec2 offset = wrapping.offset(image);
        tree.search(place.moved_by(-offset), [&](std::uint64_t item) { visit(item, offset); });
      });
    };
    look(table, search_tree, [&](std::uint64_t item, const Extent& extent) {
      wrapping.for_each_image(extent, place,
                              [&](Image image) { visit(item, wrapping.offset(image)); });
    });
  }

  /// As PackedTree's, among the boxes that meet the place.
  template <typename Table, typename Distance, typename Visit>
  void search_nearest(const Table& table, const Extent& place, const Distance& distance,
                      const double& range, const Visit& visit) {
    const auto search_tree = [&](const PackedTree& tree) {
      tree.search_nearest(distance, range, visit);
    };
    look(table, search_tree, [&](std::uint64_t item, const Extent& extent) {
      if (extent.meets(place) && distance(extent) <= range) visit(item);
    });
  }

  /// How many items it has scanned or put into trees, ever.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  // Building a tree takes about as long as scanning its items this many times.
  static constexpr std::uint64_t kScansInABuild = 3;

  struct Snapshot {
    PackedTree tree;
    std::uint64_t version = 0;
    std::size_t rows = 0;
  };

  template <typename Table, typename SearchTree, typename Scan>
  void look(const Table& table, const SearchTree& search_tree, const Scan& scan) {
    const std::size_t seen = current_.load(std::memory_order_acquire);
    const Snapshot& snapshot = snapshots_[seen];
    const bool is_fresh = snapshot.version == table.version();
    const std::size_t first_row = is_fresh ? snapshot.rows : 0;
    const std::size_t indexed = is_fresh ? std::max(snapshot.tree.size(), snapshot.rows) : 0;
    if (indexed > 0) search_tree(snapshot.tree);
    if (first_row == table.rows()) return;

    std::uint64_t scanned = 0;
    table.for_each(first_row, [&](std::uint64_t item, const Extent& extent) {
      ++scanned;
      scan(item, extent);
    });
    scanned = std::max<std::uint64_t>(scanned, table.rows() - first_row);  // Some have no items.
    if (debt_version_.exchange(table.version()) != table.version()) debt_ = 0;
    work_ += scanned;
    if ((debt_ += scanned) >= kScansInABuild * (indexed + scanned)) rebuild(table, seen);
  }

  // Other threads go on with the old snapshot meanwhile. The new one leaves nothing to scan, so it
  // is not replaced until the table has changed, by when they are done.
  template <typename Table>
  void rebuild(const Table& table, std::size_t seen) {
    if (is_building_.exchange(true)) return;
    if (current_ == seen) {
      Snapshot& next = snapshots_[1 - seen];
      next.tree.clear();
      table.for_each(
          0, [&](std::uint64_t item, const Extent& extent) { next.tree.add(extent, item); });
      next.tree.build();
      next.version = table.version();
      next.rows = table.rows();
      work_ += next.tree.size();
      debt_ = 0;
      current_ = 1 - seen;
    }
    is_building_ = false;
  }

  std::array<Snapshot, 2> snapshots_;
  std::atomic<std::size_t> current_ = 0;
  std::atomic<bool> is_building_ = false;
  std::atomic<std::uint64_t> debt_ = 0;  // Items scanned since the last tree, in `debt_version_`.
  std::atomic<std::uint64_t> debt_version_ = 0;
  std::atomic<std::uint64_t> work_ = 0;
};

/// One for each kind of thing, since walls outlast the steps that move the others.
struct QueryIndexes {
  LazyIndex bodies;
  LazyIndex walls;
  LazyIndex solid_links;
  LazyIndex links;
};

}  // namespace carom
