#pragma once

#include <carom/forces.hpp>
#include <carom/ids.hpp>

#include "state/roster.hpp"

namespace carom {

/// The acceleration that contacts and rods last gave a body whose resistance is stiff. It is a
/// cache, like History.
struct Reaction {
  BodyId body{};
  Vec2 acceleration{};
  double angular_acceleration = 0;
};

struct Forces {
  /// Names a force among those of its own type.
  using Key = Id<struct ForceKeyTag>;
  struct Filing {
    ForceType type = ForceType::kDrag;
    Key key;
  };

  Roster<ForceId, Filing> all;
  Roster<Key, DragDef> drags;
  Roster<Key, FluidDef> fluids;
  Roster<Key, WindDef> winds;
  Roster<Key, AttractorDef> attractors;
  Roster<Key, GravitationDef> gravitations;

  [[nodiscard]] bool has_flows() const {
    return !fluids.entries().empty() || !winds.entries().empty();
  }
  [[nodiscard]] bool has_attraction() const {
    return !attractors.entries().empty() || !gravitations.entries().empty();
  }
};

/// Passes every value of every force to `hasher.add`, as whole numbers, doubles and Vec2s.
template <typename Hasher>
void hash_forces(Hasher& hasher, const Forces& forces) {
  const auto add_scope = [&](const auto& def) {
    const Box box = def.region.value_or(Box{});
    hasher.add(def.region.has_value(), box.x, box.y, box.width, box.height, def.groups.bits());
  };
  hasher.add(forces.drags.entries().size(), forces.fluids.entries().size(),
             forces.winds.entries().size(), forces.attractors.entries().size(),
             forces.gravitations.entries().size());
  for (const auto& [key, def] : forces.drags.entries()) {
    hasher.add(def.constant, def.linear, def.quadratic);
    add_scope(def);
  }
  for (const auto& [key, def] : forces.fluids.entries()) {
    hasher.add(def.linear, def.quadratic, def.density, def.velocity);
    add_scope(def);
  }
  for (const auto& [key, def] : forces.winds.entries()) {
    hasher.add(def.velocity, def.linear, def.quadratic, def.gust, def.gust_period);
    add_scope(def);
  }
  for (const auto& [key, def] : forces.attractors.entries()) {
    hasher.add(def.position, def.strength, def.softening);
    add_scope(def);
  }
  for (const auto& [key, def] : forces.gravitations.entries()) {
    hasher.add(def.constant, def.softening, def.groups.bits());
  }
}

}  // namespace carom
