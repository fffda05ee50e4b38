#include "state/bodies.hpp"

#include <algorithm>
#include <utility>

#include "base/gathered.hpp"
#include "base/room.hpp"
#include "state/geometry.hpp"

namespace carom {

template <typename Visit>
void Bodies::for_each_column(const Visit& visit) {
  visit(motion);
  visit(previous);
  visit(matter);
  if (!geometry.values.empty()) visit(geometry.values);
  if (!push.values.empty()) visit(push.values);
  if (!traits.values.empty()) visit(traits.values);
  visit(identity);
  visit(history);
}

/// A vector that grows by itself has touched its new memory before it can ask for huge pages.
void Bodies::set_capacity(std::size_t capacity) {
  for_each_column([&](auto& column) {
    const auto old = std::exchange(column, {});
    reserve_exactly(column, capacity);
    column.resize(old.size());
    std::copy(old.begin(), old.end(), column.begin());
  });
}

std::uint32_t Bodies::add(const Motion& new_motion, const Matter& new_matter,
                          std::shared_ptr<const Geometry> new_geometry) {
  // Memory stays flat even for a program that adds and removes without ever stepping.
  if (holes_ > count()) close_holes();
  if (rows() == identity.capacity()) set_capacity(std::max<std::size_t>(2 * rows(), 1));

  const auto row = static_cast<std::uint32_t>(rows());
  for_each_column([](auto& column) { column.emplace_back(); });
  motion[row] = new_motion;
  previous[row] = {new_motion.position, new_motion.angle};
  matter[row] = new_matter;
  if (new_geometry) {
    ++shaped_count;
    corner_count += new_geometry->corner_count();
    geometry.edit(row, rows()) = std::move(new_geometry);
  }
  enrol(identity[row], row);
  return row;
}

void Bodies::expect(std::size_t more) {
  // A few are left to the usual doubling, so that many small calls take linear time.
  if (more > rows() && rows() + more > identity.capacity()) set_capacity(rows() + more);
}

void Bodies::trim() {
  if (identity.capacity() > rows() + rows() / 16) set_capacity(rows());
}

void Bodies::resize(std::size_t rows) {
  for_each_column([&](auto& column) { refit(column, rows); });
}

void Bodies::remove(std::uint32_t row) {
  strike_off(identity[row]);
  if (geometry[row]) {
    const auto gone = std::exchange(geometry.values[row], nullptr);
    --shaped_count;
    corner_count -= gone->corner_count();
  }
  ++holes_;
}

void Bodies::close_holes() {
  if (holes_ == 0) return;
  std::uint32_t kept = 0;
  for (std::uint32_t first = 0, end = 0; first < rows(); first = end + 1) {
    for (end = first; end < rows() && !is_hole(end); ++end)
      note_row(identity[end].id, kept + (end - first));
    if (kept != first) {
      for_each_column([&](auto& column) {
        std::move(column.begin() + first, column.begin() + end, column.begin() + kept);
      });
    }
    kept += end - first;
  }
  for_each_column([&](auto& column) { column.resize(kept); });
  holes_ = 0;
}

void Bodies::reorder(std::span<const BodyId> order) {
  std::vector<std::uint32_t> old_rows;
  old_rows.reserve(order.size());
  for (const BodyId id : order) old_rows.push_back(find(id).value());
  for_each_column([&](auto& column) { column = gathered(column, old_rows); });
  holes_ = 0;
  for (std::uint32_t row = 0; row < rows(); ++row) {
    note_row(identity[row].id, row);
    identity[row].number = row;
  }
}

}  // namespace carom
