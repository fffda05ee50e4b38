#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace carom {

/// Values may only tie if they are alike, so that any algorithm leaves the same order.
template <typename Iterator, typename Less = std::less<>>
void sort_fully(Iterator begin, Iterator end, Less less = {}) {
  std::sort(begin, end, less);
}

/// Leaves one of each value, in order.
template <typename Value>
void sort_and_thin(std::vector<Value>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace carom
