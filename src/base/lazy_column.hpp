#pragma once

#include <cstddef>
#include <vector>

namespace carom {

/// A column that takes no memory until a value in it is other than blank.
template <typename Value>
class LazyColumn {
 public:
  /// Empty, or one for each row.
  std::vector<Value> values;

  [[nodiscard]] const Value& operator[](std::size_t row) const {
    return values.empty() ? kBlank : values[row];
  }

  /// `rows` is how many there are.
  [[nodiscard]] Value& edit(std::size_t row, std::size_t rows) {
    values.resize(rows);
    return values[row];
  }

 private:
  static inline const Value kBlank{};
};

}  // namespace carom
