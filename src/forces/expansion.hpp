// Taylor series in the plane, for the field of a group of masses.
#pragma once

#include <carom/values.hpp>

#include <array>
#include <cstddef>

namespace carom {

/// A coefficient for each xⁱyʲ up to the fifth degree, by degree and then by j.
using Series = std::array<double, 21>;

/// The series that the field of a group is summed up in, both about its centre.
struct Expansion {
  Series moments{};  // Of its own masses: the sum of strength × (-offset)ᵏ / k!.
  Series field{};    // The derivatives of the sum of strength / r over the masses far from it.

  /// Offsets are from this group's centre.
  void add_mass(double strength, Vec2 offset);
  void gather_from(const Expansion& part, Vec2 offset);
  void hand_down_to(Expansion& part, Vec2 offset) const;

  /// Adds each group's field to the other's. The forces are equal and opposite to rounding.
  void exchange_with(Expansion& other, Vec2 offset, double softening_squared);

  [[nodiscard]] Vec2 acceleration_at(Vec2 offset) const;
  /// The sum of strength / r.
  [[nodiscard]] double depth_at(Vec2 offset) const;
};

}  // namespace carom
