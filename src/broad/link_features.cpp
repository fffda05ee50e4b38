#include "broad/link_features.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/trigonometry.hpp"
#include "collide/segment.hpp"
#include "collide/shape.hpp"
#include "dynamics/thresholds.hpp"
#include "state/geometry_proximity.hpp"

namespace carom {
namespace {

// A line that touches a point is on neither side of it. So to a thin link, sharp corners are
// rounded to this share of their body's thickness, while the edges stay where they are.
constexpr double kLeastRounding = 0.02;
// That rounding grows to this many times an overlap, so that the link is still outside its core.
constexpr double kInsetPerDepth = 1.5;
// Up to this share of the thickness. A link that is in deeper passes through, until it is out.
constexpr double kMostInset = 0.5;
// A corner moves in by at most this many insets, which is just more than a right angle needs.
constexpr double kLongestMitre = 1.5;
// A link that cuts this share of its radius off a ring was laid across it, and passes through.
constexpr double kDeepestIntoRing = 0.1;

constexpr std::array<std::uint8_t, 2> kBothEnds{0, 1};

/// How far a segment would have to move to clear a polygon, without its rounding.
double depth_in(const Polygon& polygon, Vec2 from, Vec2 to) {
  if (polygon.corners.size() == 1) return 0;
  const Vec2 across = from != to ? perpendicular(to - from) / length(to - from) : Vec2{1, 0};
  double depth = kNever;
  double above = -kNever;
  double below = -kNever;
  for (const auto& [point, normal, is_inner] : polygon.corners) {
    depth = std::min(depth, std::max(dot(point - from, normal), dot(point - to, normal)));
    above = std::max(above, dot(point - from, across));
    below = std::max(below, dot(from - point, across));
  }
  return std::max(std::min({depth, above, below}), 0.0);
}

/// The two edges of the outline that meet at a corner of a part. A cut there leaves one of them to
/// another part.
struct Wedge {
  Vec2 before;
  Vec2 after;

  Wedge(const Geometry& geometry, const Polygon& polygon, std::uint32_t shape, std::size_t corner) {
    const Vec2 point = polygon.corners[corner].point;
    if (take(polygon, point) == 2) return;
    geometry.tree.search(Extent::around(point, 0), {}, [&](std::uint32_t part, const auto&, Image) {
      if (geometry.parts[part].shape == shape) take(geometry.parts[part].polygon, point);
    });
  }

  /// What moves both edges in by 1.
  [[nodiscard]] Vec2 mitre() const {
    const Vec2 sum = before + after;
    if (sum == Vec2{}) return {};
    return sum * -std::min(2 / length_squared(sum), kLongestMitre / length(sum));
  }

