#include "draw/raster.hpp"

#include "base/vec2.hpp"
#include "draw/band.hpp"
#include "draw/extent.hpp"
#include "draw/scan_converter.hpp"
#include "draw/text.hpp"

#include <limits>

namespace carom::draw {
namespace {

/// A label, once it has been set.
struct Stamp {
  Image image;
  Vec2 corner;
};

/// Every shape but a path is a distance from a point, a circle or some segments, so a pixel's
/// coverage follows from one distance. That is exact at any zoom.
class Painter {
 public:
  explicit Painter(const Viewport& viewport)
      : viewport_(viewport),
        band_(viewport.width),
        scan_converter_(viewport),
        lists_(static_cast<std::size_t>((viewport.height + Band::kRows - 1) / Band::kRows)) {}

  /// Notes the shape in the list of each band that it reaches. It must outlive the painter.
  void enlist(const Shape& shape) {
    std::visit([&](const auto& kind) { enlist(kind, shape); }, shape);
  }

  void paint_all(Color background, Image& image) {
    int top = 0;
    for (const std::vector<Entry>& list : lists_) {
      band_.start(top, std::min(top + Band::kRows, image.height), background);
      for (const Entry& entry : list) {
        std::visit([&](const auto& kind) { paint(kind); }, entry);
      }
      band_.copy_to(image);
      top += Band::kRows;
    }
  }

 private:
  // Discs are copied, since there may be too many to look up at random.
  using Entry = std::variant<Disc, const Shape*, std::size_t>;

  /// It lies within `reach` of these values of y, all in the units of the scene.
  void enlist(const Entry& entry, double least, double most, double reach) {
    const auto row = [&](double y) { return viewport_.to_pixels({0, y}).y; };
    const auto [top, bottom] = std::minmax({row(least - reach), row(most + reach)});
    enlist_rows(entry, top, bottom);
  }

  void enlist_rows(const Entry& entry, double top, double bottom) {
    const auto [first, end] = pixel_range(top - 1, bottom + 1, 0, viewport_.height);
    if (first == end) return;
    for (int band = first / Band::kRows; band * Band::kRows < end; ++band) {
      lists_[band].push_back(entry);
    }
  }

  void enlist(const Disc& disc, const Shape& /*shape*/) {
    enlist(disc, disc.center.y, disc.center.y, disc.radius);
  }
  void enlist(const Stroke& stroke, const Shape& shape) {
    const auto [top, bottom] = std::minmax(stroke.from.y, stroke.to.y);
    enlist(&shape, top, bottom, stroke.width / 2);
  }
  void enlist(const Line& line, const Shape& shape) {
    const Extent extent = extent_of(line.points);
    enlist(&shape, extent.low.y, extent.high.y, line.width / 2);
  }
  void enlist(const Ring& ring, const Shape& shape) {
    enlist(&shape, ring.center.y, ring.center.y, ring.radius + ring.width / 2);
  }
  void enlist(const Arc& arc, const Shape& shape) {
    enlist(&shape, arc.center.y, arc.center.y, arc.radius + arc.width / 2);
  }
  void enlist(const Polygon& polygon, const Shape& shape) {
    const Extent extent = extent_of(polygon.corners);
    enlist(&shape, extent.low.y, extent.high.y, 0);
  }
  void enlist(const Path& path, const Shape& shape) {
    Extent extent;
    for (const Contour& contour : path.contours) extent.hold(contour);
    enlist(&shape, extent.low.y, extent.high.y, path.halo_width / 2);
  }
  void enlist(const Label& label, const Shape& /*shape*/) {
    Lettering lettering = set_in_type(label, viewport_.scale);
    const Vec2 corner = lettering.corner_at(viewport_.to_pixels(label.at));
    enlist_rows(stamps_.size(), corner.y, corner.y + lettering.image.height);
    stamps_.push_back({.image = std::move(lettering.image), .corner = corner});
  }

  auto fill(Color color) {
    return [this, paint = Paint(color)](std::size_t pixel, float coverage) {
      band_.blend(pixel, paint, coverage);
    };
  }

  template <typename Visit>
  void cover_segment(Vec2 from, Vec2 to, double width, const Visit& visit) const {
    const Vec2 a = viewport_.to_pixels(from);
    const Vec2 b = viewport_.to_pixels(to);
    const double half_width = width * viewport_.scale / 2;
    const double span = length(b - a);
    const Vec2 along = span > 0 ? (b - a) / span : Vec2{};
    const auto distance = [&](Vec2 at) {
      return length(at - a - along * std::clamp(dot(at - a, along), 0.0, span)) - half_width;
    };
    band_.cover(a, b, half_width, distance, visit);
  }

  void paint(const Shape* shape) {
    std::visit([&](const auto& kind) { paint(kind); }, *shape);
  }

