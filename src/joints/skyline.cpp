#include "joints/skyline.hpp"

#include <algorithm>

namespace carom {
namespace {

// A pivot below this share of its diagonal is rounding.
constexpr double kLeastPivot = 1e-14;

}  // namespace

// The diagonal ends up holding the inverses of D.
void Skyline::factor() const {
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const std::size_t first = rows_[row].first_column;
    for (std::size_t column = first + 1; column < row; ++column) {
      for (std::size_t inner = std::max<std::size_t>(first, rows_[column].first_column);
           inner < column; ++inner) {
        at(row, column) -= at(row, inner) * at(column, inner);
      }
    }
    double pivot = at(row, row);
    for (std::size_t column = first; column < row; ++column) {
      const double factor = at(row, column) * at(column, column);
      pivot -= factor * at(row, column);
      at(row, column) = factor;
    }
    at(row, row) = pivot > kLeastPivot * at(row, row) ? 1 / pivot : 0;
  }
}

void Skyline::solve(std::span<double> vector) const {
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (std::size_t column = rows_[row].first_column; column < row; ++column) {
      vector[row] -= at(row, column) * vector[column];
    }
  }
  for (std::size_t row = 0; row < rows_.size(); ++row) vector[row] *= at(row, row);
  for (std::size_t row = rows_.size(); row-- > 0;) {
    for (std::size_t column = rows_[row].first_column; column < row; ++column) {
      vector[column] -= at(row, column) * vector[row];
    }
  }
}

}  // namespace carom