 private:
  /// Returns how many of them the polygon has.
  int take(const Polygon& polygon, Vec2 point) {
    int found = 0;
    const Corner* last = &polygon.corners.back();
    for (const Corner& corner : polygon.corners) {
      if (corner.point == point) {
        if (!last->is_inner) before = last->normal;
        if (!corner.is_inner) after = corner.normal;
        found = (last->is_inner ? 0 : 1) + (corner.is_inner ? 0 : 1);
      }
      last = &corner;
    }
    return found;
  }
};

/// For a link whose ends are both outside of a ring's circle. It may pass behind a short arc.
bool is_outside(const Shape& ring, const Nearest& link) {
  if (link.distance <= (1 - kDeepestIntoRing) * ring.size) return false;
  return !ring.is_arc() || std::ranges::any_of(ring.sector().ends(), [&](Vec2 end) {
    return -dot(end, link.normal) * ring.size <= link.distance;
  });
}

/// A point of the same thing, at `arm` from its centre or origin.
End moved_by(End end, Vec2 arm) {
  (end.moves() ? end.arm : end.offset) += arm;
  return end;
}

}  // namespace

void LinkFeatures::add_surface(std::uint32_t index, Image image) {
  const Surface& surface = around_.neighbours.surface(index);
  const End origin{.row = around_.state.bodies.find(surface.target.body).value_or(Movers::kNone),
                   .arm = {},
                   .offset = surface.shape.origin + Wrapping(around_.state.settings).offset(image)};
  const LinkPair pair{link_, origin,           tie(), image, surface.shape.padding,
                      0,     surface.material, index};
  if (surface.shape.kind == Shape::Kind::kPolygon) {
    add_polygon(*surface.shape.polygon, static_cast<std::uint32_t>(surface.target.part), pair);
  } else if (surface.shape.kind == Shape::Kind::kRing) {
    add_ring(surface, pair);
  } else {
    add_flat(surface, pair);
  }
}

void LinkFeatures::add_part(std::uint32_t mover, std::uint32_t part, Image image) {
  const Mover& body = around_.movers.mover[mover];
  const Geometry& geometry = *around_.movers.geometry_of(mover);
  const auto& [polygon, shape] = geometry.parts[part];
  const End center{body.row, mover, {}, Wrapping(around_.state.settings).offset(image)};
  add_polygon(
      polygon, shape,
      {link_, center, tie(), image, polygon.rounding, 0, geometry.material_of(part, body.material),
       0, part * static_cast<std::uint32_t>(Polygon::kMostCorners)});
}

/// From outside, it is a fixed disc. From inside, only the ends can reach it. A link may also lie
/// through the gap in an arc, and its pairs count only where the arc is: see is_facing().
void LinkFeatures::add_ring(const Surface& ring, LinkPair pair) {
  const End center = pair.disc;
  const Vec2 from = place_of(tie()[0]) - center.offset;
  const Vec2 to = place_of(tie()[1]) - center.offset;
  const double radius = ring.shape.size;
  pair.size = radius;
  for (const End& end : tie()) {
    if (end.moves()) pair.size = std::min(pair.size, around_.movers.thickness(end.mover));
  }
  const double padding = padding_of(ring.shape, pair.size);
  if (std::min(length(from), length(to)) > radius) {
    pair.radius = radius + padding;
    if (is_outside(ring.shape, nearest_on(from, to))) pairs_.push_back(pair);
    return;
  }
  pair.radius = padding - radius;
  const bool pokes_out = std::max(length(from), length(to)) > radius;
  if ((pokes_out && !ring.shape.is_arc()) || pair.radius + half_thickness() >= 0) return;
  for (const std::uint8_t end : kBothEnds) {
    if (tie()[end].moves() && length(end == 0 ? from : to) <= radius &&
        is_bare(end, Movers::kNone, ring.filter))
      add_end(pair, LinkPair::Kind::kEndInRing, end, {center, center});
  }
}

void LinkFeatures::add_flat(const Surface& surface, LinkPair pair) {
  const Shape& shape = surface.shape;
  const End origin = pair.disc;
  const Vec2 along = perpendicular(shape.normal);
  for (const std::uint8_t end : kBothEnds) {
    if (!tie()[end].moves() || !is_bare(end, Movers::kNone, surface.filter)) continue;
    pair.size = std::max(around_.movers.thickness(tie()[end].mover), half_thickness());
    Tie edge{origin, moved_by(origin, along * shape.size)};
    if (shape.kind == Shape::Kind::kFace) {
      pair.radius = padding_of(shape, pair.size);
    } else {
      // A bound is the side of a thick wall that lies behind it.
      const double depth = dot(origin.offset - place_of(tie()[end]), shape.normal);
      pair.radius = pair.size + std::max(depth, 0.0);
      const Vec2 reach = along * (2 * largest_component(around_.state.settings.size));
      edge = {moved_by(origin, -reach - shape.normal * pair.radius),
              moved_by(origin, reach - shape.normal * pair.radius)};
    }
    add_end(pair, LinkPair::Kind::kEndOnEdge, end, edge);
  }
}

/// The pair's disc is the centre of mass of the polygon's body.
void LinkFeatures::add_polygon(const Polygon& polygon, std::uint32_t shape, const LinkPair& pair) {
  const Bodies& bodies = around_.state.bodies;
  const std::uint32_t row = pair.disc.row;
  if (tie()[0].row == row || tie()[1].row == row) return;
  const Geometry& geometry = *bodies.geometry[row];
  const Transform frame{place_of(pair.disc), unit(bodies.motion[row].angle)};
  const double depth =
      depth_in(polygon, frame.in_frame(place_of(tie()[0])), frame.in_frame(place_of(tie()[1])));
  const std::size_t count = polygon.corners.size();
  if (kInsetPerDepth * depth > (count > 2 ? kMostInset * geometry.thickness : 0)) {
    crossings_.push_back({link_, row});
    return;
  }
  const double lack = kLeastRounding * geometry.thickness - polygon.rounding - half_thickness();
  const double inset = count > 2 ? std::max(lack, kInsetPerDepth * depth) : 0;

  std::array<End, Polygon::kMostCorners> points;
  LinkPair feature = pair;
  feature.radius += inset;
  feature.size = geometry.thickness;
  for (std::size_t at = 0; at < count; ++at) {
    const Corner& corner = polygon.corners[at];
    const Wedge wedge(geometry, polygon, shape, at);
    points[at] =
        moved_by(pair.disc, frame.direction_in_world(corner.point + wedge.mitre() * inset));
    // A corner belongs to the part that has the edge after it.
    if (corner.is_inner || (count > 2 && cross(wedge.before, wedge.after) <= 0)) continue;
    feature.disc = points[at];
    feature.feature = pair.feature + static_cast<std::uint32_t>(at);
    pairs_.push_back(feature);
  }

  const std::size_t edges = count > 2 ? count : count - 1;
  for (const std::uint8_t end : kBothEnds) {
    if (!is_bare(end, row, bodies.matter[row].filter)) continue;
    for (std::size_t at = 0; at < edges; ++at) {
      if (polygon.corners[at].is_inner) continue;
      feature.feature = pair.feature + static_cast<std::uint32_t>(at);
      add_end(feature, LinkPair::Kind::kEndOnEdge, end,
              {points[at], points[at + 1 == count ? 0 : at + 1]});
    }
  }
}

void LinkFeatures::add_end(LinkPair pair, LinkPair::Kind kind, std::uint8_t end, const Tie& edge) {
  pair.kind = kind;
  pair.end = end;
  pair.disc = tie()[end];
  pair.segment = edge;
  pairs_.push_back(pair);
}

bool LinkFeatures::is_bare(std::uint8_t end, std::uint32_t other_row, Filter filter) const {
  const std::uint32_t row = tie()[end].row;
  if (row == Movers::kNone) return true;
  const bool meets_body = other_row != Movers::kNone;
  if (meets_body && around_.neighbours.exclusions().contains(row, other_row)) return false;
  const Matter& matter = around_.state.bodies.matter[row];
  if (!can_meet(matter.filter, filter) || (meets_body && !matter.collides) ||
      around_.state.bodies.is_sensor(row))
    return true;

  const Link& link = around_.state.links.all[link_];
  const Vec2 at = end == 0 ? link.from.at : link.to.at;
  const Geometry* const geometry = around_.state.bodies.geometry[row].get();
  if (geometry == nullptr) return length(at) + half_thickness() > (1 + kNear) * matter.radius;
  const double spare = kNear * geometry->thickness;
  return proximity(*geometry, at, spare).gap + half_thickness() > spare;
}

double LinkFeatures::padding_of(const Shape& wall, double size) const {
  return std::max(wall.padding, kLeastRounding * size - half_thickness());
}

Vec2 LinkFeatures::place_of(const End& end) const {
  if (!end.moves()) return end.offset;
  return around_.state.bodies.motion[end.row].position + end.arm + end.offset;
}

}  // namespace carom
