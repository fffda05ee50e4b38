#include "draw/mesh.hpp"

#include "base/vec2.hpp"
#include "draw/extent.hpp"
#include "draw/palette.hpp"
#include "draw/scan_converter.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <optional>

namespace carom::draw {
namespace {

// Lengths in this file are in pixels.

// Neighbouring sizes are close enough that a stretched edge is still about a pixel wide.
constexpr std::array<double, 20> kSpriteRadii{0.5, 0.7, 0.9, 1.2, 1.5, 2,  2.5, 3,  4,  5,
                                              6,   8,   10,  12,  15,  18, 22,  27, 33, 40};
constexpr double kLargestSprite = kSpriteRadii.back();
// The side of each sprite's square. It is odd, so that the thinnest have a solid middle.
constexpr int kCell = 2 * static_cast<int>(kLargestSprite) + 5;
constexpr int kTextureWidth = kCell * static_cast<int>(kSpriteRadii.size());
constexpr double kFlatness = 0.05;  // How far a chord may stray from its arc.

/// Where the sprite for a radius lies in the texture, and how far to draw it.
struct Sprite {
  Vec2 center;
  Vec2 half_size;
  double reach;
};

Sprite sprite_for(double radius) {
  std::size_t index = 0;
  while (index + 1 < kSpriteRadii.size() && kSpriteRadii[index + 1] <= radius) ++index;
  const double own = kSpriteRadii[index];
  return {.center = {(static_cast<double>(index) + 0.5) / kSpriteRadii.size(), 0.5},
          .half_size = {(own + 1) / kTextureWidth, (own + 1) / kCell},
          .reach = radius * (own + 1) / own};
}

/// Whether a fan can show it: it bends one way only and goes round once, and no corner is so sharp
/// that the fan's rim would overshoot it.
bool suits_a_fan(std::span<const Vec2> corners) {
  constexpr double kSharpestBend = -0.8;  // A cosine.
  const std::size_t count = corners.size();
  int laps = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const Vec2 before = corners[index] - corners[(index + count - 1) % count];
    const Vec2 after = corners[(index + 1) % count] - corners[index];
    const bool blunt = dot(before, after) > kSharpestBend * length(before) * length(after);
    if (!blunt || cross(before, after) < 0) return false;
    if (before.y < 0 && after.y >= 0) ++laps;
  }
  return laps == 1;
}

class Builder {
 public:
  Builder(const Viewport& viewport, Mesh& mesh)
      : viewport_(viewport),
        mesh_(mesh),
        scan_converter_(viewport),
        middle_{viewport.width / 2.0, viewport.height / 2.0} {}

  void operator()(const Disc& disc) {
    add_disc(viewport_.to_pixels(disc.center), disc.radius * viewport_.scale, disc.color);
  }

  void operator()(const Stroke& stroke) {
    add_stroke(stroke.from, stroke.to, stroke.width, stroke.color);
  }

  // Strokes that overlap would harden each other's edges, so a gentle bend continues the last one.
  void operator()(const Line& line) {
    constexpr double kGentleBend = 0.8;  // A cosine.
    const double radius = line.width * viewport_.scale / 2;
    const Sprite sprite = sprite_for(radius);
    Vec2 heading;  // Of the last stroke, if it can be continued.
    for (std::size_t end = 1; end < line.points.size(); ++end) {
      const Vec2 from = viewport_.to_pixels(line.points[end - 1]);
      const Vec2 to = viewport_.to_pixels(line.points[end]);
      if (from == to && end > 1) continue;
      const Vec2 along = (to - from) / length(to - from);
      const bool plain = radius <= kLargestSprite && is_in_view(from) && is_in_view(to);
      if (plain && dot(heading, along) > kGentleBend) {
        // The last cap gives way to a mitre, and a new cap follows.
        mesh_.vertices.resize(next() - 4);
        add_rung(sprite, from, (heading + along) / (1 + dot(heading, along)), 0, line.color);
        join(next(), next() + 2);
        for (const double cut : {0.0, 1.0}) add_rung(sprite, to, along, cut, line.color);
      } else {
        add_stroke(line.points[end - 1], line.points[end], line.width, line.color);
      }
      heading = plain ? along : Vec2{};
    }
  }

  void operator()(const Ring& ring) {
    add_annulus(viewport_.to_pixels(ring.center), (ring.radius - ring.width / 2) * viewport_.scale,
                (ring.radius + ring.width / 2) * viewport_.scale, ring.color);
  }

  void operator()(const Arc& arc) {
    add_annulus(viewport_.to_pixels(arc.center), (arc.radius - arc.width / 2) * viewport_.scale,
                (arc.radius + arc.width / 2) * viewport_.scale, arc.color,
                viewport_.as_seen(arc.angles));
    for (const double end : {arc.angles.low, arc.angles.high}) {
      add_disc(viewport_.to_pixels(arc.at(end)), arc.width / 2 * viewport_.scale, arc.color);
    }
  }

