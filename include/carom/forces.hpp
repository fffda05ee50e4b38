// Forces that act on many bodies. Like all definitions, these only ever gain fields at the end.
//
// None of them moves a fixed or a driven body. A `region` limits a force to the share of each body
// that is inside it. `groups`, unless it is empty, limits a force to the bodies in those groups.
#pragma once

#include <carom/values.hpp>

#include <cstdint>
#include <optional>

namespace carom {

enum class ForceType : std::uint8_t { kDrag, kFluid, kWind, kAttractor, kGravitation };

/// Slows every body by constant + linear·v + quadratic·v², where v is its speed, whatever its mass.
/// It stops a body, and never reverses it.
struct DragDef {
  double constant = 0;
  double linear = 0;
  double quadratic = 0;
  std::optional<Box> region{};
  Groups groups{};
};

/// Resists with a force of width × (linear·v + quadratic·v²), where v is a body's speed through the
/// fluid and the width is across that. So of two bodies of one size, the heavier falls faster. It
/// pushes a body that is not a disc where that is under, so it turns it and slows its spin.
struct FluidDef {
  double linear = 0;
  double quadratic = 0;
  double density = 0;  ///< Mass for each unit of area. Bodies that are less dense float.
  Vec2 velocity{};     ///< Of the current.
  std::optional<Box> region{};
  Groups groups{};
};

/// Brings every body toward the air's velocity, whatever its mass, with an acceleration of
/// linear·v + quadratic·v², where v is its speed through the air.
struct WindDef {
  Vec2 velocity{};
  double linear = 1;
  double quadratic = 0;
  /// The most that gusts change the air's velocity, along it and across, as a share of its speed.
  double gust = 0;
  double gust_period = 1;  ///< Of the slowest gusts, in seconds. They travel with the wind.
  std::optional<Box> region{};
  Groups groups{};
};

/// Accelerates every body toward a point by strength / r².
struct AttractorDef {
  Vec2 position{};
  double strength = 0;   ///< Repels if negative.
  double softening = 0;  ///< A length s, which makes the potential that of a distance √(r² + s²).
  std::optional<Box> region{};
  Groups groups{};
};

/// Newton's law between every two bodies: a force of constant·m₁·m₂ / r².
struct GravitationDef {
  double constant = 1;
  double softening = 0;  ///< As for an attractor.
  Groups groups{};       ///< Other bodies neither pull nor are pulled.
};

}  // namespace carom
