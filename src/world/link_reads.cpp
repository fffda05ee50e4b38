// Reading links, one at a time and in bulk.
#include <carom/world.hpp>

#include <cmath>

#include "state/frames.hpp"
#include "state/link_geometry.hpp"
#include "world/data.hpp"
#include "world/reading.hpp"

namespace carom {
namespace {

Vec2 blended_position(const Bodies& bodies, const LinkEnd& end, double blend) {
  const auto row = bodies.find(end.body);
  if (!row) return end.at;
  return place_of(bodies.geometry[*row].get(), end.at, blended_pose(bodies, *row, blend));
}

Segment segment_of(const Bodies& bodies, const Link& link, double blend) {
  return {blended_position(bodies, link.from, blend),
          blended_position(bodies, link.to, blend) + link.shift};
}

}  // namespace

bool World::contains(LinkId link) const { return data_->state.links.find(link).has_value(); }

std::optional<LinkId> World::find_link(std::string_view name) const {
  return data_->names.links.find(name);
}

std::vector<LinkId> World::links(BodyId body) const {
  const std::span<const LinkId> ids = data_->state.links.at(data_->identity(body).id);
  return {ids.begin(), ids.end()};
}

std::string World::name(LinkId link) const {
  return data_->names.links.of(data_->identity(link).id);
}
std::uint64_t World::number(LinkId link) const { return data_->identity(link).number; }
std::optional<Color> World::color(LinkId link) const { return data_->identity(link).color; }

LinkType World::type(LinkId link) const { return data_->link(link).type; }
LinkEnds World::ends(LinkId link) const { return {data_->link(link).from, data_->link(link).to}; }
double World::rest_length(LinkId link) const { return data_->link(link).length; }
double World::tension(LinkId link) const {
  return data_->state.links.load[data_->row(link)].tension;
}
bool World::solid(LinkId link) const { return data_->link(link).solid; }
bool World::collides(LinkId link) const { return data_->link(link).collides; }
double World::thickness(LinkId link) const { return data_->link(link).thickness; }
double World::restitution(LinkId link) const { return data_->link(link).material.restitution; }
double World::friction(LinkId link) const { return data_->link(link).material.friction; }
int World::group(LinkId link) const { return group_of(data_->link(link).filter); }
Groups World::ignores(LinkId link) const { return ignored_by(data_->link(link).filter); }

Segment World::segment(LinkId link) const {
  return segment_of(data_->state.bodies, data_->link(link), 1);
}

double World::present_length(LinkId link) const {
  return length_of(data_->state, data_->link(link));
}

std::vector<Vec2> World::through(LinkId link) const {
  const auto& pulleys = data_->link(link).through;
  return pulleys ? *pulleys : std::vector<Vec2>();
}

std::optional<double> World::strength(LinkId link) const {
  const double strength = data_->link(link).strength;
  if (std::isinf(strength)) return std::nullopt;
  return strength;
}

std::size_t World::link_count() const { return data_->state.links.count(); }

std::vector<LinkId> World::links() const {
  const Links& links = data_->state.links;
  std::vector<LinkId> ids(links.count());
  read_all(links, std::span<LinkId>(ids), [&](std::size_t row) { return links.identity[row].id; });
  return ids;
}

void World::read_link_segments(std::span<Segment> out, double blend) const {
  check_between("blend", blend, 0, 1);
  const State& state = data_->state;
  read_all(state.links, out,
           [&](std::size_t row) { return segment_of(state.bodies, state.links.all[row], blend); });
}

void World::read_link_types(std::span<LinkType> out) const {
  const Links& links = data_->state.links;
  read_all(links, out, [&](std::size_t row) { return links.all[row].type; });
}

void World::read_link_tensions(std::span<double> out) const {
  const Links& links = data_->state.links;
  read_all(links, out, [&](std::size_t row) { return links.load[row].tension; });
}

void World::read_link_rest_lengths(std::span<double> out) const {
  const Links& links = data_->state.links;
  read_all(links, out, [&](std::size_t row) { return links.all[row].length; });
}

void World::read_link_thicknesses(std::span<double> out) const {
  const Links& links = data_->state.links;
  read_all(links, out, [&](std::size_t row) { return links.all[row].thickness; });
}

void World::read_link_colors(std::span<std::optional<Color>> out) const {
  const Links& links = data_->state.links;
  read_all(links, out, [&](std::size_t row) { return links.identity[row].color; });
}

}  // namespace carom
