// Put ahead of every source of the small module. Each use of the library's std::sort costs several
// kilobytes, so this Shell sort takes its place, as the more constrained overload. The engine
// breaks every tie, so any sort gives the same order.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

namespace std {

template <contiguous_iterator Iterator, typename Less>
void sort(Iterator first, Iterator last, Less is_less) {
  auto* const items = to_address(first);
  const ptrdiff_t count = last - first;
  for (ptrdiff_t gap = count; gap > 1;) {
    gap = (gap / 5 * 2) | 1;
    for (ptrdiff_t next = gap; next < count; ++next) {
      auto item = std::move(items[next]);
      ptrdiff_t at = next;
      for (; at >= gap && is_less(item, items[at - gap]); at -= gap) {
        items[at] = std::move(items[at - gap]);
      }
      items[at] = std::move(item);
    }
  }
}

template <contiguous_iterator Iterator>
void sort(Iterator first, Iterator last) {
  std::sort(first, last, less<>());
}

}  // namespace std
