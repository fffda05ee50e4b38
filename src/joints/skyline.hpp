#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace carom {

/// A symmetric positive definite matrix that keeps each row from its first entry to the diagonal.
/// Factoring fills in nothing outside that, so a chain takes linear time. It owns no memory.
class Skyline {
 public:
  /// Entry (i, j) is `values[diagonal - (i - j)]`, for j from `first_column` to i.
  struct Row {
    std::uint32_t first_column = 0;
    std::uint32_t diagonal = 0;
  };

  Skyline(std::span<const Row> rows, std::span<double> values) : rows_(rows), values_(values) {}

  [[nodiscard]] double& at(std::size_t row, std::size_t column) const {
    return values_[rows_[row].diagonal - (row - column)];
  }
  /// Replaces it with L·D·Lᵀ. A row that the earlier ones already imply is left out of solutions.
  void factor() const;
  /// Replaces the right-hand side with the solution.
  void solve(std::span<double> vector) const;

 private:
  std::span<const Row> rows_;
  std::span<double> values_;
};

}  // namespace carom
