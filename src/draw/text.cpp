#include "draw/text.hpp"

#include "base/unicode.hpp"
#include "draw/cairo.hpp"

#include <pango/pangocairo.h>

#include <cstring>
#include <new>
#include <numbers>

namespace carom::draw {
namespace {

constexpr std::string_view kEmptyBox = "□";
constexpr int kLongestLine = 16384;  // In pixels. Cairo makes no image of twice this.

using Layout = Owned<PangoLayout, g_object_unref>;

Layout lay_out(std::string_view text, double pixels, bool bold, bool for_print = false) {
  const Owned<PangoContext, g_object_unref> context(
      pango_font_map_create_context(pango_cairo_font_map_get_default()));
  // A picture is not tied to one screen's order of subpixels.
  const Owned<cairo_font_options_t, cairo_font_options_destroy> options(
      cairo_font_options_create());
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options.get(),
                                    for_print ? CAIRO_HINT_STYLE_NONE : CAIRO_HINT_STYLE_SLIGHT);
  if (for_print) {
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    pango_context_set_round_glyph_positions(context.get(), FALSE);
  }
  pango_cairo_context_set_font_options(context.get(), options.get());

  const Owned<PangoFontDescription, pango_font_description_free> font(
      pango_font_description_from_string(bold ? "sans-serif bold" : "sans-serif"));
  pango_font_description_set_absolute_size(font.get(), std::max(pixels, 1.0) * PANGO_SCALE);
  Layout layout(pango_layout_new(context.get()));
  pango_layout_set_font_description(layout.get(), font.get());
  pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
  pango_layout_set_text(layout.get(), text.data(), static_cast<int>(text.size()));
  return layout;
}

bool has_glyphs(const Layout& layout) {
  return pango_layout_get_unknown_glyphs_count(layout.get()) == 0;
}

/// Calls `visit(character, has_glyph)` for each character in turn.
void check_each(std::string_view text, const auto& visit) {
  while (!text.empty()) {
    const std::string_view character = text.substr(0, decode_utf8(text).length);
    visit(character, has_glyphs(lay_out(character, 12, false)));
    text.remove_prefix(character.size());
  }
}

/// Pango's own stand-in is a box of hexadecimal digits, which looks like a fault.
Layout lay_out_with_boxes(const Label& label, double pixels, bool for_print) {
  const std::string text = printable(label.text);
  Layout layout = lay_out(text, pixels, label.bold, for_print);
  if (has_glyphs(layout)) return layout;
  std::string boxed;
  check_each(text, [&](std::string_view character, bool has_glyph) {
    boxed += has_glyph ? character : kEmptyBox;
  });
  return lay_out(boxed, pixels, label.bold, for_print);
}

/// Pango goes on without a font that there was no memory for, and leaves its text out.
void check_fonts(const PangoLayoutLine& line) {
  for (const GSList* run = line.runs; run != nullptr; run = run->next) {
    PangoFont* const font = static_cast<const PangoLayoutRun*>(run->data)->item->analysis.font;
    cairo_scaled_font_t* const scaled =
        font != nullptr ? pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font)) : nullptr;
    if (font != nullptr &&
        (scaled == nullptr || cairo_scaled_font_status(scaled) == CAIRO_STATUS_NO_MEMORY))
      throw std::bad_alloc();
  }
}

/// From so far along the baseline.
void show_line(cairo_t* cairo, PangoLayoutLine* line, const Label& label, double size,
               double start) {
  if (label.upward) cairo_rotate(cairo, -std::numbers::pi / 2);
  if (label.halo.alpha > 0) {
    cairo_move_to(cairo, start, 0);
    pango_cairo_layout_line_path(cairo, line);
    set_color(cairo, label.halo);
    cairo_set_line_width(cairo, kHaloWidth * size);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cairo);
  }
  cairo_move_to(cairo, start, 0);
  set_color(cairo, label.color);
  pango_cairo_show_layout_line(cairo, line);
  cairo_new_path(cairo);
}

/// Cairo's pixels are words of premultiplied ARGB.
void convert_from_cairo(Image& image) {
  for (Color& pixel : image.pixels) {
    std::uint32_t word = 0;
    std::memcpy(&word, &pixel, sizeof word);
    const auto byte = [word](unsigned shift) { return static_cast<std::uint8_t>(word >> shift); };
    pixel = unmultiplied({byte(16), byte(8), byte(0), byte(24)});
  }
}

}  // namespace

Lettering set_in_type(const Label& label, double scale) {
  const double pixels = label.size * scale;
  const Layout layout = lay_out_with_boxes(label, pixels, false);
  PangoLayoutLine* line = pango_layout_get_line_readonly(layout.get(), 0);
  check_fonts(*line);
  PangoRectangle ink{};
  PangoRectangle logical{};
  pango_layout_line_get_pixel_extents(line, &ink, &logical);

  // The image's box, along and across the baseline from its start.
  const int margin = 1 + static_cast<int>(std::ceil(kHaloWidth * pixels / 2));
  const int along = std::min(ink.width, kLongestLine) + 2 * margin;
  const int across = ink.height + 2 * margin;
  const Vec2 low{static_cast<double>(ink.x - margin), static_cast<double>(ink.y - margin)};
  const double start = -std::round(logical.width * static_cast<int>(label.align) / 2.0);

  Lettering lettering{.advance = static_cast<double>(logical.width)};
  lettering.offset =
      label.upward ? Vec2{low.y, -(start + low.x + along)} : Vec2{start + low.x, low.y};
  Image& image = lettering.image;
  image.width = label.upward ? across : along;
  image.height = label.upward ? along : across;
  image.pixels.assign(static_cast<std::size_t>(along) * static_cast<std::size_t>(across),
                      {0, 0, 0, 0});

  const Owned<cairo_surface_t, cairo_surface_destroy> surface(cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(image.pixels.data()), CAIRO_FORMAT_ARGB32, image.width,
      image.height, 4 * image.width));
  const Owned<cairo_t, cairo_destroy> cairo(cairo_create(surface.get()));
  cairo_translate(cairo.get(), -lettering.offset.x, -lettering.offset.y);
  show_line(cairo.get(), line, label, pixels, start);
  if (cairo_status(cairo.get()) == CAIRO_STATUS_NO_MEMORY) throw std::bad_alloc();
  cairo_surface_flush(surface.get());
  convert_from_cairo(image);
  return lettering;
}

void print_label(cairo_t* cairo, const Label& label, double size) {
  const Layout layout = lay_out_with_boxes(label, size, true);
  PangoLayoutLine* line = pango_layout_get_line_readonly(layout.get(), 0);
  check_fonts(*line);
  PangoRectangle logical{};
  pango_layout_line_get_extents(line, nullptr, &logical);
  const double width = pango_units_to_double(logical.width);
  show_line(cairo, line, label, size, -width * static_cast<int>(label.align) / 2);
}

std::string missing_glyphs(std::string_view text) {
  const std::string clean = printable(text);
  std::string missing;
  if (has_glyphs(lay_out(clean, 12, false))) return missing;
  check_each(clean, [&](std::string_view character, bool has_glyph) {
    if (!has_glyph && missing.find(character) == std::string::npos) missing += character;
  });
  return missing;
}

}  // namespace carom::draw
