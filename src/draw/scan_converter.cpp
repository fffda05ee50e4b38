#include "draw/scan_converter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom::draw {

std::span<const ScanConverter::Span> ScanConverter::spans_of(const Path& path, int top,
                                                             int bottom) {
  constexpr double kFaintest = 1.0 / 512;  // Any less rounds to no paint at all.
  cells_.clear();
  for (const Contour& contour : path.contours) {
    Vec2 last = viewport_.to_pixels(contour.back());
    for (const Vec2 point : contour) {
      const Vec2 next = viewport_.to_pixels(point);
      add_edge(std::exchange(last, next), next, top, bottom);
    }
  }
  std::ranges::sort(cells_, {}, [](const Cell& cell) { return std::pair(cell.y, cell.x); });

  spans_.clear();
  double winding = 0;
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    const Cell& cell = cells_[index];
    const bool ends_row = index + 1 == cells_.size() || cells_[index + 1].y != cell.y;
    const int right = ends_row ? viewport_.width : cells_[index + 1].x;
    winding += cell.step;
    if (const double coverage = std::abs(winding); right > cell.x && coverage > kFaintest) {
      spans_.push_back({cell.y, cell.x, right, static_cast<float>(std::min(coverage, 1.0))});
    }
    if (ends_row) winding = 0;
  }
  return spans_;
}

void ScanConverter::add_edge(Vec2 from, Vec2 to, int top, int bottom) {
  const double sense = from.y < to.y ? -1 : 1;
  if (sense > 0) std::swap(from, to);
  const double first = std::max<double>(from.y, top);
  const double last = std::min<double>(to.y, bottom);
  if (!(first < last)) return;
  const auto x_at = [&](double y) {
    return from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
  };
  for (auto y = static_cast<int>(first); y < last; ++y) {
    const double upper = std::max<double>(first, y);
    const double lower = std::min<double>(last, y + 1);
    const auto [left, right] = std::minmax({x_at(upper), x_at(lower)});
    add_crossing(y, left, right, sense * (lower - upper));
  }
}

/// The part of an edge that lies in one row.
void ScanConverter::add_crossing(int y, double left, double right, double rise) {
  const double width = viewport_.width;
  if (!(left < width)) return;
  if (right <= 0) {
    cells_.push_back({y, 0, rise});
    return;
  }
  const auto rise_over = [&](double from, double to) {
    return left == right ? rise : rise * (to - from) / (right - left);
  };
  // What one pixel does not take of a piece of the edge is carried on to the next.
  double carried = left < 0 ? rise_over(left, 0) : 0;
  auto x = static_cast<int>(std::max(left, 0.0));
  for (; x <= right && x < width; ++x) {
    const double from = std::max<double>(left, x);
    const double to = std::min<double>(right, x + 1);
    const double piece = rise_over(from, to);
    const double beyond = piece * ((from + to) / 2 - x);
    cells_.push_back({y, x, std::exchange(carried, beyond) + piece - beyond});
  }
  cells_.push_back({y, x, carried});
}

}  // namespace carom::draw
