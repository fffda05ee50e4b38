#include "draw/pdf.hpp"

#include "base/unicode.hpp"
#include "base/vec2.hpp"
#include "draw/cairo.hpp"
#include "draw/extent.hpp"
#include "draw/outlines.hpp"

#include <cairo-pdf.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <optional>
#include <stdexcept>
#include <utility>

namespace carom::draw {
namespace {

constexpr double kPrintersPointsInAPixel = 72.0 / 96;
// In pixels. Cairo's coordinates overflow at 8 million, so what lies farther off is cut away.
constexpr double kFarthestPrinted = 1e5;
constexpr int kChordsAcrossThePage = 64;

/// The part of a closed line that is on one side of a level or upright one, by Sutherland and
/// Hodgman's method.
Contour cut_at(const Contour& contour, double Vec2::* coordinate, double edge) {
  const auto is_kept = [&](Vec2 at) { return at.*coordinate / edge <= 1; };
  Contour kept;
  for (std::size_t index = 0; index < contour.size(); ++index) {
    const Vec2 from = contour[index];
    const Vec2 to = contour[(index + 1) % contour.size()];
    if (is_kept(from)) kept.push_back(from);
    if (is_kept(from) == is_kept(to)) continue;
    Vec2 crossing =
        from + (to - from) * ((edge - from.*coordinate) / (to.*coordinate - from.*coordinate));
    crossing.*coordinate = edge;
    kept.push_back(crossing);
  }
  return kept;
}

/// It works in the frame's pixels.
class Printer {
 public:
  Printer(cairo_t* cairo, const Viewport& viewport)
      : cairo_(cairo),
        viewport_(viewport),
        middle_{viewport.width / 2.0, viewport.height / 2.0},
        reach_(length(middle_) + 2) {}

  void operator()(const Disc& disc) const {
    print_round(disc.center, {0, disc.radius}, disc.color);
  }

  void operator()(const Stroke& stroke) const {
    (*this)(Line{{stroke.from, stroke.to}, stroke.width, stroke.color});
  }

  void operator()(const Line& line) const {
    if (line.points.size() == 2 && line.points[0] == line.points[1]) {
      return print_round(line.points[0], {0, line.width / 2}, line.color);
    }
    const Extent near{{-kFarthestPrinted, -kFarthestPrinted}, {kFarthestPrinted, kFarthestPrinted}};
    std::optional<Vec2> pen;
    for (std::size_t end = 1; end < line.points.size(); ++end) {
      const std::optional<Segment> part = near.part_of(
          {viewport_.to_pixels(line.points[end - 1]), viewport_.to_pixels(line.points[end])});
      if (!part) continue;
      if (pen != part->from) cairo_move_to(cairo_, part->from.x, part->from.y);
      cairo_line_to(cairo_, part->to.x, part->to.y);
      pen = part->to;
    }
    stroke(line.width, line.color);
  }

  void operator()(const Ring& ring) const {
    print_round(ring.center, {ring.radius - ring.width / 2, ring.radius + ring.width / 2},
                ring.color);
  }

  void operator()(const Arc& arc) const {
    const Vec2 center = viewport_.to_pixels(arc.center);
    const double radius = arc.radius * viewport_.scale;
    if (length(center) + radius > kFarthestPrinted) {
      return (*this)(Line{points_of(arc, viewport_.flatness()), arc.width, arc.color});
    }
    const Range angles = viewport_.as_seen(arc.angles);
    cairo_arc(cairo_, center.x, center.y, radius, angles.low, angles.high);
    stroke(arc.width, arc.color);
  }

  void operator()(const Polygon& polygon) const { (*this)(Path{{polygon.corners}, polygon.color}); }

  void operator()(const Path& path) const {
    for (const Contour& contour : path.contours) {
      if (path.halo.alpha > 0) (*this)(closed_line(contour, path.halo_width, path.halo));
    }
    for (Contour contour : path.contours) {
      for (Vec2& point : contour) point = viewport_.to_pixels(point);
      trace(std::move(contour));
    }
    fill(path.color);
  }

  void operator()(const Label& label) const {
    const Vec2 at = viewport_.to_pixels(label.at);
    if (length(at) > kFarthestPrinted) return;
    cairo_save(cairo_);
    cairo_translate(cairo_, at.x, at.y);
    print_label(cairo_, label, label.size * viewport_.scale);
    cairo_restore(cairo_);
  }

