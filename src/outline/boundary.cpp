#include "outline/boundary.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <utility>

#include "base/disjoint_sets.hpp"
#include "base/vec2.hpp"

namespace carom {
namespace {

/// For each edge, one that stands for all of the triangles that join its own on the same side of
/// the boundary.
std::vector<std::uint32_t> islands_of(const Tessellation& tessellation) {
  const Triangulation& mesh = tessellation.mesh();
  DisjointSets sets;
  sets.reset(mesh.edges());
  for (std::uint32_t edge = 0; edge < mesh.edges(); ++edge) {
    if (!tessellation.is_inside(edge)) continue;
    sets.join(edge, mesh.next(edge));
    if (tessellation.is_inside(Triangulation::twin(edge)))
      sets.join(edge, Triangulation::twin(edge));
  }
  std::vector<std::uint32_t> islands(mesh.edges());
  for (std::uint32_t edge = 0; edge < mesh.edges(); ++edge) islands[edge] = sets.root(edge);
  return islands;
}

/// Follows the boundary once around, and marks its edges.
Ring ring_from(const Tessellation& tessellation, Tessellation::Edge edge,
               std::vector<bool>& is_traced) {
  const Triangulation& mesh = tessellation.mesh();
  Ring ring;
  while (!is_traced[edge]) {
    is_traced[edge] = true;
    ring.push_back(tessellation.point(mesh.tail(edge)));
    // Turning through the inside keeps islands apart where they touch.
    edge = mesh.next(edge);
    while (tessellation.is_inside(Triangulation::twin(edge))) {
      edge = mesh.next(Triangulation::twin(edge));
    }
  }
  return ring;
}

}  // namespace

std::vector<Ring> boundary_of(const Tessellation& tessellation, double tolerance) {
  const Triangulation& mesh = tessellation.mesh();
  std::vector<std::pair<std::uint32_t, Tessellation::Edge>> starts;
  for (Tessellation::Edge edge = 0; edge < mesh.edges(); ++edge) {
    if (tessellation.is_inside(edge) && !tessellation.is_inside(Triangulation::twin(edge))) {
      starts.emplace_back(tessellation.rank(mesh.tail(edge)), edge);
    }
  }
  std::sort(starts.begin(), starts.end());

  const std::vector<std::uint32_t> islands = islands_of(tessellation);
  std::vector<std::size_t> first_ring(mesh.edges(), SIZE_MAX);  // Of each island.
  std::vector<bool> is_traced(mesh.edges());
  std::vector<Ring> rings;
  std::vector<std::tuple<std::size_t, bool, std::size_t>> order;
  for (const auto& [rank, edge] : starts) {
    if (is_traced[edge]) continue;
    Ring ring = corners_of(ring_from(tessellation, edge, is_traced), tolerance);
    if (ring.size() < 3) continue;
    std::size_t& first = first_ring[islands[edge]];
    first = std::min(first, rings.size());
    order.emplace_back(first, signed_area(ring) < 0, rings.size());
    rings.push_back(std::move(ring));
  }
  std::sort(order.begin(), order.end());

  std::vector<Ring> sorted;
  sorted.reserve(rings.size());
  for (const auto& [island, is_hole, index] : order) sorted.push_back(std::move(rings[index]));
  return sorted;
}

Ring corners_of(std::span<const Vec2> ring, double tolerance) {
  const auto is_flat = [&](Vec2 before, Vec2 point, Vec2 after) {
    return std::abs(cross(point - before, after - before)) <= tolerance * length(after - before);
  };
  const auto is_same = [&](Vec2 a, Vec2 b) { return largest_component(a - b) <= tolerance; };

  Ring kept;
  for (const Vec2 point : ring) {
    if (!kept.empty() && is_same(kept.back(), point)) continue;
    // A point at which the line turns back is kept: it is an end of a ring with no area.
    while (kept.size() >= 2 && is_flat(kept[kept.size() - 2], kept.back(), point) &&
           dot(kept.back() - kept[kept.size() - 2], point - kept.back()) > 0) {
      kept.pop_back();
    }
    kept.push_back(point);
  }

  // Where the ring closes.
  std::span<const Vec2> rest = kept;
  while (rest.size() >= 2) {
    const std::size_t last = rest.size() - 1;
    if (is_same(rest[last], rest[0]) ||
        (last > 1 && is_flat(rest[last - 1], rest[last], rest[0]))) {
      rest = rest.first(last);
    } else if (last > 1 && is_flat(rest[last], rest[0], rest[1])) {
      rest = rest.subspan(1);
    } else {
      break;
    }
  }
  return {rest.begin(), rest.end()};
}

double signed_area(std::span<const Vec2> ring) {
  double twice = 0;
  for (std::size_t at = 2; at < ring.size(); ++at) {
    twice += cross(ring[at - 1] - ring[0], ring[at] - ring[at - 1]);
  }
  return twice / 2;
}

}  // namespace carom
