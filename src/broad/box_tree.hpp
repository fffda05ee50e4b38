#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "collide/extent.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// A bounding volume hierarchy, for things that seldom change.
class BoxTree {
 public:
  void reserve(std::size_t items);
  void add(const Extent& extent, std::uint32_t item) { leaves_.push_back({extent, 0, item}); }
  /// Of the items that were added since the last time.
  void build();

  [[nodiscard]] bool empty() const { return nodes_.empty(); }
  [[nodiscard]] Extent extent() const { return empty() ? Extent{} : nodes_[0].extent; }

  /// Calls `visit(item, extent, image)` for each copy of an item whose box meets the place.
  template <typename Visit>
  void search(const Extent& place, const Wrapping& wrapping, const Visit& visit) const {
    if (empty()) return;
    wrapping.for_each_image(nodes_[0].extent, place, [&](Image image) {
      const Vec2 offset = wrapping.offset(image);
      const Extent seen = place.moved_by(-offset);
      search_if(
          [&](const Extent& box) { return box.meets(seen); },
          [&](std::uint32_t item, const Extent& box) { visit(item, box.moved_by(offset), image); });
    });
  }

  /// Calls `visit(item, extent)` for each box that passes a test. So must any box that holds it.
  template <typename Test, typename Visit>
  void search_if(const Test& passes, const Visit& visit) const {
    for (std::uint32_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      if (!passes(node.extent)) {
        at = node.after;
      } else if (node.after == ++at) {
        visit(node.item, node.extent);
      }
    }
  }

 private:
  /// Nodes are in depth-first order, so a search needs no stack.
  struct Node {
    Extent extent;
    std::uint32_t after = 0;  // The next node that is not below this one.
    std::uint32_t item = 0;   // Of a leaf.
  };

  std::vector<Node> nodes_;
  // Scratch. A wall that is dragged has its tree rebuilt in every step.
  std::vector<Node> leaves_;
  std::vector<std::span<Node>> pending_;
};

}  // namespace carom
