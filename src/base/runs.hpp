#pragma once

#include <cstddef>
#include <span>

namespace carom {

/// Calls `visit(run)` for each run of consecutive items that have the same `key(item)`.
template <typename Item, typename Key, typename Visit>
void for_each_run(std::span<Item> items, const Key& key, const Visit& visit) {
  while (!items.empty()) {
    std::size_t count = 1;
    while (count < items.size() && key(items[count]) == key(items[0])) ++count;
    visit(items.first(count));
    items = items.subspan(count);
  }
}

}  // namespace carom
