// Springs, rods and ropes. Like all definitions, these only ever gain fields at the end.
#pragma once

#include <carom/ids.hpp>
#include <carom/values.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace carom {

enum class LinkType : std::uint8_t { kSpring, kRod, kRope };

/// A body, a point on a body, or a fixed point.
struct LinkEnd {
  BodyId body{};  ///< Null for a fixed point.
  Vec2 at{};      ///< In the body's own frame, or in the world's for a fixed point.

  constexpr LinkEnd() = default;
  constexpr LinkEnd(BodyId id, Vec2 point = {}) : body(id), at(point) {}  // NOLINT(*-explicit-*)
  constexpr LinkEnd(Vec2 point) : at(point) {}                            // NOLINT(*-explicit-*)

  friend constexpr bool operator==(const LinkEnd&, const LinkEnd&) = default;
};

struct LinkEnds {
  LinkEnd from{};
  LinkEnd to{};
};

/// Pulls with stiffness × stretch + damping × the rate of stretching. Under wrapping bounds, a link
/// between two bodies takes the shortest way.
struct SpringDef {
  LinkEnd from{};
  LinkEnd to{};
  std::optional<double> length{};     ///< At rest; the distance between the ends, if unset.
  std::optional<double> stiffness{};  ///< Force for each length.
  std::optional<double> damping{};    ///< Force for each speed; 0 if unset.
  /// In place of `stiffness`: the hertz at which the two bodies would ring on this spring alone.
  std::optional<double> frequency{};
  std::optional<double> damping_ratio{};  ///< In place of `damping`; 1 is critical.
  std::string name{};                     ///< Unique among links, unless empty.
  std::optional<double> strength{};       ///< It breaks at any tension above this.
  bool solid = false;                     ///< Whether bodies and walls meet the link itself.
  bool collides = true;                   ///< Whether the two joined bodies collide.
  // Its surface, as in WallDef.
  double thickness = 0;
  std::optional<double> restitution{};
  std::optional<double> friction{};
  std::optional<Color> color{};
  int group = 0;
  Groups ignores{};
};

/// Keeps its length. The fields are as in SpringDef.
struct RodDef {
  LinkEnd from{};
  LinkEnd to{};
  std::optional<double> length{};
  std::string name{};
  std::optional<double> strength{};
  bool solid = false;
  bool collides = false;
  double thickness = 0;
  std::optional<double> restitution{};  ///< Also of a jerk along it.
  std::optional<double> friction{};
  std::optional<Color> color{};
  int group = 0;
  Groups ignores{};
};

/// Is slack when shorter than its length, and never longer. The fields are as in SpringDef.
struct RopeDef {
  LinkEnd from{};
  LinkEnd to{};
  std::optional<double> length{};
  std::string name{};
  std::optional<double> strength{};
  bool solid = false;
  bool collides = true;
  double thickness = 0;
  std::optional<double> restitution{};  ///< Also of the jerk as it snaps taut.
  std::optional<double> friction{};
  std::optional<Color> color{};
  int group = 0;
  Groups ignores{};
  std::vector<Vec2> through{};  ///< It runs over ideal pulleys at these fixed points, in order.
};

/// A link or a joint that was loaded past its strength, and is gone.
struct Break {
  LinkId link{};  ///< Null for a joint.
  LinkEnd from{};
  LinkEnd to{};
  double time = 0;     ///< The end of the step that it broke in.
  Vec2 point{};        ///< Its middle.
  double tension = 0;  ///< Of a joint, the size of its force.
  JointId joint{};     ///< Null for a link.
};

}  // namespace carom
