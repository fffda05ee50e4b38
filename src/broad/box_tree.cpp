#include "broad/box_tree.hpp"

#include <algorithm>
#include <utility>

#include "base/room.hpp"

namespace carom {

void BoxTree::reserve(std::size_t items) {
  make_room(leaves_, items);
  make_room(nodes_, 2 * items);
  make_room(pending_, 1);  // What that spares is more than the depth of any tree.
}

void BoxTree::build() {
  nodes_.clear();
  if (!leaves_.empty()) pending_.emplace_back(leaves_);
  while (!pending_.empty()) {
    const std::span<Node> group = pending_.back();
    pending_.pop_back();

    Node node{.extent = {},
              .after = static_cast<std::uint32_t>(nodes_.size() + 2 * group.size() - 1),
              .item = group[0].item};
    Extent middles;
    for (const Node& leaf : group) {
      node.extent.include(leaf.extent);
      middles.include(Extent::around(leaf.extent.low + leaf.extent.high, 0));
    }
    nodes_.push_back(node);
    if (group.size() == 1) continue;

    // Halve it along its longer side. Ties go by index, so every library builds the same tree.
    const Vec2 size = middles.high - middles.low;
    const Vec2 axis = size.x >= size.y ? Vec2{1, 0} : Vec2{0, 1};
    const auto rank = [&](const Node& leaf) {
      return std::pair(dot(leaf.extent.low + leaf.extent.high, axis), leaf.item);
    };
    const std::size_t half = group.size() / 2;
    std::nth_element(group.begin(), group.begin() + static_cast<std::ptrdiff_t>(half), group.end(),
                     [&](const Node& a, const Node& b) { return rank(a) < rank(b); });
    pending_.push_back(group.subspan(half));
    pending_.push_back(group.first(half));
  }
  leaves_.clear();
}

}  // namespace carom
