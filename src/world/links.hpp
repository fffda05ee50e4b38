// From the definition of a link to a row of the state, and out again.
#pragma once

#include <carom/links.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "state/state.hpp"
#include "world/bodies.hpp"
#include "world/check.hpp"
#include "world/names.hpp"

namespace carom {

void check_strength(std::optional<double> strength);
void check_rest_length(LinkType type, double length);
void check_end(const State& state, std::string_view field, const LinkEnd& end);
void check_ends(const State& state, const LinkEnd& from, const LinkEnd& to, bool solid);
/// Throws if `more` links would be too many.
void check_room(std::string_view field, const Links& links, std::uint64_t more);

/// Throws if the link cannot be made so.
void check_solid(const Link& link, bool solid);

/// Checks the pulleys, and lays the link over them.
void run_through(Link& link, const std::vector<Vec2>& pulleys);
/// The shift that takes a link between two bodies the shortest way.
Vec2 shift_between(const State& state, const LinkEnd& from, const LinkEnd& to);

/// A link that has passed the checks, with what its Link leaves out.
struct NewLink {
  Link link;
  LinkIdentity identity;
};

/// Checks and converts the fields that every definition with links has, whatever their ends.
template <typename Def>
NewLink link_like(const Def& def, LinkType type, const WorldDef& world) {
  check_strength(def.strength);
  check_not_negative("thickness", def.thickness);
  check_restitution(def.restitution);
  check_friction(def.friction);
  NewLink made;
  made.link.type = type;
  made.link.strength = def.strength.value_or(made.link.strength);
  made.link.thickness = def.thickness;
  made.link.material = OwnMaterial{def.restitution, def.friction}.over(default_material(world));
  made.link.filter = filter_of(def.group, def.ignores);
  made.identity.color = def.color;
  made.identity.has_own_restitution = def.restitution.has_value();
  made.identity.has_own_friction = def.friction.has_value();
  return made;
}

/// The same for a SpringDef, RodDef or RopeDef, with its ends. It leaves out the length and the
/// shift.
template <typename Def>
NewLink link_between(const Def& def, LinkType type, const State& state) {
  check_ends(state, def.from, def.to, def.solid);
  NewLink made = link_like(def, type, state.settings);
  made.link.solid = def.solid;
  made.link.collides = def.collides;
  made.link.from = def.from;
  made.link.to = def.to;
  return made;
}

/// Adds the link and books its energy, leaving its name to the caller.
LinkId insert_link(State& state, const NewLink& made);
/// Returns the energy that went with it, for the caller to book.
[[nodiscard]] double erase_link(State& state, Names& names, std::uint32_t row);
/// Removes the links that the last step pulled past their strength, and lists them.
void break_overloaded_links(State& state, Names& names);

}  // namespace carom
