// Hinges, sliders, welds, wheels and gears. Like all definitions, these only ever gain fields at
// the end.
#pragma once

#include <carom/ids.hpp>
#include <carom/values.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace carom {

enum class JointType : std::uint8_t {
  kHinge,   ///< The bodies turn about one point.
  kSlider,  ///< `to` slides along an axis, and turns with `from`.
  kWeld,    ///< They move as one.
  kWheel,   ///< `to` slides along an axis, and turns freely.
  kGear,    ///< Their spins keep a ratio. It holds neither in place.
};

/// Turns a hinge or a wheel, or moves a slider.
struct Motor {
  /// Of `to`, less that of `from`. A motor without one is a brake. For a servo it is the most.
  std::optional<double> speed{};
  std::optional<double> torque{};  ///< The most that it has; unlimited if unset.
  std::optional<double> force{};   ///< The same, on a slider.
  std::optional<double> target{};  ///< Makes it a servo, which goes to this angle or offset.

  friend constexpr bool operator==(const Motor&, const Motor&) = default;
};

/// A joint's angle and offset count from how its bodies stand as it is made, and never wrap. Limits
/// and springs act on the angle of a hinge, and on the offset of a slider or a wheel.
struct JointDef {
  BodyId from{};  ///< The ground, if null.
  BodyId to{};
  std::optional<Vec2> at{};  ///< Its place in the world; the position of `to` if unset.
  /// In the world. It turns with `from`. If unset it is x for a slider, and y for a wheel.
  std::optional<Vec2> axis{};
  std::optional<Range> limits{};
  std::optional<Motor> motor{};
  // A spring, as in SpringDef. One on a weld lets that bend.
  std::optional<double> stiffness{};
  std::optional<double> damping{};
  std::optional<double> frequency{};
  std::optional<double> damping_ratio{};
  std::optional<double> ratio{};     ///< Of gears: the spin of `to` is this × that of `from`.
  std::string name{};                ///< Unique among joints, unless empty.
  std::optional<double> strength{};  ///< It breaks at any force above this, and gears at a torque.
  std::optional<double> restitution{};  ///< At its limits; the world's if unset.
  bool collides = false;                ///< Whether the two joined bodies collide.
  std::optional<Color> color{};
};

}  // namespace carom
