#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/random.hpp"
#include "base/sort.hpp"

namespace carom {

/// Quantiles of a few values out of many: a sense of scale that outliers cannot spoil.
class Sample {
 public:
  /// Draws from value(0) to value(count - 1). There must be at least one.
  template <typename Value>
  Sample(std::size_t count, const Value& value) : size_(std::min(count, kMostValues)) {
    // Scrambled, because a regular stride through a lattice may see a single column.
    for (std::size_t draw = 0; draw < size_; ++draw) {
      values_[draw] =
          value(count == size_ ? draw : static_cast<std::size_t>(mix_bits(draw) % count));
    }
    sort_fully(values_.begin(), values_.begin() + static_cast<std::ptrdiff_t>(size_));
  }

  [[nodiscard]] double median() const { return values_[size_ / 2]; }
  /// The width of an even spread with the same middle three quarters.
  [[nodiscard]] double spread() const {
    return (values_[size_ - 1 - size_ / 8] - values_[size_ / 8]) * 4 / 3;
  }

 private:
  static constexpr std::size_t kMostValues = 48;

  std::array<double, kMostValues> values_{};
  std::size_t size_;
};

}  // namespace carom
