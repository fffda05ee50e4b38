// What decides whether two things collide, and how.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace carom {

struct Material {
  double restitution = 1;
  double friction = 0;
  double static_friction = 0;  // Holds what is not sliding, if it is more than `friction`.
  double rolling_resistance = 0;

  [[nodiscard]] constexpr double most_friction() const {
    return std::max(friction, static_friction);
  }
};

/// What a surface says of itself. It inherits the rest.
struct OwnMaterial {
  std::optional<double> restitution{};
  std::optional<double> friction{};
  std::optional<double> static_friction{};
  std::optional<double> rolling_resistance{};

  friend constexpr bool operator==(const OwnMaterial&, const OwnMaterial&) = default;

  /// From any definition with these fields.
  static constexpr OwnMaterial of(const auto& def) {
    return {def.restitution, def.friction, def.static_friction, def.rolling_resistance};
  }

  /// A surface that names its friction means all of it, so ice stays slippery in a sticky world.
  [[nodiscard]] constexpr Material over(Material inherited) const {
    return {restitution.value_or(inherited.restitution), friction.value_or(inherited.friction),
            static_friction.value_or(friction ? 0 : inherited.static_friction),
            rolling_resistance.value_or(inherited.rolling_resistance)};
  }
};

/// What surfaces inherit from a world's settings.
constexpr Material default_material(const auto& world) { return OwnMaterial::of(world).over({}); }

/// The lossier surface wins.
constexpr Material combined(Material a, Material b) {
  return {std::min(a.restitution, b.restitution), std::max(a.friction, b.friction),
          std::max(a.static_friction, b.static_friction),
          std::max(a.rolling_resistance, b.rolling_resistance)};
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
