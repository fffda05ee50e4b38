#include "world/links.hpp"

#include <carom/error.hpp>

#include <memory>
#include <string>

#include "world/area.hpp"
#include "world/data.hpp"
#include "world/ledger.hpp"
#include "world/springs.hpp"

namespace carom {
namespace {

/// Checks all of a SpringDef, RodDef or RopeDef but a spring's own fields.
template <typename Def>
NewLink link_of(const Def& def, LinkType type, const State& state, const Names& names) {
  check_room("links", state.links, 1);
  check_name(def.name);
  names.links.check_free(def.name);
  NewLink made = link_between(def, type, state);
  Link& link = made.link;
  if constexpr (requires { def.through; }) run_through(link, def.through);
  if (link.through && wraps(state.settings))
    throw Error("through", "cannot be used with wrapping bounds");
  link.shift = shift_between(state, def.from, def.to);
  link.length = def.length.value_or(length_of(state, link));
  if (!def.length && type != LinkType::kSpring && link.length == 0) {
    throw Error("length", "must be given, since the two ends are in the same place");
  }
  check_rest_length(type, link.length);
  return made;
}

LinkId insert_named(State& state, Names& names, const NewLink& made, std::string_view name) {
  const LinkId link = insert_link(state, made);
  names.links.set(link, name);
  return link;
}

/// Ends the blob whose skin the link is, and returns the energy of its gas.
double deflate(State& state, std::uint32_t row) {
  const auto gas =
      state.inflations.begin() + static_cast<std::ptrdiff_t>(inflation_within(state, row));
  const double energy = stored_in(state, *gas);
  for (const LinkId id : gas->skin) state.links.identity[state.links.find(id).value()].skin_of = {};
  state.inflations.erase(gas);
  return energy;
}

}  // namespace

void check_strength(std::optional<double> strength) {
  if (strength) check_positive("strength", *strength, 0, kMostForce);
}

void check_rest_length(LinkType type, double length) {
  if (type == LinkType::kSpring) {
    check_not_negative("length", length);
  } else {
    check_length("length", length);
  }
}

void check_end(const State& state, std::string_view field, const LinkEnd& end) {
  if (end.body && !state.bodies.find(end.body)) throw Error(field, "is not in this world");
  check_magnitude(field, end.at);
}

void check_ends(const State& state, const LinkEnd& from, const LinkEnd& to, bool solid) {
  check_end(state, "from", from);
  check_end(state, "to", to);
  if (from.body != to.body) return;
  if (to.body) throw Error("to", "must not be on the same body as from");
  if (!solid) throw Error("to", "must be a body if from is not, unless the link is solid");
}

void check_room(std::string_view field, const Links& links, std::uint64_t more) {
  check_room(field, links.count(), more, kMostLinks, "links");
}

void check_solid(const Link& link, bool solid) {
  if (solid && link.through)
    throw Error("solid", "must be false for a rope that runs over pulleys");
}

void run_through(Link& link, const std::vector<Vec2>& pulleys) {
  if (pulleys.empty()) return;
  if (link.type != LinkType::kRope) throw Error("through", "needs a rope");
  check_at_most("through", pulleys.size(), limits::kMaxPulleys, "points");
  check_points("through", pulleys);
  link.through = std::make_shared<const std::vector<Vec2>>(pulleys);
  check_solid(link, link.solid);
}

Vec2 shift_between(const State& state, const LinkEnd& from, const LinkEnd& to) {
  if (!from.body || !to.body) return {};
  return whole_tiles(state.settings, position_of(state, from) - position_of(state, to));
}

LinkId insert_link(State& state, const NewLink& made) {
  const std::uint32_t row = state.links.add(made.link);
  LinkIdentity& identity = state.links.identity[row];
  identity.color = made.identity.color;
  identity.has_own_restitution = made.identity.has_own_restitution;
  identity.has_own_friction = made.identity.has_own_friction;
  identity.is_woven = made.identity.is_woven;
  book(state, stored_in_link(state, row));
  if (made.link.solid) state.parting_spawns = true;
  return identity.id;
}

double erase_link(State& state, Names& names, std::uint32_t row) {
  double energy = stored_in_link(state, row);
  if (state.links.identity[row].skin_of) energy += deflate(state, row);
  // What it kept from colliding may overlap.
  const Link& link = state.links.all[row];
  if (!link.collides && link.from.body && link.to.body) state.parting_spawns = true;
  names.links.set(state.links.identity[row].id, "");
  state.links.remove(row);
  return energy;
}

void break_overloaded_links(State& state, Names& names) {
  state.breaks.clear();
  Links& links = state.links;
  for (std::uint32_t row = 0; links.any_breakable && row < links.rows(); ++row) {
    const Link& link = links.all[row];
    if (links.load[row].tension <= link.strength || links.is_hole(row)) continue;
    const auto [from, to] = leg_of(state, link, leg_count(link) / 2);
    const Vec2 middle = from + (to - from) / 2;
    state.breaks.push_back({links.identity[row].id, link.from, link.to, time_of(state),
                            wrap_position(state.settings, middle), links.load[row].tension});
    state.tally.lost.breaks += erase_link(state, names, row);
  }
}

LinkId World::add_spring(const SpringDef& def) {
  State& state = data_->state;
  NewLink made = link_of(def, LinkType::kSpring, state, data_->names);
  tune(made.link, springiness_of(def), inverse_mass(state, made.link));
  return insert_named(state, data_->names, made, def.name);
}

LinkId World::add_rod(const RodDef& def) {
  const NewLink made = link_of(def, LinkType::kRod, data_->state, data_->names);
  return insert_named(data_->state, data_->names, made, def.name);
}

LinkId World::add_rope(const RopeDef& def) {
  const NewLink made = link_of(def, LinkType::kRope, data_->state, data_->names);
  return insert_named(data_->state, data_->names, made, def.name);
}

void World::remove(LinkId link) {
  book(data_->state, -erase_link(data_->state, data_->names, data_->row(link)));
}

}  // namespace carom
