// Reading bodies, one at a time and in bulk.
#include <carom/world.hpp>

#include <string>

#include "state/frames.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/reading.hpp"

namespace carom {

bool World::contains(BodyId body) const { return data_->state.bodies.find(body).has_value(); }

std::optional<BodyId> World::find_body(std::string_view name) const {
  return data_->names.bodies.find(name);
}

std::string World::name(BodyId body) const {
  return data_->names.bodies.of(data_->identity(body).id);
}
std::uint64_t World::number(BodyId body) const { return data_->identity(body).number; }
std::optional<Color> World::color(BodyId body) const { return data_->identity(body).color; }

Vec2 World::position(BodyId body) const {
  return place_of(data_->state.bodies, data_->row(body), {});
}
Vec2 World::center(BodyId body) const { return data_->motion(body).position; }
Vec2 World::velocity(BodyId body) const { return data_->motion(body).velocity; }
double World::angle(BodyId body) const { return data_->motion(body).angle; }
double World::spin(BodyId body) const { return data_->motion(body).spin; }

std::span<const Outline> World::outlines(BodyId body) const {
  const auto& geometry = data_->state.bodies.geometry[data_->row(body)];
  return geometry ? geometry->all_outlines() : std::span<const Outline>();
}

std::vector<Vec2> World::corners(BodyId body, double blend) const {
  check_between("blend", blend, 0, 1);
  const Geometry* const geometry = data_->geometry(body);
  if (geometry == nullptr) return {};
  const Pose pose = blended_pose(data_->state.bodies, data_->row(body), blend);
  const Transform about_center{pose.position, unit(pose.angle)};
  std::vector<Vec2> corners;
  corners.reserve(geometry->corner_count());
  for (const Outline& outline : geometry->all_outlines()) {
    for (const Vec2 point : outline.points) {
      corners.push_back(about_center.in_world(point - geometry->center));
    }
  }
  return corners;
}

double World::radius(BodyId body) const { return data_->matter(body).radius; }
double World::mass(BodyId body) const { return data_->matter(body).mass; }
double World::inertia(BodyId body) const { return carom::inertia(data_->matter(body)); }
double World::restitution(BodyId body) const { return data_->matter(body).material.restitution; }
double World::friction(BodyId body) const { return data_->matter(body).material.friction; }
double World::static_friction(BodyId body) const {
  return data_->matter(body).material.most_friction();
}
double World::rolling_resistance(BodyId body) const {
  return data_->matter(body).material.rolling_resistance;
}
bool World::fixed(BodyId body) const { return data_->matter(body).fixed; }
bool World::rotates(BodyId body) const { return data_->matter(body).rotates; }
bool World::collides(BodyId body) const { return data_->matter(body).collides; }
bool World::driven(BodyId body) const { return data_->matter(body).driven; }
int World::group(BodyId body) const { return group_of(data_->matter(body).filter); }
Groups World::ignores(BodyId body) const { return ignored_by(data_->matter(body).filter); }

std::vector<Harmonic> World::motion(BodyId body) const {
  const auto drive = data_->state.drives.find(data_->identity(body).id);
  return drive == data_->state.drives.end() ? std::vector<Harmonic>() : drive->second.motion;
}

std::size_t World::body_count() const { return data_->state.bodies.count(); }

std::vector<BodyId> World::bodies() const {
  const Bodies& all = data_->state.bodies;
  std::vector<BodyId> ids(all.count());
  read_all(all, std::span<BodyId>(ids), [&](std::size_t row) { return all.identity[row].id; });
  return ids;
}

void World::read_positions(std::span<Vec2> out, double blend) const {
  const Bodies& all = data_->state.bodies;
  if (all.shaped_count == 0) return read_centers(out, blend);
  check_between("blend", blend, 0, 1);
  read_all(all, out, [&](std::size_t row) {
    return place_of(all.geometry[row].get(), {}, blended_pose(all, row, blend));
  });
}

void World::read_centers(std::span<Vec2> out, double blend) const {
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
