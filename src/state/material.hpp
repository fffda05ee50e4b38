// What decides whether two things collide, and how.
#pragma once

#include <algorithm>
#include <cstdint>

namespace carom {

struct Material {
  double restitution = 1;
  double friction = 0;
  double static_friction = 0;  // Holds what is not sliding, if it is more than `friction`.

  [[nodiscard]] constexpr double most_friction() const {
    return std::max(friction, static_friction);
  }
};

/// The lossier surface wins.
constexpr Material combined(Material a, Material b) {
  return {std::min(a.restitution, b.restitution), std::max(a.friction, b.friction),
          std::max(a.static_friction, b.static_friction)};
}

struct Filter {
  std::uint32_t group_bit = 1;
  std::uint32_t ignored_bits = 0;
  /// Things of one family, such as the nodes and rods of a cloth, pass through each other. 0 is
  /// none.
  std::uint32_t family = 0;
};

constexpr bool can_meet(Filter a, Filter b) {
  return ((a.group_bit & b.ignored_bits) | (b.group_bit & a.ignored_bits)) == 0 &&
         (a.family == 0 || a.family != b.family);
}

}  // namespace carom
