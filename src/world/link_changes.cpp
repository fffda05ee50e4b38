// Changing a link. What only springs have is in springs.cpp.
#include <carom/world.hpp>

#include "world/check.hpp"
#include "world/data.hpp"
#include "world/ledger.hpp"
#include "world/links.hpp"

namespace carom {

void World::set_name(LinkId link, std::string_view name) {
  check_name(name);
  data_->names.links.check_free(name, data_->identity(link).id);
  data_->names.links.set(link, name);
}

void World::set_color(LinkId link, std::optional<Color> color) {
  data_->identity(link).color = color;
}

void World::set_ends(LinkId link, const LinkEnd& from, const LinkEnd& to) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(link);
  check_ends(state, from, to, solid(link));
  if (data_->identity(link).skin_of) throw Error("link", "is the skin of a blob, so its ends stay");

  change_link_and_book(state, row, [&](Link& changed) {
    state.links.reattach(row, from, to);
    changed.shift = changed.through ? Vec2{} : shift_between(state, from, to);
  });
  state.links.load[row].reeled = 0;
  state.links.load[row].is_reeled_in = false;
  state.links.load[row].was_adjusted = true;
  state.parting_spawns = true;
}

void World::set_rest_length(LinkId link, double length) {
  check_rest_length(type(link), length);
  change_link_and_book(data_->state, data_->row(link),
                       [&](Link& changed) { changed.length = length; });
  LinkLoad& load = data_->state.links.load[data_->row(link)];
  load.is_reeled_in = false;
  load.was_adjusted = true;
}

void World::set_strength(LinkId link, std::optional<double> strength) {
  check_strength(strength);
  data_->link(link).strength = strength.value_or(Link{}.strength);
  data_->state.links.any_breakable |= strength.has_value();
}

void World::set_solid(LinkId link, bool solid) {
  Link& changed = data_->link(link);
  if (!solid && !changed.from.body && !changed.to.body) {
    throw Error("solid", "must be true for a link between two fixed points");
  }
  check_solid(changed, solid);
  changed.solid = solid;
  ++data_->state.links.revision;
  data_->state.parting_spawns = true;
}

void World::set_collides(LinkId link, bool collides) {
  data_->link(link).collides = collides;
  ++data_->state.links.revision;
  data_->state.parting_spawns = true;
}

void World::set_thickness(LinkId link, double thickness) {
  check_not_negative("thickness", thickness);
  data_->link(link).thickness = thickness;
  ++data_->state.links.revision;
  data_->state.parting_spawns = true;
}

void World::set_restitution(LinkId link, std::optional<double> restitution) {
  check_restitution(restitution);
  data_->link(link).material.restitution = restitution.value_or(data_->state.settings.restitution);
  data_->identity(link).has_own_restitution = restitution.has_value();
}

void World::set_friction(LinkId link, std::optional<double> friction) {
  check_friction(friction);
  Material& material = data_->link(link).material;
  material =
      OwnMaterial{material.restitution, friction}.over(default_material(data_->state.settings));
  data_->identity(link).has_own_friction = friction.has_value();
}

void World::set_group(LinkId link, int group) {
  data_->link(link).filter.group_bit = group_bit(group);
  ++data_->state.layout_version;
  data_->state.parting_spawns = true;
}

void World::set_ignores(LinkId link, Groups groups) {
  data_->link(link).filter.ignored_bits = groups.bits();
  ++data_->state.layout_version;
  data_->state.parting_spawns = true;
}

}  // namespace carom
