// Forces that act on many bodies. Like all definitions, these only ever gain fields at the end.
//
// None of them moves a fixed or a driven body. A `region` limits a force to the share of each body
// that is inside it. `groups`, unless it is empty, limits a force to the bodies in those groups.
#pragma once

#include <carom/values.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace carom {

enum class ForceType : std::uint8_t {
  kDrag,
  kFluid,
  kWind,
  kAttractor,
  kGravitation,
  kElectric,
  kMagnetic,
  kCoulomb,
  kLennardJones,
  kFormula,
};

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

/// A uniform electric field: a force of charge × field.
struct ElectricDef {
  Vec2 field{};
  std::optional<Box> region{};
  Groups groups{};
};

/// A uniform magnetic field across the plane: a force of charge × field × (vy, −vx). With y up, a
/// positive one points out of the picture.
struct MagneticDef {
  double field = 0;
  std::optional<Box> region{};
  Groups groups{};
};

/// Coulomb's law between every two bodies: a repulsion of constant·q₁·q₂ / r².
struct CoulombDef {
  double constant = 1;
  double softening = 0;  ///< As for an attractor.
  Groups groups{};       ///< Other bodies neither push nor are pushed.
};

/// Between every two bodies, a potential of 4·epsilon·((sigma/r)¹² − (sigma/r)⁶), shifted so that
/// it is zero from the cutoff on.
struct LennardJonesDef {
  double epsilon = 1;              ///< The depth of the well.
  double sigma = 1;                ///< The well is deepest at 2^(1/6) times this distance.
  std::optional<double> cutoff{};  ///< A distance; 2.5 × sigma if unset.
  Groups groups{};                 ///< Other bodies take no part.
};

/// Numbers by their names.
using NamedNumbers = std::map<std::string, double>;

/// A `force` or a `potential`, as formulas. They may use the `parameters`, the time t, and of the
/// body x and y (its centre of mass), vx and vy, its mass m and its charge q.
struct FormulaDef {
  std::vector<std::string> force{};  ///< Along x and along y.
  std::string potential{};           ///< An energy, with no vx or vy. The force is down its slope.
  NamedNumbers parameters{};
  std::optional<Box> region{};
  Groups groups{};
};

}  // namespace carom
