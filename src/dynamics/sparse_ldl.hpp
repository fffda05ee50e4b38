#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"

namespace carom {

/// The factors L·D·Lᵀ of a sparse positive definite matrix, made a row at a time. The pattern is
/// found once, and serves for any values, with any rows left out. Nothing is reordered, so the
/// caller's order decides the cost.
class SparseLdl {
 public:
  void restart(Arena& arena);

  /// The pattern is given row by row: the columns of a row's entries before the diagonal, which may
  /// repeat, and then its end.
  void clear();
  void add_entry(std::uint32_t column);
  void end_row();
  /// The multiplications that factor() takes at most, for the rows so far.
  [[nodiscard]] std::uint64_t factor_cost() const { return factor_cost_; }
  [[nodiscard]] std::uint64_t solve_cost() const { return 2 * entries_.size(); }
  void end_pattern();

  /// `scatter(row, values)` adds the row's entries before the diagonal to `values`, by column, and
  /// returns the diagonal's. To leave the row out it adds nothing, and returns 0.
  template <typename Scatter>
  void factor(const Scatter& scatter) {
    for (std::uint32_t row = 0; row < size(); ++row)
      factor_row(row, scatter(row, std::span<double>(scattered_)));
  }
  /// In place. The rows that were left out get 0.
  void solve(std::span<double> values) const;

 private:
  /// Of L.
  struct Entry {
    std::uint32_t column;
    std::uint32_t place;  // In `by_column_`.
  };
  struct Value {
    std::uint32_t row;
    double value;
  };
  struct Node {
    std::uint32_t parent;     // In the elimination tree.
    std::uint32_t last_seen;  // By this row.
    std::uint32_t row_end;    // In `entries_`.
    std::uint32_t column_size;
    std::uint32_t column_start;  // In `by_column_`.
    double inverse_pivot;
  };

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
  [[nodiscard]] std::span<Entry> entries_of(std::uint32_t row);
  [[nodiscard]] std::span<const Value> column(std::uint32_t index) const {
    return std::span(by_column_).subspan(nodes_[index].column_start, nodes_[index].column_size);
  }
  void factor_row(std::uint32_t row, double diagonal);

  ArenaList<Node> nodes_;
  ArenaList<Entry> entries_;  // By row, and in each by column.
  ArenaList<Value> by_column_;
  ArenaList<double> scattered_;  // Zeros, between rows.
  std::uint64_t factor_cost_ = 0;
};

}  // namespace carom
