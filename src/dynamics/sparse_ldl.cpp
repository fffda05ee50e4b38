#include "dynamics/sparse_ldl.hpp"

#include <utility>

#include "base/assert.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNoRow = ~0U;
// As a share of its diagonal entry. Below this, a pivot is nothing but rounding.
constexpr double kLeastPivot = 1e-14;

}  // namespace

void SparseLdl::restart(Arena& arena) {
  restart_all(arena, nodes_, entries_, by_column_, scattered_);
}

void SparseLdl::clear() {
  nodes_.clear();
  entries_.clear();
  factor_cost_ = 0;
}

// An entry of the matrix fills in L all the way up the elimination tree.
void SparseLdl::add_entry(std::uint32_t column) {
  const std::uint32_t row = size();
  CAROM_ASSERT(column < row);
  while (column != row && std::exchange(nodes_[column].last_seen, row) != row) {
    Node& node = nodes_[column];
    entries_.push_back({column, node.column_size});
    factor_cost_ += ++node.column_size;
    if (node.parent == kNoRow) node.parent = row;
    column = node.parent;
  }
}

void SparseLdl::end_row() {
  nodes_.push_back({kNoRow, kNoRow, static_cast<std::uint32_t>(entries_.size()), 0, 0, 0});
  std::ranges::sort(entries_of(size() - 1), {}, &Entry::column);
}

void SparseLdl::end_pattern() {
  std::uint32_t start = 0;
  for (Node& node : nodes_) node.column_start = std::exchange(start, start + node.column_size);
  by_column_.resize(start);
  for (std::uint32_t row = 0; row < size(); ++row) {
    for (Entry& entry : entries_of(row)) {
      entry.place += nodes_[entry.column].column_start;
      by_column_[entry.place].row = row;
    }
  }
  scattered_.resize(size(), 0);
}

std::span<SparseLdl::Entry> SparseLdl::entries_of(std::uint32_t row) {
  return {entries_.begin() + (row == 0 ? 0 : nodes_[row - 1].row_end),
          entries_.begin() + nodes_[row].row_end};
}

void SparseLdl::factor_row(std::uint32_t row, double diagonal) {
  Value* const values = by_column_.data();
  double* const scattered = scattered_.data();
  double pivot = diagonal;
  for (const auto [column, place] : entries_of(row)) {
    const double entry = std::exchange(scattered[column], 0);
    const double multiple = entry * nodes_[column].inverse_pivot;
    values[place].value = multiple;
    if (multiple == 0) continue;
    for (std::uint32_t above = nodes_[column].column_start; above < place; ++above)
      scattered[values[above].row] -= values[above].value * entry;
    pivot -= multiple * entry;
  }
  nodes_[row].inverse_pivot = diagonal > 0 ? 1 / std::max(pivot, kLeastPivot * diagonal) : 0;
}

void SparseLdl::solve(std::span<double> values) const {
  CAROM_ASSERT(values.size() == size());
  for (std::uint32_t index = 0; index < size(); ++index) {
    if (nodes_[index].inverse_pivot == 0) continue;
    const double known = values[index];
    for (const auto& [row, value] : column(index)) values[row] -= value * known;
  }
  for (std::uint32_t index = size(); index-- > 0;) {
    double unknown = 0;
    if (nodes_[index].inverse_pivot != 0) {
      unknown = values[index] * nodes_[index].inverse_pivot;
      for (const auto& [row, value] : column(index)) unknown -= value * values[row];
    }
    values[index] = unknown;
  }
}

}  // namespace carom
