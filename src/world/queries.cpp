// What is at a place, or in the way of a ray. An answer never depends on whether an index had a
// tree.
#include <carom/world.hpp>

#include <algorithm>
#include <utility>

#include "base/prefetch.hpp"
#include "base/sort.hpp"
#include "outline/solid.hpp"
#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/figure.hpp"
#include "world/placed_geometry.hpp"
#include "world/query_tables.hpp"

namespace carom {
namespace {

PlacedGeometry placed_at(const Bodies& bodies, std::size_t row, Vec2 offset) {
  const Motion& motion = bodies.motion[row];
  return {bodies.geometry[row].get(), {motion.position + offset, unit(motion.angle)}};
}

/// Where to search for what meets a probe within this extent. It is wider by the rounding, so that
/// only the exact tests turn anything down.
Extent place_around(const Extent& extent, const Wrapping& wrapping) {
  return extent.widened_by(blur_of(extent.widened_by(largest_component(wrapping.tile()))));
}

/// The segments of walls, or the links, that meet a probe, in order.
template <typename Table, typename Probe>
std::vector<std::uint64_t> items_meeting(LazyIndex& index, const Table& table, const Probe& probe,
                                         const Extent& extent) {
  const Wrapping wrapping(table.state.settings);
  std::vector<std::uint64_t> items;
  index.search(table, place_around(extent, wrapping), wrapping,
               [&](std::uint64_t item, Vec2 offset) {
                 if (meet(table.figure(item).moved_by(offset), probe)) items.push_back(item);
               });
  sort_and_thin(items);
  return items;
}

struct Candidate {
  std::size_t row = 0;
  Vec2 offset;  // Of the copy that is meant.
};

/// The bodies that may be within an extent. In a large world a query mostly waits for memory, so
/// that of all of them is asked for at once.
std::vector<Candidate> bodies_near(const State& state, LazyIndex& index, const Extent& extent) {
  const Bodies& bodies = state.bodies;
  const Wrapping wrapping(state.settings);
  std::vector<Candidate> near;
  index.search(BodyTable{state}, place_around(extent, wrapping), wrapping,
               [&](std::uint64_t item, Vec2 offset) {
                 const auto row = static_cast<std::size_t>(item);
                 prefetch(bodies.identity[row]);
                 prefetch(bodies.motion[row]);
                 prefetch(bodies.matter[row]);
                 prefetch(bodies.geometry[row]);
                 near.push_back({row, offset});
               });
  std::erase_if(near, [&](const Candidate& body) { return bodies.is_hole(body.row); });
  for (const Candidate& body : near) {
    if (const Geometry* geometry = bodies.geometry[body.row].get()) {
      prefetch(geometry->parts);
      prefetch(geometry->radius);
    }
  }
  for (const Candidate& body : near) {
    if (const Geometry* geometry = bodies.geometry[body.row].get()) prefetch(geometry->parts[0]);
  }
  return near;
}

/// A `Probe` is an Extent or a PlacedGeometry.
template <typename Probe>
std::vector<Target> targets_meeting(const State& state, QueryIndexes& indexes, const Probe& probe,
                                    const Extent& extent) {
  const Bodies& bodies = state.bodies;
  std::vector<std::pair<std::size_t, std::uint32_t>> shapes;
  for (const auto& [row, offset] : bodies_near(state, indexes.bodies, extent)) {
    if (bodies.geometry[row]) {
      for (PlacedGeometry body = placed_at(bodies, row, offset); body.geometry != nullptr;
           body.geometry = body.geometry->sensor.get()) {
        for (const std::uint32_t shape : shapes_meeting(body, probe))
          shapes.emplace_back(row, shape);
      }
    } else if (meet(disc_figure(bodies.motion[row].position + offset, bodies.matter[row].radius),
                    probe)) {
      shapes.emplace_back(row, 0);
    }
  }
  sort_and_thin(shapes);

  std::vector<Target> found;
  found.reserve(shapes.size());
  for (const auto& [row, shape] : shapes) {
    found.push_back({.body = bodies.identity[row].id, .part = static_cast<int>(shape)});
  }
  const auto add = [&](LazyIndex& index, const auto& table) {
    for (const std::uint64_t item : items_meeting(index, table, probe, extent)) {
      found.push_back(table.target(item));
    }
  };
  add(indexes.walls, WallTable{state});
  add(indexes.solid_links, LinkTable{state});
  return found;
}

/// Keeps the nearest hit. Of equal ones, it keeps the one that a query would list first.
class RayCast {
 public:
  /// The ray has a length.
  explicit RayCast(const Ray& ray)
      : ray_(ray), range_(length(ray.to - ray.from)), heading_((ray.to - ray.from) / range_) {}

