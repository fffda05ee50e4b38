#pragma once

#include <carom/ids.hpp>
#include <carom/links.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "state/connections.hpp"
#include "state/material.hpp"

namespace carom {

/// At least one end is a body, or the link is solid. The two are never the same body.
struct Link {
  LinkType type = LinkType::kRod;
  bool solid = false;
  bool collides = true;  // Whether the two joined bodies do.
  LinkEnd from;
  LinkEnd to;
  Vec2 shift;         // Under wrapping bounds: whole tiles, to the copy of `to` that is meant.
  double length = 0;  // At rest. Only a spring's may be 0.
  double stiffness = 0;
  double damping = 0;
  double strength = std::numeric_limits<double>::infinity();
  double thickness = 0;  // Of a solid link.
  Material material;     // With the world's defaults filled in.
  Filter filter;
  std::shared_ptr<const std::vector<Vec2>> through;  // A rope's pulleys. Null if it has none.
};

/// What the steps write about a link. A new link starts with the defaults.
struct LinkLoad {
  double tension = 0;  // The mean over the last step, impulses included.
  double force = 0;    // As that step ended.
  double peak = 0;     // The largest size that the force has had lately.
  /// The length that a rod or rope is held at, on its way to its own. 0 before its first step.
  double reeled = 0;
  double slack = 0;  // In a cloth: stretch that no force stands behind, and that is being taken in.
  double substep = 0;  // In a cloth: the duration that it was solved with, which set its stiffness.
  // For an ImplicitSpring: the stretch that bears its force, and what it remembers of that force.
  double stretch = 0;
  double earlier_force = 0;
  double debt = 0;            // Energy that its island's rods took, and have yet to give back.
  bool is_reeled_in = false;  // If so, `reeled` is its own length, or near enough.
  /// The user set its reel or its slack going, so that their work is added energy.
  bool was_adjusted = true;
  bool is_implicit = false;  // A spring that is too fast for substeps.
  bool rings = false;        // A jerk left bodies of its island moving along their rods.
};

struct LinkIdentity {
  LinkId id;                 // Null once the link is removed.
  std::uint64_t number = 0;  // How many links were made before it.
  LinkId skin_of{};          // While it holds a blob's gas in: the first link of that skin.
  std::optional<Color> color{};
  bool has_own_restitution = false;
  bool has_own_friction = false;
  bool is_woven = false;  // It borders a cell of a cloth.
};

using Links = Connections<LinkId, Link, LinkLoad, LinkIdentity>;

/// The gas in a blob. It pushes outward on the polygon of `nodes`, which runs in the positive
/// sense, and `skin[i]` joins node i to the next. It is gone once any of those links is.
struct Inflation {
  /// Losing this share of its area doubles the pressure, and gaining it leaves none.
  static constexpr double kGive = 0.2;

  std::vector<BodyId> nodes;
  std::vector<LinkId> skin;
  double rest_area = 0;
  double pressure = 0;  // Force for each length, at the rest area.
  double damping = 0;   // The rate at which motion other than that of a rigid body dies away.

  [[nodiscard]] double pressure_at(double area) const {
    return pressure * (1 + (1 - area / rest_area) / kGive);
  }
  /// Zero at the rest area.
  [[nodiscard]] double energy_at(double area) const {
    return (rest_area - area) * (pressure + pressure_at(area)) / 2;
  }
};

}  // namespace carom
