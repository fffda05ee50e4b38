#include "world/placed_geometry.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

namespace carom {
namespace {

/// A Polygon that is held elsewhere.
struct Hull {
  std::span<const Corner> corners;
  double rounding = 0;

  [[nodiscard]] Figure edge(std::size_t at) const {
    return {corners[at].point, corners[(at + 1) % corners.size()].point, rounding};
  }
  [[nodiscard]] Extent extent() const {
    Extent all;
    for (const Corner& corner : corners) all.include(Extent::around(corner.point, rounding));
    return all;
  }
};

Hull hull_of(const Part& part) { return {part.polygon.corners, part.polygon.rounding}; }

/// The most by which all of b's corners lie beyond one of a's edges.
double gap_beyond(const Hull& a, const Hull& b) {
  double widest = -Extent::kFar;
  for (const Corner& edge : a.corners) {
    double gap = Extent::kFar;
    for (const Corner& corner : b.corners) {
      gap = std::min(gap, dot(corner.point - edge.point, edge.normal));
    }
    widest = std::max(widest, gap);
  }
  return widest;
}

/// Unlike in a collision, a cut through a body counts as any other edge.
bool hulls_meet(const Hull& a, const Hull& b) {
  const double gap = std::max(gap_beyond(a, b), gap_beyond(b, a));
  if (gap > a.rounding + b.rounding) return false;
  if (gap <= 0 && std::max(a.corners.size(), b.corners.size()) > 2) return true;
  for (std::size_t of_a = 0; of_a < a.corners.size(); ++of_a) {
    for (std::size_t of_b = 0; of_b < b.corners.size(); ++of_b) {
      if (meet(a.edge(of_a), b.edge(of_b))) return true;
    }
  }
  return false;
}

/// Calls `visit(part)` for each part that touches a hull, which is given in the frame `of_hull`.
/// The hull grows by the blur, so that nothing falls between two parts.
template <typename Visit>
void for_each_touching(const PlacedGeometry& body, const Hull& hull, const Transform& of_hull,
                       const Visit& visit) {
  const Transform between{body.frame.in_frame(of_hull.position),
                          body.frame.direction_in_frame(of_hull.turn)};
  std::array<Corner, Polygon::kMostCorners> corners;
  for (std::size_t at = 0; at < hull.corners.size(); ++at) {
    corners[at] = {between.in_world(hull.corners[at].point),
                   between.direction_in_world(hull.corners[at].normal)};
  }
  const Hull seen{std::span(corners).first(hull.corners.size()),
                  hull.rounding + blur_of(extent_of(body))};
  body.geometry->tree.search(seen.extent(), {}, [&](std::uint32_t index, const Extent&, Image) {
    const Part& part = body.geometry->parts[index];
    if (hulls_meet(hull_of(part), seen)) visit(part);
  });
}

bool meets_segment(const PlacedGeometry& body, const Figure& figure) {
  const Vec2 along = figure.to - figure.from;
  const double span = length(along);
  const Vec2 normal = span > 0 ? perpendicular(along) / -span : Vec2{};
  const std::array<Corner, 2> ends{{{figure.from, normal}, {figure.to, -normal}}};
  bool met = false;
  for_each_touching(body, {ends, figure.reach}, {}, [&](const Part&) { met = true; });
  return met;
}

/// A part that reaches into a ring's outer circle meets the ring, unless it is within the inner
/// one.
bool meets_ring(const PlacedGeometry& body, const Figure& ring) {
  const Corner center{ring.from, {}};
  const Vec2 seen = body.frame.in_frame(ring.from);
  bool met = false;
  for_each_touching(body, {{&center, 1}, ring.ring + ring.reach}, {}, [&](const Part& part) {
    met = met || std::ranges::any_of(part.polygon.corners, [&](const Corner& corner) {
            return length(corner.point - seen) + part.polygon.rounding >= ring.ring - ring.reach;
          });
  });
  return met;
}

/// An arc that meets no edge of a part is wholly inside it or outside it.
bool meets_arc(const PlacedGeometry& body, const Figure& arc, const Sector& sector) {
  bool met = meets_segment(body, arc.end_toward(sector.middle));
  const Corner center{arc.from, {}};
  for_each_touching(body, {{&center, 1}, arc.ring + arc.reach}, {}, [&](const Part& part) {
    for (std::size_t at = 0; at < part.polygon.corners.size() && !met; ++at) {
      const Figure edge = hull_of(part).edge(at);
      met = meet(arc,
                 Figure{body.frame.in_world(edge.from), body.frame.in_world(edge.to), edge.reach});
    }
  });
  return met;
}

/// Where a ray in the body's frame meets outer edges from outside of their own parts.
std::vector<RayHit> edge_hits(const Geometry& geometry, Vec2 start, Vec2 heading) {
  std::vector<RayHit> hits;
  const RayToBox distance(start, heading);
  const auto is_on_way = [&](const Extent& box) { return distance(box) < Extent::kFar; };
  geometry.tree.search_if(is_on_way, [&](std::uint32_t index, const Extent&) {
    const Hull hull = hull_of(geometry.parts[index]);
    for (std::size_t at = 0; at < hull.corners.size(); ++at) {
      if (hull.corners[at].is_inner || dot(hull.corners[at].normal, heading) > 0) continue;
      if (std::optional<RayHit> hit = first_entry(hull.edge(at), start, heading)) {
        hit->target.part = static_cast<int>(geometry.parts[index].shape);
        hits.push_back(*hit);
      }
    }
  });
  return hits;
}

}  // namespace

Extent extent_of(const PlacedGeometry& body) {
  return Extent::around(body.frame.position, body.geometry->radius);
}

std::vector<std::uint32_t> shapes_meeting(const PlacedGeometry& body, const Extent& box) {
  std::vector<std::uint32_t> shapes;
  // The far corners of a huge box would lose the digits that matter.
  const Extent around = extent_of(body).widened_by(body.geometry->radius);
  if (!box.meets(around)) return shapes;
  const auto [low, high] = box.clipped_to(around);
  const std::array<Corner, 4> corners{
      {{low, {0, -1}}, {{high.x, low.y}, {1, 0}}, {high, {0, 1}}, {{low.x, high.y}, {-1, 0}}}};
  for_each_touching(body, {corners}, {}, [&](const Part& part) { shapes.push_back(part.shape); });
  return shapes;
}

std::vector<std::uint32_t> shapes_meeting(const PlacedGeometry& body, const PlacedGeometry& other) {
  std::vector<std::uint32_t> shapes;
  const Extent near = Extent::around(other.frame.in_frame(body.frame.position),
                                     body.geometry->radius + blur_of(extent_of(body)));
  other.geometry->tree.search(near, {}, [&](std::uint32_t index, const Extent&, Image) {
    for_each_touching(body, hull_of(other.geometry->parts[index]), other.frame,
                      [&](const Part& part) { shapes.push_back(part.shape); });
  });
  return shapes;
}

bool meet(const Figure& figure, const PlacedGeometry& body) {
  if (const auto sector = figure.sector()) return meets_arc(body, figure, *sector);
  return figure.ring > 0 ? meets_ring(body, figure) : meets_segment(body, figure);
}

std::optional<RayHit> first_entry(const PlacedGeometry& body, Vec2 start, Vec2 heading) {
  std::vector<RayHit> hits =
      edge_hits(*body.geometry, body.frame.in_frame(start), body.frame.direction_in_frame(heading));
  std::ranges::sort(hits, {}, [](const RayHit& hit) {
    return std::tuple(hit.distance, hit.target.part, hit.normal.x, hit.normal.y);
  });

  // A ray from within meets edges that are inside the body too, such as the seams of a compound.
  // What is this far before a true entry is clear of the blur, at all but a graze.
  const double lead = 0x1p10 * blur_of(extent_of(body));
  const auto is_covered = [&](double travel) {
    return meets_segment(body, disc_figure(start + heading * travel, 0));
  };
  for (RayHit& hit : hits) {
    if (is_covered(0) && is_covered(hit.distance - lead)) continue;
    hit.point = start + heading * hit.distance;
    hit.normal = body.frame.direction_in_world(hit.normal);
    return hit;
  }
  return std::nullopt;
}

}  // namespace carom
