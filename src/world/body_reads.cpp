// Reading bodies, one at a time and in bulk.
#include <carom/world.hpp>

#include <string>

#include "world/check.hpp"
#include "world/data.hpp"

namespace carom {
namespace {

Groups groups_of(std::uint32_t bits) {
  Groups groups;
  for (int group = 0; group < Groups::kCount; ++group) {
    if ((bits & group_bit(group)) != 0) groups.insert(group);
  }
  return groups;
}

/// Copies `read(row)` of each body to `out`.
template <typename Value, typename Read>
void read_all(const Bodies& bodies, std::span<Value> out, const Read& read) {
  if (out.size() < bodies.count()) {
    refuse("out", "must have room for " + std::to_string(bodies.count()) + " values",
           static_cast<double>(out.size()));
  }
  std::size_t filled = 0;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    if (!bodies.is_hole(row)) out[filled++] = read(row);
  }
}

/// Measured from the end, so that a blend of 1 is exact.
template <typename Value>
Value blended(Value start, Value end, double blend) {
  return end + (start - end) * (1 - blend);
}

}  // namespace

bool World::contains(BodyId body) const { return data_->state.bodies.find(body).has_value(); }

std::optional<BodyId> World::find_body(std::string_view name) const {
  return data_->names.find(name);
}

std::string World::name(BodyId body) const { return data_->names.of(data_->identity(body).id); }
std::uint64_t World::number(BodyId body) const { return data_->identity(body).number; }
std::optional<Color> World::color(BodyId body) const { return data_->identity(body).color; }

Vec2 World::position(BodyId body) const { return data_->motion(body).position; }
Vec2 World::velocity(BodyId body) const { return data_->motion(body).velocity; }
double World::angle(BodyId body) const { return data_->motion(body).angle; }
double World::spin(BodyId body) const { return data_->motion(body).spin; }

double World::radius(BodyId body) const { return data_->matter(body).radius; }
double World::mass(BodyId body) const { return data_->matter(body).mass; }
double World::inertia(BodyId body) const { return carom::inertia(data_->matter(body)); }
double World::restitution(BodyId body) const { return data_->matter(body).material.restitution; }
double World::friction(BodyId body) const { return data_->matter(body).material.friction; }
bool World::fixed(BodyId body) const { return data_->matter(body).fixed; }
bool World::rotates(BodyId body) const { return data_->matter(body).rotates; }
bool World::collides(BodyId body) const { return data_->matter(body).collides; }

int World::group(BodyId body) const {
  const std::uint32_t bit = data_->matter(body).filter.group_bit;
  int group = 0;
  while (group_bit(group) != bit) ++group;
  return group;
}

Groups World::ignores(BodyId body) const {
  return groups_of(data_->matter(body).filter.ignored_bits);
}

std::size_t World::body_count() const { return data_->state.bodies.count(); }

std::vector<BodyId> World::bodies() const {
  const Bodies& all = data_->state.bodies;
  std::vector<BodyId> ids(all.count());
  read_all(all, std::span<BodyId>(ids), [&](std::size_t row) { return all.identity[row].id; });
  return ids;
}

void World::read_positions(std::span<Vec2> out, double blend) const {
  check_between("blend", blend, 0, 1);
  const Bodies& all = data_->state.bodies;
  read_all(all, out, [&](std::size_t row) {
    return blended(all.previous[row].position, all.motion[row].position, blend);
  });
}

void World::read_angles(std::span<double> out, double blend) const {
  check_between("blend", blend, 0, 1);
  const Bodies& all = data_->state.bodies;
  read_all(all, out, [&](std::size_t row) {
    return blended(all.previous[row].angle, all.motion[row].angle, blend);
  });
}

void World::read_velocities(std::span<Vec2> out) const {
  const Bodies& all = data_->state.bodies;
  read_all(all, out, [&](std::size_t row) { return all.motion[row].velocity; });
}

void World::read_spins(std::span<double> out) const {
  const Bodies& all = data_->state.bodies;
  read_all(all, out, [&](std::size_t row) { return all.motion[row].spin; });
}

void World::read_radii(std::span<double> out) const {
  const Bodies& all = data_->state.bodies;
  read_all(all, out, [&](std::size_t row) { return all.matter[row].radius; });
}

void World::read_masses(std::span<double> out) const {
  const Bodies& all = data_->state.bodies;
  read_all(all, out, [&](std::size_t row) { return all.matter[row].mass; });
}

void World::read_colors(std::span<std::optional<Color>> out) const {
  const Bodies& all = data_->state.bodies;
  read_all(all, out, [&](std::size_t row) { return all.identity[row].color; });
}

}  // namespace carom