  void paint(std::size_t stamp) { band_.stamp(stamps_[stamp].image, stamps_[stamp].corner); }
  static void paint(const Label& /*label*/) {}  // It was enlisted as a stamp.

  void paint(const Disc& disc) {
    const double radius = disc.radius * viewport_.scale;
    if (radius <= Band::kLargestSplat) {
      band_.splat(viewport_.to_pixels(disc.center), radius, Paint(disc.color));
    } else {
      cover_segment(disc.center, disc.center, 2 * disc.radius, fill(disc.color));
    }
  }

  void paint(const Stroke& stroke) {
    cover_segment(stroke.from, stroke.to, stroke.width, fill(stroke.color));
  }

  // Segments overlap at the joins, where paint must still go on only once. So one pass gathers each
  // pixel's coverage, and a second spends it.
  void paint(const Line& line) {
    line_coverage_.resize(band_.size());
    for (std::size_t end = 1; end < line.points.size(); ++end) {
      cover_segment(line.points[end - 1], line.points[end], line.width,
                    [&](std::size_t pixel, float coverage) {
                      if (line_coverage_[pixel] == 0) line_pixels_.push_back(pixel);
                      line_coverage_[pixel] = std::max(line_coverage_[pixel], coverage);
                    });
    }
    const auto spend = fill(line.color);
    for (const std::size_t pixel : line_pixels_) {
      spend(pixel, std::exchange(line_coverage_[pixel], 0));
    }
    line_pixels_.clear();
  }

  void paint(const Ring& ring) {
    const Vec2 center = viewport_.to_pixels(ring.center);
    const double radius = ring.radius * viewport_.scale;
    const double half_width = ring.width * viewport_.scale / 2;
    band_.cover(
        center, center, radius + half_width,
        [&](Vec2 at) { return std::abs(length(at - center) - radius) - half_width; },
        fill(ring.color));
  }

  void paint(const Arc& arc) {
    const Vec2 center = viewport_.to_pixels(arc.center);
    const double radius = arc.radius * viewport_.scale;
    const double half_width = arc.width * viewport_.scale / 2;
    const Vec2 middle = viewport_.as_seen(turn_by((arc.angles.low + arc.angles.high) / 2));
    const Vec2 end = turn_by((arc.angles.high - arc.angles.low) / 2);
    const auto distance = [&](Vec2 at) {
      // Folded about the arc's middle, so that one end serves for both.
      const Vec2 folded{dot(at - center, middle), std::abs(cross(middle, at - center))};
      const bool is_beyond = cross(end, folded) > 0;
      return (is_beyond ? length(folded - end * radius) : std::abs(length(folded) - radius)) -
             half_width;
    };
    band_.cover(center, center, radius + half_width, distance, fill(arc.color));
  }

  void paint(const Polygon& polygon) {
    sides_.clear();
    const std::vector<Vec2> corners = corners_as_seen(polygon.corners, viewport_);
    Vec2 last = corners.back();
    for (const Vec2 corner : corners) {
      const Vec2 side = corner - std::exchange(last, corner);
      if (side == Vec2{}) return;
      sides_.push_back({corner, -perpendicular(side) / length(side)});
    }
    const auto distance = [&](Vec2 at) {
      double most = std::numeric_limits<double>::lowest();
      for (const Side& side : sides_) most = std::max(most, dot(at - side.point, side.outward));
      return most;
    };
    const Extent extent = extent_of(corners);
    band_.cover(extent.low, extent.high, 0, distance, fill(polygon.color));
  }

  void paint(const Path& path) {
    if (path.halo.alpha > 0) {
      for (const Contour& contour : path.contours) {
        paint(closed_line(contour, path.halo_width, path.halo));
      }
    }
    const Paint paint(path.color);
    for (const auto& span : scan_converter_.spans_of(path, band_.top(), band_.bottom())) {
      band_.fill(span.y, span.left, span.right, paint, span.coverage);
    }
  }

  struct Side {
    Vec2 point;
    Vec2 outward;
  };

  Viewport viewport_;
  Band band_;
  ScanConverter scan_converter_;
  std::vector<std::vector<Entry>> lists_;
  std::vector<Stamp> stamps_;
  std::vector<float> line_coverage_;  // All zero between lines.
  std::vector<std::size_t> line_pixels_;
  std::vector<Side> sides_;
};

}  // namespace

void rasterize(const Frame& frame, Image& image) {
  image.width = frame.viewport.width;
  image.height = frame.viewport.height;
  image.pixels.resize(static_cast<std::size_t>(image.width) *
                      static_cast<std::size_t>(image.height));
  Painter painter(frame.viewport);
  for (const Shape& shape : frame.shapes) painter.enlist(shape);
  painter.paint_all(frame.background, image);
}

}  // namespace carom::draw
