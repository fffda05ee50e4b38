#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "base/room.hpp"

namespace carom {

struct Keyed {
  std::uint64_t key;
  std::uint32_t value;
};

/// Sorts by key, and keeps the order of those that tie. It takes a pass for each byte in which any
/// keys differ.
inline void radix_sort(std::vector<Keyed>& items, std::vector<Keyed>& scratch) {
  std::uint64_t differing = 0;
  for (const Keyed& item : items) differing |= item.key ^ items[0].key;
  refit(scratch, items.size());
  for (unsigned shift = 0; shift < 64; shift += 8) {
    if ((differing >> shift & 0xffU) == 0) continue;
    std::array<std::uint32_t, 257> next{};
    for (const Keyed& item : items) ++next[(item.key >> shift & 0xffU) + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (const Keyed& item : items) scratch[next[item.key >> shift & 0xffU]++] = item;
    items.swap(scratch);
  }
}

}  // namespace carom