  void try_bodies(LazyIndex& index, const State& state) {
    const Bodies& bodies = state.bodies;
    search(index, BodyTable{state}, [&](std::uint64_t item) {
      const auto row = static_cast<std::size_t>(item);
      const Matter& matter = bodies.matter[row];
      if (ignores(matter.filter) || bodies.is_hole(row) || bodies.is_sensor(row)) return;
      const std::optional<RayHit> hit =
          bodies.geometry[row]
              ? first_entry(placed_at(bodies, row, {}), ray_.from, heading_)
              : entry_into(disc_figure(bodies.motion[row].position, matter.radius));
      if (hit) offer(hit, {.body = bodies.identity[row].id, .part = hit->target.part}, item);
    });
  }

  template <typename Table>
  void try_figures(LazyIndex& index, const Table& table) {
    search(index, table, [&](std::uint64_t item) {
      if (!ignores(table.filter(item)))
        offer(entry_into(table.figure(item)), table.target(item), item);
    });
  }

  void try_bounds(Vec2 size) {
    int part = 0;
    for (const Figure& side : sides_of(size)) {
      offer(entry_into(side), {.kind = Target::Kind::kBounds, .part = part++}, UINT64_MAX);
    }
  }

  [[nodiscard]] const std::optional<RayHit>& first() const { return first_; }

 private:
  template <typename Table, typename Visit>
  void search(LazyIndex& index, const Table& table, const Visit& visit) const {
    index.search_nearest(table, place_around(extent_of(Figure{ray_.from, ray_.to}), {}),
                         RayToBox(ray_.from, heading_), range_, visit);
  }

  [[nodiscard]] bool ignores(Filter filter) const {
    return (filter.group_bit & ray_.ignores.bits()) != 0;
  }
  [[nodiscard]] std::optional<RayHit> entry_into(const Figure& figure) const {
    return first_entry(figure, ray_.from, heading_);
  }

  /// Kinds come in order, but the items of one kind need not.
  void offer(const std::optional<RayHit>& hit, const Target& target, std::uint64_t item) {
    if (!hit || hit->distance > range_) return;
    if (first_ && hit->distance == range_ &&
        (first_->target.kind != target.kind || item_ <= item)) {
      return;
    }
    first_ = RayHit{target, hit->point, hit->normal, hit->distance};
    item_ = item;
    range_ = hit->distance;
  }

  Ray ray_;
  double range_;  // Up to the nearest hit so far.
  Vec2 heading_;
  std::optional<RayHit> first_;
  std::uint64_t item_ = 0;  // Of that hit.
};

}  // namespace

std::vector<Target> World::query_point(Vec2 point) const {
  check_magnitude("point", point);
  return query_box({point.x, point.y, 0, 0});
}

std::vector<Target> World::query_box(const Box& box) const {
  check_box("box", box);
  const Extent extent = extent_of(wrap_box(data_->state.settings, box));
  return targets_meeting(data_->state, data_->indexes, extent, extent);
}

std::vector<Target> World::query_shape(const ShapeDef& shape) const {
  const Solid solid = make_solid({&shape, 1}, 1);
  const PlacedGeometry probe{solid.geometry.get(),
                             {wrap_position(data_->state.settings, solid.geometry->center)}};
  const Extent extent = solid.geometry->tree.extent().moved_by(probe.frame.position);
  return targets_meeting(data_->state, data_->indexes, probe, extent);
}

std::vector<LinkId> World::query_links(Vec2 point, double reach) const {
  check_magnitude("point", point);
  return query_links(point, point, reach);
}

std::vector<LinkId> World::query_links(Vec2 from, Vec2 to, double reach) const {
  check_magnitude("from", from);
  check_magnitude("to", to);
  check_not_negative("reach", reach);
  const Vec2 start = wrap_position(data_->state.settings, from);
  const Figure stroke{start, to + (start - from), reach};
  const LinkTable table{.state = data_->state, .is_solid_only = false};
  std::vector<LinkId> found;
  for (const auto item : items_meeting(data_->indexes.links, table, stroke, extent_of(stroke))) {
    const LinkId link = table.target(item).link;
    if (found.empty() || found.back() != link) found.push_back(link);
  }
  return found;
}

std::optional<RayHit> World::cast_ray(const Ray& ray) const {
  check_magnitude("from", ray.from);
  check_magnitude("to", ray.to);
  if (length(ray.to - ray.from) == 0) return std::nullopt;

  const State& state = data_->state;
  RayCast cast(ray);
  cast.try_bodies(data_->indexes.bodies, state);
  cast.try_figures(data_->indexes.walls, WallTable{state});
  cast.try_figures(data_->indexes.solid_links, LinkTable{state});
  if (is_walled(state.settings)) cast.try_bounds(state.settings.size);
  return cast.first();
}

}  // namespace carom
