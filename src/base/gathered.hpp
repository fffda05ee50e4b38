#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace carom {

/// The values at `rows`, in that order.
template <typename Value>
std::vector<Value> gathered(const std::vector<Value>& column, std::span<const std::uint32_t> rows) {
  std::vector<Value> values;
  values.reserve(rows.size());
  for (const std::uint32_t row : rows) values.push_back(column[row]);
  return values;
}

}  // namespace carom
