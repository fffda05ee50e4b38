#pragma once

#include <algorithm>
#include <functional>

namespace carom {

/// Values may only tie if they are alike, so that any algorithm leaves the same order.
template <typename Iterator, typename Less = std::less<>>
void sort_fully(Iterator begin, Iterator end, Less less = {}) {
  std::sort(begin, end, less);
}

}  // namespace carom
