#pragma once

#include <carom/ids.hpp>
#include <carom/joints.hpp>
#include <carom/links.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include "state/connections.hpp"

namespace carom {

/// `to` is a body, and `from` another one or the ground.
struct Joint {
  JointType type = JointType::kHinge;
  bool collides = false;  // Whether the two joined bodies do.
  LinkEnd from;
  LinkEnd to;
  Vec2 shift;  // As in Link.
  Vec2 axis;   // Of unit length, in the frame of `from`. Zero unless it slides.
  double ratio = 1;
  double rest_angle = 0;   // That of `to`, less `ratio` × that of `from`, where its own is 0.
  double first_angle = 0;  // That of `to` as gears were made.
  std::optional<Range> limits;
  std::optional<Motor> motor;
  double stiffness = 0;
  double damping = 0;
  double strength = std::numeric_limits<double>::infinity();
  double restitution = 1;  // With the world's default filled in.

  [[nodiscard]] bool slides() const {
    return type == JointType::kSlider || type == JointType::kWheel;
  }
  [[nodiscard]] bool has_spring() const { return stiffness > 0 || damping > 0; }
};

/// What the steps write about a joint. A new joint starts with the defaults.
struct JointLoad {
  static constexpr std::size_t kMostRows = 6;

  // On `to`: the means over the last step, impulses included.
  Vec2 force;
  double torque = 0;

  std::array<double, kMostRows> row_forces{};  // As that step ended.
  // The rest are as in LinkLoad.
  double peak = 0;
  double stretch = 0;
  double earlier_force = 0;
  double debt = 0;
  bool was_adjusted = true;
  bool is_implicit = false;
  bool rings = false;
  bool has_snapped = false;  // In this step, at whose end it is removed.
};

struct JointIdentity {
  JointId id;                // Null once the joint is removed.
  std::uint64_t number = 0;  // How many joints were made before it.
  std::optional<Color> color{};
  bool has_own_restitution = false;
};

using Joints = Connections<JointId, Joint, JointLoad, JointIdentity>;

}  // namespace carom
