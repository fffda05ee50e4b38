#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "collide/extent.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// A circle that holds a body for a while. Two bodies can only meet if their envelopes do, and a
/// body that is about to leave its envelope gets a new one: so nothing tunnels, at any speed.
struct Envelope {
  Vec2 center;
  double reach = 0;

  [[nodiscard]] constexpr Extent extent() const { return Extent::around(center, reach); }
  [[nodiscard]] constexpr bool meets(const Envelope& other) const {
    return length_squared(center - other.center) <= square(reach + other.reach);
  }
  [[nodiscard]] constexpr Envelope moved_by(Vec2 shift) const { return {center + shift, reach}; }
};

/// Two bodies, or a body and a surface, that may meet.
struct Pair {
  std::uint32_t a = 0;  // A mover.
  std::uint32_t b = 0;  // Another mover, or a surface.
  Image image{};        // Of b.
  bool held = false;    // The contact solver keeps them apart.
};

constexpr std::uint32_t first_of(const Pair& pair) { return pair.a; }

/// Envelopes of one class differ in reach by less than 4 times. Class 0 is centred on `typical`.
inline int size_class(double reach, double typical) {
  // Beyond this the outermost classes just get wider, which only costs time.
  constexpr int kMostClasses = 24;
  if (reach >= 0.4 * typical && reach < 1.6 * typical) return 0;
  const int octave = std::ilogb(reach / (0.4 * typical));
  return (std::clamp(octave, -2 * kMostClasses, 2 * kMostClasses) + 2 * kMostClasses) / 2 -
         kMostClasses;
}

/// Far beyond any real scene the cells merge into one, which keeps neighbours adjacent.
constexpr double kMostCells = 0x1p40;

inline Duo within_cells(Duo cells) {
  return least(most(cells, Duo{-kMostCells, -kMostCells}), Duo{kMostCells, kMostCells});
}

/// The index of the cell that holds a coordinate from within_cells().
inline std::int64_t cell_at(double coordinate) {
  return static_cast<std::int64_t>(coordinate + kMostCells);
}

/// Cells are wider than they need be by this factor, which outweighs the rounding in cell_at().
constexpr double kCellAllowance = 1.001;

}  // namespace carom
