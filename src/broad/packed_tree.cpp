#include "broad/packed_tree.hpp"

#include <bit>
#include <numeric>
#include <span>

namespace carom {
namespace {

constexpr unsigned kMostCurveBits = 8;  // Along each axis, in one pass. Its counts stay in a cache.

/// Puts a 0 before each of 8 bits.
constexpr std::uint32_t spread_bits(std::uint32_t bits) {
  bits = (bits | (bits << 4U)) & 0x0f0fU;
  bits = (bits | (bits << 2U)) & 0x3333U;
  return (bits | (bits << 1U)) & 0x5555U;
}

}  // namespace

// A counting sort into about as many squares as there are leaves. A crowded square is sorted again
// by itself, so that a few strays far away do no harm.
void PackedTree::sort_leaves() {
  const auto middle_of = [](const Leaf& leaf) { return leaf.extent.low + leaf.extent.high; };
  std::vector<Leaf> unsorted;
  std::vector<std::uint32_t> keys;
  std::vector<std::uint32_t> starts;
  std::vector<std::span<Leaf>> pending{leaves_};
  while (!pending.empty()) {
    const std::span<Leaf> group = pending.back();
    pending.pop_back();
    Extent middles;
    for (const Leaf& leaf : group) middles.include(Extent::around(middle_of(leaf), 0));
    const double width = largest_component(middles.high - middles.low);
    if (!(width > 0 && width < Extent::kFar)) continue;

    const std::uint32_t across =
        1U << std::min(kMostCurveBits, static_cast<unsigned>(std::bit_width(group.size()) + 1) / 2);
    const auto bits_of = [&](double offset) {
      return spread_bits(std::min(across - 1, static_cast<std::uint32_t>(offset / width * across)));
    };
    keys.clear();
    starts.assign(std::size_t{across} * across + 1, 0);
    for (const Leaf& leaf : group) {
      const Vec2 offset = middle_of(leaf) - middles.low;
      keys.push_back(bits_of(offset.x) | (bits_of(offset.y) << 1U));
      ++starts[keys.back() + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::size_t key = 0; key + 1 < starts.size(); ++key) {
      const std::size_t count = starts[key + 1] - starts[key];
      if (count > kFanOut) pending.push_back(group.subspan(starts[key], count));
    }
    unsorted.assign(group.begin(), group.end());
    for (std::size_t at = 0; at < group.size(); ++at) group[starts[keys[at]]++] = unsorted[at];
  }
}

void PackedTree::build() {
  levels_.clear();
  if (leaves_.empty()) return;
  sort_leaves();
  for (std::size_t below = leaves_.size(); levels_.empty() || below > 1;) {
    std::vector<Extent> nodes((below + kFanOut - 1) / kFanOut);
    for (std::size_t child = 0; child < below; ++child) {
      nodes[child / kFanOut].include(extent_below(levels_.size(), child));
    }
    below = nodes.size();
    levels_.push_back(std::move(nodes));
  }
}

}  // namespace carom
