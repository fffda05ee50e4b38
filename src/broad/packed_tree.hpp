#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "collide/extent.hpp"

namespace carom {

/// A packed R-tree: boxes in the order of a Z-shaped curve, under levels of boxes that each hold
/// the next few. It is looser than a BoxTree, but is built in a few passes, and so suits things
/// that have all just moved.
class PackedTree {
 public:
  void clear() { leaves_.clear(); }
  void add(const Extent& extent, std::uint64_t item) { leaves_.push_back({extent, item}); }
  void build();

  [[nodiscard]] std::size_t size() const { return leaves_.size(); }
  [[nodiscard]] Extent extent() const { return levels_.empty() ? Extent{} : levels_.back()[0]; }

  /// Calls `visit(item)` for each box that meets the place.
  template <typename Visit>
  void search(const Extent& place, const Visit& visit) const {
    if (!levels_.empty()) search_below(levels_.size() - 1, 0, place, visit);
  }

  /// Calls `visit(item)` for the boxes whose `distance(extent)` is within `range`, roughly the
  /// nearest first. A visit may shorten the range. A box is no nearer than one that holds it.
  template <typename Distance, typename Visit>
  void search_nearest(const Distance& distance, const double& range, const Visit& visit) const {
    if (!levels_.empty()) search_nearest_below(levels_.size() - 1, 0, distance, range, visit);
  }

 private:
  static constexpr std::size_t kFanOut = 8;  // A node's boxes then fill four cache lines.

  struct Leaf {
    Extent extent;
    std::uint64_t item = 0;
  };

  void sort_leaves();

  /// The children of a node are leaves if its level is 0.
  [[nodiscard]] std::size_t end_below(std::size_t level, std::size_t node) const {
    return std::min((node + 1) * kFanOut, level == 0 ? leaves_.size() : levels_[level - 1].size());
  }
  [[nodiscard]] const Extent& extent_below(std::size_t level, std::size_t child) const {
    return level == 0 ? leaves_[child].extent : levels_[level - 1][child];
  }

  template <typename Visit>
  void search_below(std::size_t level, std::size_t node, const Extent& place,
                    const Visit& visit) const {
    for (std::size_t child = node * kFanOut, end = end_below(level, node); child < end; ++child) {
      if (!extent_below(level, child).meets(place)) continue;
      if (level == 0) {
        visit(leaves_[child].item);
      } else {
        search_below(level - 1, child, place, visit);
      }
    }
  }

  template <typename Distance, typename Visit>
  void search_nearest_below(std::size_t level, std::size_t node, const Distance& distance,
                            const double& range, const Visit& visit) const {
    std::array<std::pair<double, std::size_t>, kFanOut> near;
    std::size_t count = 0;
    for (std::size_t child = node * kFanOut, end = end_below(level, node); child < end; ++child) {
      const double away = distance(extent_below(level, child));
      if (away > range) continue;
      std::size_t at = count++;
      for (; at > 0 && near[at - 1].first > away; --at) near[at] = near[at - 1];
      near[at] = {away, child};
    }
    for (std::size_t at = 0; at < count && near[at].first <= range; ++at) {
      if (level == 0) {
        visit(leaves_[near[at].second].item);
      } else {
        search_nearest_below(level - 1, near[at].second, distance, range, visit);
      }
    }
  }

  std::vector<Leaf> leaves_;
  std::vector<std::vector<Extent>> levels_;  // From just above the leaves up to the root.
};

}  // namespace carom
