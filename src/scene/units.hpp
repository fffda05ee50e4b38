// The names of units that follow from those of a scene.
#pragma once

#include <carom/lessons.hpp>

#include <string>
#include <string_view>

namespace carom {

/// The powers of the base units.
struct Dimension {
  int mass = 0;
  int length = 0;
  int time = 0;

  friend constexpr bool operator==(Dimension, Dimension) = default;
};

namespace dimension {
constexpr Dimension kMass{.mass = 1};
constexpr Dimension kLength{.length = 1};
constexpr Dimension kTime{.time = 1};
constexpr Dimension kRate{.time = -1};
constexpr Dimension kSpeed{.length = 1, .time = -1};
constexpr Dimension kAcceleration{.length = 1, .time = -2};
constexpr Dimension kInertia{.mass = 1, .length = 2};
constexpr Dimension kMomentum{.mass = 1, .length = 1, .time = -1};
constexpr Dimension kForce{.mass = 1, .length = 1, .time = -2};
constexpr Dimension kEnergy{.mass = 1, .length = 2, .time = -2};
}  // namespace dimension

/// As "kg·m/s" or "N". Empty if it takes a unit that the scene has not named.
std::string unit_of(Dimension dimension, const Units& units);

/// These two are not just what their dimensions would give.
std::string spin_unit(const Units& units);
std::string torque_unit(const Units& units);
/// A force for each length.
std::string pressure_unit(const Units& units);

/// "speed (m/s)", or "speed" if the unit is empty.
std::string with_unit(std::string_view name, std::string_view unit);

}  // namespace carom
