// Springs, rods and ropes. Like all definitions, these only ever gain fields at the end.
#pragma once

#include <carom/ids.hpp>
#include <carom/values.hpp>

#include <cstdint>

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

/// A link that was pulled past its strength, and is gone.
struct Break {
  LinkId link{};
  LinkEnd from{};
  LinkEnd to{};
  double time = 0;  ///< The end of the step that it broke in.
  Vec2 point{};     ///< Its middle.
  double tension = 0;
};

}  // namespace carom