 private:
  void fill(Color color) const {
    set_color(cairo_, color);
    cairo_fill(cairo_);
  }

  void stroke(double width, Color color) const {
    set_color(cairo_, color);
    cairo_set_line_width(cairo_, std::min(width * viewport_.scale, kFarthestPrinted));
    cairo_stroke(cairo_);
  }

  void trace(Contour contour) const {
    for (const auto coordinate : {&Vec2::x, &Vec2::y}) {
      for (const double edge : {-kFarthestPrinted, kFarthestPrinted}) {
        contour = cut_at(contour, coordinate, edge);
      }
    }
    cairo_new_sub_path(cairo_);
    for (const Vec2 point : contour) cairo_line_to(cairo_, point.x, point.y);
    cairo_close_path(cairo_);
  }

  /// All that lies between two circles. Of huge ones, only the sector that faces the page.
  void print_round(Vec2 place, Range radii, Color color) const {
    const Vec2 center = viewport_.to_pixels(place);
    const double distance = length(middle_ - center);
    const double inner = radii.low * viewport_.scale;
    const double outer = std::min(radii.high * viewport_.scale, distance + reach_);
    if (outer < distance - reach_ || inner >= outer) return;
    if (distance < kFarthestPrinted) {
      cairo_arc(cairo_, center.x, center.y, outer, 0, kFullTurn);
      cairo_new_sub_path(cairo_);
      if (inner > 0) cairo_arc_negative(cairo_, center.x, center.y, inner, kFullTurn, 0);
      return fill(color);
    }
    const double facing = std::atan2(middle_.y - center.y, middle_.x - center.x);
    const double half_angle = std::asin(reach_ / distance);
    Contour sector;
    for (const auto& [radius, way] :
         {std::pair(outer, 1.0), {std::max(inner, distance - reach_), -1}}) {
      for (int chord = 0; chord <= kChordsAcrossThePage; ++chord) {
        const double share = 2.0 * chord / kChordsAcrossThePage - 1;
        sector.push_back(center + turn_by(facing + way * share * half_angle) * radius);
      }
    }
    trace(std::move(sector));
    fill(color);
  }

  cairo_t* cairo_;
  const Viewport& viewport_;
  Vec2 middle_;
  double reach_;  // Of the circle that holds the page.
};

/// Cairo takes those for broken text, and would give up on the file.
std::string without_noncharacters(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const CodePoint code = decode_utf8(text);
    text.remove_prefix(code.length);
    const bool is_barred =
        (code.value & 0xFFFEU) == 0xFFFE || (code.value >= 0xFDD0 && code.value <= 0xFDEF);
    append_utf8(kept, is_barred ? kReplacementCharacter : code.value);
  }
  return kept;
}

cairo_status_t append_bytes(void* text, const unsigned char* bytes, unsigned count) try {
  static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
  return CAIRO_STATUS_SUCCESS;
} catch (const std::bad_alloc&) {
  return CAIRO_STATUS_NO_MEMORY;
}

void check_status(cairo_status_t status) {
  if (status == CAIRO_STATUS_NO_MEMORY) throw std::bad_alloc();
  if (status == CAIRO_STATUS_SUCCESS) return;
  throw std::runtime_error(std::string("cannot make a PDF: ") + cairo_status_to_string(status));
}

}  // namespace

std::string encode_pdf(const Frame& frame) {
  const Viewport& viewport = frame.viewport;
  std::string bytes;
  const Owned<cairo_surface_t, cairo_surface_destroy> surface(cairo_pdf_surface_create_for_stream(
      append_bytes, &bytes, viewport.width * kPrintersPointsInAPixel,
      viewport.height * kPrintersPointsInAPixel));
  const Owned<cairo_t, cairo_destroy> cairo(cairo_create(surface.get()));
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE,
                                 without_noncharacters(printable(frame.title)).c_str());
  cairo_scale(cairo.get(), kPrintersPointsInAPixel, kPrintersPointsInAPixel);
  cairo_set_line_cap(cairo.get(), CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo.get(), CAIRO_LINE_JOIN_ROUND);
  set_color(cairo.get(), frame.background);
  cairo_paint(cairo.get());
  const Printer printer(cairo.get(), viewport);
  for (const Shape& shape : frame.shapes) std::visit(printer, shape);
  check_status(cairo_status(cairo.get()));
  cairo_surface_finish(surface.get());
  check_status(cairo_surface_status(surface.get()));
  return bytes;
}

}  // namespace carom::draw
