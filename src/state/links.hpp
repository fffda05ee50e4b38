#pragma once

#include <carom/ids.hpp>
#include <carom/links.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "state/material.hpp"
#include "state/registry.hpp"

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

/// Every link, as parallel columns in order of creation. Removal leaves a hole, as in Bodies.
class Links : public Registry<LinkId> {
 public:
  std::vector<Link> link;
  std::vector<LinkLoad> load;
  std::vector<LinkIdentity> identity;
  /// Counts changes to which links there are, and to their ends, `solid`, `collides` and thickness.
  std::uint64_t revision = 0;
  bool any_breakable = false;  // If not, no link has ever had a strength.

  /// Returns the new row.
  std::uint32_t add(const Link& new_link);
  void remove(std::uint32_t row);
  void close_holes();
  /// The only way to change a link's ends.
  void reattach(std::uint32_t row, const LinkEnd& from, const LinkEnd& to);
  /// Makes as if the links had been made in this order. It lists every one.
  void reorder(std::span<const LinkId> order);

  /// Those that end on a live body, in order of creation.
  [[nodiscard]] std::span<const LinkId> at(BodyId body) const;
  [[nodiscard]] bool is_hole(std::size_t row) const { return !identity[row].id; }
  /// Holes included.
  [[nodiscard]] std::size_t rows() const { return identity.size(); }
  [[nodiscard]] std::size_t count() const { return rows() - holes_; }

 private:
  void enlist(std::uint32_t row);
  void delist(std::uint32_t row);

  std::vector<std::vector<LinkId>> at_body_;  // By the slot of the body's id.
  std::size_t holes_ = 0;
};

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