  void operator()(const Polygon& polygon) {
    add_polygon(corners_as_seen(polygon.corners, viewport_), polygon.color);
  }

  // Most paths are boxes and the like. Any other is sent as the rows of pixels that it covers,
  // which needs no triangulation and is right for holes and overlaps, at any zoom.
  void operator()(const Path& path) {
    if (path.halo.alpha > 0) {
      for (const Contour& contour : path.contours) {
        (*this)(closed_line(contour, path.halo_width, path.halo));
      }
    }
    if (path.contours.size() == 1) {
      const Contour corners = corners_as_seen(path.contours[0], viewport_);
      const auto is_near = [this](Vec2 at) { return is_in_view(at, viewport_.width); };
      if (std::ranges::all_of(corners, is_near) && suits_a_fan(corners)) {
        add_polygon(corners, path.color);
        return;
      }
    }
    for (const auto& span : scan_converter_.spans_of(path, 0, viewport_.height)) {
      const Color color = mix(with_alpha(path.color, 0), path.color, span.coverage);
      add_rectangle({{1.0 * span.left, 1.0 * span.y}, {1.0 * span.right, span.y + 1.0}}, color,
                    {solid_, solid_});
    }
  }

  void operator()(const Label& /*label*/) const {}

 private:
  [[nodiscard]] std::uint32_t next() const {
    return static_cast<std::uint32_t>(mesh_.vertices.size());
  }

  [[nodiscard]] bool is_in_view(Vec2 at, double margin = 0) const {
    return std::max(std::abs(at.x - middle_.x) - middle_.x,
                    std::abs(at.y - middle_.y) - middle_.y) < margin;
  }

  static Vertex vertex(Vec2 at, Color color, Vec2 texel) {
    return {static_cast<float>(at.x), static_cast<float>(at.y), color, static_cast<float>(texel.x),
            static_cast<float>(texel.y)};
  }

  void add_vertex(Vec2 at, Color color, Vec2 texel) {
    mesh_.vertices.push_back(vertex(at, color, texel));
  }

  /// Fills the square between two neighbouring vertices and two more.
  void join(std::uint32_t a, std::uint32_t b) {
    mesh_.indices.insert(mesh_.indices.end(), {a, a + 1, b + 1, a, b + 1, b});
  }

  void add_rectangle(const Extent& pixels, Color color, const Extent& texels) {
    const Vertex low = vertex(pixels.low, color, texels.low);
    const Vertex high = vertex(pixels.high, color, texels.high);
    join(next(), next() + 2);
    mesh_.vertices.insert(
        mesh_.vertices.end(),
        {low, {low.x, high.y, color, low.u, high.v}, {high.x, low.y, color, high.u, low.v}, high});
  }

  /// A cut across a sprite, from -1 at its start to 1 at its end.
  void add_rung(const Sprite& sprite, Vec2 at, Vec2 along, double cut, Color color) {
    for (const double side : {-1.0, 1.0}) {
      add_vertex(at + (along * cut + perpendicular(along) * side) * sprite.reach, color,
                 sprite.center + Vec2{cut * sprite.half_size.x, side * sprite.half_size.y});
    }
  }

  void add_disc(Vec2 center, double radius, Color color) {
    if (!is_in_view(center, radius + 1)) return;
    if (radius > kLargestSprite) {
      add_annulus(center, -1, radius, color);
      return;
    }
    const Sprite sprite = sprite_for(radius);
    const Vec2 reach{sprite.reach, sprite.reach};
    add_rectangle({center - reach, center + reach}, color,
                  {sprite.center - sprite.half_size, sprite.center + sprite.half_size});
  }

  /// A disc's sprite, cut in half and drawn out.
  void add_stroke(Vec2 from, Vec2 to, double width, Color color) {
    const Vec2 start = viewport_.to_pixels(from);
    const double radius = width * viewport_.scale / 2;
    const double span = length(to - from) * viewport_.scale;
    const Vec2 along = span > 0 ? viewport_.as_seen(to - from) / length(to - from) : Vec2{1, 0};

    // Single precision cannot place what lies far off, so only the part near the middle is kept.
    const double range = length(middle_) + radius + 1;
    const double nearest = dot(middle_ - start, along);
    const double first = std::max(0.0, nearest - range);
    const double last = std::min(span, nearest + range);
    if (!(first <= last && std::abs(cross(along, middle_ - start)) < range)) return;
    const Vec2 a = start + along * first;
    const Vec2 b = start + along * last;

    if (radius > kLargestSprite) {
      const Vec2 side = perpendicular(along) * radius;
      add_polygon(std::array{a - side, b - side, b + side, a + side}, color);
      add_disc(a, radius, color);
      if (span > 0) add_disc(b, radius, color);
      return;
    }
    const Sprite sprite = sprite_for(radius);
    for (const std::uint32_t rung : {0, 2, 4}) join(next() + rung, next() + rung + 2);
    for (const double cut : {-1.0, 0.0}) add_rung(sprite, a, along, cut, color);
    for (const double cut : {0.0, 1.0}) add_rung(sprite, b, along, cut, color);
  }

