#include "state/surfaces.hpp"

#include <cstddef>
#include <span>

#include "base/random.hpp"
#include "state/geometry.hpp"

namespace carom {
namespace {

Material material_of(const auto& def, const WorldDef& defaults) {
  return OwnMaterial::of(def).over(default_material(defaults));
}

std::uint64_t key_of(std::uint64_t wall, std::size_t piece) {
  return mix_bits(mix_bits(wall) + piece) | (std::uint64_t{1} << 63U);
}

void add_bounds(const WorldDef& settings, std::vector<Surface>& surfaces) {
  int side = 0;
  for (const Vec2 normal : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    const Vec2 corner = side % 2 == 0 ? Vec2{} : settings.size;
    surfaces.push_back({.shape = {Shape::Kind::kPlane, corner, normal},
                        .material = material_of(settings.bounds, settings),
                        .filter = {.group_bit = 0},
                        .target = {.kind = Target::Kind::kBounds, .part = side},
                        .key = key_of(0, surfaces.size())});
    ++side;
  }
}

/// Faces run along themselves, and posts along the mean of the faces that they join.
void guide_belts(std::span<Surface> polyline) {
  for (std::size_t at = 0; at < polyline.size(); ++at) {
    if (polyline[at].shape.kind != Shape::Kind::kFace) continue;
    const std::size_t before = (at == 0 ? polyline.size() : at) - 1;
    for (const std::size_t piece : {before, at, at + 1})
      polyline[piece].belt.guide += perpendicular(polyline[at].shape.normal);
  }
}

void add_wall(WallId id, const WallDef& wall, const WorldDef& settings,
              std::vector<Surface>& surfaces) {
  const std::size_t first = surfaces.size();
  const auto add = [&](Shape shape, std::size_t segment) {
    shape.padding = wall.thickness / 2;
    surfaces.push_back(
        {.shape = shape,
         .material = material_of(wall, settings),
         .filter = {1U << static_cast<unsigned>(wall.group), wall.ignores.bits()},
         .target = {.kind = Target::Kind::kWall, .wall = id, .part = static_cast<int>(segment)},
         .key = key_of(id.value, surfaces.size() - first),
         .belt = {wall.surface_speed, wall.center ? Belt::Course::kCircle : Belt::Course::kLine,
                  wall.center.value_or(Vec2{})},
         .one_way = wall.one_way.value_or(Vec2{})});
  };

  if (wall.center && wall.radius) {
    const double radius = *wall.radius;
    const std::optional<Sector> arc = Sector::between(wall.angles.value_or(Range{}));
    if (!arc) return add({Shape::Kind::kRing, *wall.center, {}, radius}, 0);
    add({Shape::Kind::kRing, *wall.center, arc->middle, radius, 0, nullptr, arc->half}, 0);
    const auto [from, to] = Sector{{1, 0}, arc->half}.ends();
    surfaces.back().ends = {Corner{from * radius, from}, Corner{to * radius, to}};
    for (const Vec2 end : arc->ends())
      add({Shape::Kind::kPost, *wall.center + end * radius, {}}, 0);
    return;
  }
  if (wall.points.front() != wall.points.back()) add({Shape::Kind::kPost, wall.points[0], {}}, 0);
  for (std::size_t segment = 0; segment + 1 < wall.points.size(); ++segment) {
    const Vec2 from = wall.points[segment];
    const Vec2 to = wall.points[segment + 1];
    const double size = length(to - from);
    if (size == 0) continue;
    add({Shape::Kind::kFace, from, perpendicular(from - to) / size, size}, segment);
    surfaces.back().ends = {Corner{{0, 0}, {1, 0}}, Corner{{0, size}, {-1, 0}}};
    add({Shape::Kind::kPost, to, {}}, segment);
  }
  guide_belts(std::span(surfaces).subspan(first));
}

void add_body(const Bodies& bodies, std::size_t row, std::vector<Surface>& surfaces) {
  const Matter& matter = bodies.matter[row];
  const Motion& motion = bodies.motion[row];
  const BodyId id = bodies.identity[row].id;
  const Geometry* const geometry = bodies.geometry[row].get();
  const Belt belt{bodies.traits[row].surface_speed};
  const Vec2 turn = unit(motion.angle);
  const Vec2 one_way = rotated(bodies.traits[row].one_way, turn);
  if (geometry == nullptr) {
    surfaces.push_back({.shape = {Shape::Kind::kPost, motion.position, {}, 0, matter.radius},
                        .material = matter.material,
                        .filter = matter.filter,
                        .target = {.body = id},
                        .key = id.value,
                        .belt = belt,
                        .one_way = one_way});
    return;
  }

  for (std::uint32_t part = 0; part < geometry->parts.size(); ++part) {
    const auto& [polygon, shape] = geometry->parts[part];
    surfaces.push_back(
        {.shape = {Shape::Kind::kPolygon, motion.position, turn, 0, polygon.rounding, &polygon},
         .material = geometry->material_of(part, matter.material),
         .filter = matter.filter,
         .target = {.body = id, .part = static_cast<int>(shape)},
         .key = key_of(~id.value, part),
         .belt = belt,
         .one_way = one_way});
  }
}

}  // namespace

bool is_key_of_bounds(std::uint64_t key) {
  return key == key_of(0, 0) || key == key_of(0, 1) || key == key_of(0, 2) || key == key_of(0, 3);
}

void list_surfaces(const State& state, std::vector<Surface>& surfaces) {
  surfaces.clear();
  if (state.settings.bounds.type == BoundsType::kWalls) add_bounds(state.settings, surfaces);
  for (const auto& wall : state.walls.entries()) {
    add_wall(wall.id, wall.def, state.settings, surfaces);
  }

  const Bodies& bodies = state.bodies;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    if (bodies.matter[row].fixed && bodies.collides(row) && !bodies.is_hole(row))
      add_body(bodies, row, surfaces);
  }
}

}  // namespace carom
