#pragma once

#include <algorithm>
#include <functional>

namespace carom {

/// Values may only tie if they are alike, so that any algorithm leaves the same order.
template <typename Iterator, typename Less = std::less<>>
void sort_fully(Iterator begin, Iterator end, Less less = {}) {
#ifdef CAROM_BUILD_FOR_SIZE
  // Each instance of std::sort takes 4 KB of WebAssembly.
  std::make_heap(begin, end, less);
  std::sort_heap(begin, end, less);
#else
  std::sort(begin, end, less);
#endif
}

}  // namespace carom