  /// Only the part that faces the viewport is made, so that a circle of any size costs the same.
  void add_annulus(Vec2 center, double inner, double outer, Color color,
                   std::optional<Range> angles = {}) {
    const double range = length(middle_) + 2;
    const double distance = length(middle_ - center);
    inner = std::max(inner, distance - range);
    outer = std::min(outer, distance + range);
    if (!(inner < outer)) return;
    const double half_angle = distance > range ? std::asin(range / distance) : std::numbers::pi;
    const double facing = std::atan2(middle_.y - center.y, middle_.x - center.x);
    const Range seen{facing - half_angle, facing + half_angle};
    if (!angles) return add_sector(center, inner, outer, seen, color);
    // Both ends of an arc may be in view, and not its middle.
    const double turns = std::floor((angles->low - seen.low) / kFullTurn);
    for (const double shift : {turns * kFullTurn, (turns + 1) * kFullTurn}) {
      const Range both{std::max(angles->low, seen.low + shift),
                       std::min(angles->high, seen.high + shift)};
      if (both.low < both.high) add_sector(center, inner, outer, both, color);
    }
  }

  void add_sector(Vec2 center, double inner, double outer, Range angles, Color color) {
    const double half_angle = (angles.high - angles.low) / 2;
    const int chords = 8 + static_cast<int>(half_angle * std::sqrt(outer / (2 * kFlatness)));
    const Color clear = with_alpha(color, 0);
    for (int chord = 0; chord <= chords; ++chord) {
      const Vec2 outward = turn_by(std::lerp(angles.low, angles.high, 1.0 * chord / chords));
      if (chord > 0) {
        for (const std::uint32_t lane : {0, 1, 2}) join(next() - 4 + lane, next() + lane);
      }
      add_vertex(center + outward * std::max(inner - 0.5, 0.0), clear, solid_);
      add_vertex(center + outward * std::max(inner + 0.5, 0.0), color, solid_);
      add_vertex(center + outward * (outer - 0.5), color, solid_);
      add_vertex(center + outward * (outer + 0.5), clear, solid_);
    }
  }

  /// A fan, in a rim that fades out across one pixel.
  void add_polygon(std::span<const Vec2> corners, Color color) {
    const auto count = static_cast<std::uint32_t>(corners.size());
    const auto outward = [&](std::uint32_t from) {
      const Vec2 side = corners[(from + 1) % count] - corners[from % count];
      return -perpendicular(side) / length(side);
    };
    for (std::uint32_t side = 0; side < count; ++side) {
      if (!(length_squared(outward(side)) > 0)) return;
    }
    const std::uint32_t first = next();
    for (std::uint32_t corner = 0; corner < count; ++corner) {
      const Vec2 before = outward(corner + count - 1);
      const Vec2 after = outward(corner);
      const Vec2 mitre = (before + after) / (2 * std::max(1 + dot(before, after), 0.2));
      add_vertex(corners[corner] - mitre, color, solid_);
      add_vertex(corners[corner] + mitre, with_alpha(color, 0), solid_);
      join(first + 2 * corner, first + 2 * ((corner + 1) % count));
      if (corner < 2) continue;
      mesh_.indices.insert(mesh_.indices.end(), {first, next() - 4, next() - 2});
    }
  }

  const Viewport& viewport_;
  Mesh& mesh_;
  ScanConverter scan_converter_;
  Vec2 middle_;
  Vec2 solid_ = sprite_for(kLargestSprite).center;
};

}  // namespace

Image mesh_texture() {
  Image image{.width = kTextureWidth, .height = kCell};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Vec2 from_center = Vec2{x % kCell + 0.5, y + 0.5} - Vec2{kCell, kCell} / 2;
      const double coverage = kSpriteRadii[x / kCell] + 0.5 - length(from_center);
      image.pixels.push_back(mix(with_alpha(kPaper, 0), kPaper, std::clamp(coverage, 0.0, 1.0)));
    }
  }
  return image;
}

void tessellate(const Frame& frame, Mesh& mesh) {
  mesh.vertices.clear();
  mesh.indices.clear();
  Builder builder(frame.viewport, mesh);
  for (const Shape& shape : frame.shapes) std::visit(builder, shape);
}

}  // namespace carom::draw
