// What reading bodies and reading links have in common.
#pragma once

#include <carom/values.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "state/bodies.hpp"
#include "state/material.hpp"
#include "world/check.hpp"

namespace carom {

/// Copies `read(row)` of each of the Bodies or Links to `out`.
template <typename Table, typename Value, typename Read>
void read_all(const Table& table, std::span<Value> out, const Read& read) {
  if (out.size() < table.count()) {
    refuse("out", "must have room for " + std::to_string(table.count()) + " values",
           static_cast<double>(out.size()));
  }
  std::size_t filled = 0;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!table.is_hole(row)) out[filled++] = read(row);
  }
}

/// Measured from the end, so that a blend of 1 is exact.
template <typename Value>
Value blended(Value start, Value end, double blend) {
  return end + (start - end) * (1 - blend);
}

/// Of a body's centre of mass, that far through the last step.
inline Pose blended_pose(const Bodies& bodies, std::size_t row, double blend) {
  const Pose& before = bodies.previous[row];
  const Motion& now = bodies.motion[row];
  return {blended(before.position, now.position, blend), blended(before.angle, now.angle, blend)};
}

inline int group_of(Filter filter) {
  int group = 0;
  while (group_bit(group) != filter.group_bit) ++group;
  return group;
}

inline Groups ignored_by(Filter filter) {
  Groups groups;
  for (int group = 0; group < Groups::kCount; ++group) {
    if ((filter.ignored_bits & group_bit(group)) != 0) groups.insert(group);
  }
  return groups;
}

}  // namespace carom
