#include "draw/svg.hpp"

#include "base/numbers.hpp"
#include "base/unicode.hpp"

#include <array>
#include <cmath>
#include <string_view>

namespace carom::draw {
namespace {

class Writer {
 public:
  explicit Writer(const Viewport& viewport)
      : viewport_(viewport), decimals_(3 + std::ceil(std::log10(viewport.scale))) {}

  std::string document(const Frame& frame) && {
    const Box& view = viewport_.view;
    // The height in pixels was rounded, so the view follows it to leave no bare strip.
    const Vec2 size{view.width, viewport_.height / viewport_.scale};
    const Vec2 corner = viewport_.as_seen(viewport_.top_left()) + Vec2{};  // Never -0.
    out_ += R"(<?xml version="1.0" encoding="UTF-8"?>)";
    out_ += "\n<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\"";
    set("width", std::to_string(viewport_.width));
    set("height", std::to_string(viewport_.height));
    set("viewBox", text_of(corner) + ' ' + text_of(size));
    out_ += R"( stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif">)";
    out_ += "\n<title>";
    append_text(frame.title);
    out_ += "</title>\n<rect";
    set("x", "y", corner);
    set("width", "height", size);
    close_filled(frame.background);
    if (is_flipped()) out_ += "<g transform=\"scale(1 -1)\">\n";
    for (const Shape& shape : frame.shapes) std::visit(*this, shape);
    if (is_flipped()) out_ += "</g>\n";
    return std::move(out_ += "</svg>\n");
  }

  void operator()(const Disc& disc) {
    out_ += "<circle";
    set("cx", "cy", disc.center);
    set("r", text_of(disc.radius));
    close_filled(disc.color);
  }

  void operator()(const Stroke& stroke) {
    // Some editors drop a line of no length.
    if (stroke.from == stroke.to) {
      open_ellipse(stroke.from, stroke.width / 2);
      close_filled(stroke.color);
      return;
    }
    out_ += "<line";
    set("x1", "y1", stroke.from);
    set("x2", "y2", stroke.to);
    close_stroked(stroke.width, stroke.color);
  }

  void operator()(const Line& line) {
    out_ += "<polyline";
    set("points", text_of(line.points));
    set("fill", "none");
    close_stroked(line.width, line.color);
  }

  void operator()(const Ring& ring) {
    open_ellipse(ring.center, ring.radius);
    set("fill", "none");
    close_stroked(ring.width, ring.color);
  }

  // In thirds, since SVG finds an arc from its ends, and those of a half or a whole turn say
  // little.
  void operator()(const Arc& arc) {
    std::string data = 'M' + text_of(arc.at(arc.angles.low));
    for (const double share : {1.0 / 3, 2.0 / 3, 1.0}) {
      data += 'A' + text_of(Vec2{arc.radius, arc.radius}) + " 0 0 1 " +
              text_of(arc.at(std::lerp(arc.angles.low, arc.angles.high, share)));
    }
    out_ += "<path";
    set("d", data);
    set("fill", "none");
    close_stroked(arc.width, arc.color);
  }

  void operator()(const Polygon& polygon) {
    out_ += "<polygon";
    set("points", text_of(polygon.corners));
    close_filled(polygon.color);
  }

  void operator()(const Path& path) {
    std::string data;
    for (const Contour& contour : path.contours) data += 'M' + text_of(contour) + 'Z';
    out_ += "<path";
    set("d", data);
    set_halo(path.halo, text_of(path.halo_width));
    close_filled(path.color);
  }

  // Text is sized in pixels and scaled back, since viewers cannot set a font of size 1e-9 or 1e9.
  void operator()(const Label& label) {
    constexpr std::array kAnchors{"start", "middle", "end"};
    const auto in_pixels = [&](double size) { return to_text(rounded(size * viewport_.scale, 2)); };
    std::string transform = "translate(" + text_of(label.at) + ')';
    if (viewport_.scale != 1) transform += " scale(" + to_text(1 / viewport_.scale) + ')';
    if (is_flipped()) transform += " scale(1 -1)";
    if (label.upward) transform += " rotate(-90)";
    out_ += "<text";
    set("transform", transform);
    set("font-size", in_pixels(label.size));
    set("text-anchor", kAnchors.at(static_cast<std::size_t>(label.align)));
    if (label.bold) set("font-weight", "bold");
    set_paint("fill", label.color);
    set_halo(label.halo, in_pixels(kHaloWidth * label.size));
    out_ += '>';
    append_text(label.text);
    out_ += "</text>\n";
  }

 private:
  [[nodiscard]] bool is_flipped() const { return viewport_.y == YAxis::kUp; }

  static double rounded(double number, double decimals) {
    const double power = std::pow(10, std::abs(decimals));
    return decimals >= 0 ? std::round(number * power) / power : std::round(number / power) * power;
  }

  /// To a thousandth of a pixel.
  [[nodiscard]] std::string text_of(double length) const {
    return to_text(rounded(length, decimals_));
  }
  [[nodiscard]] std::string text_of(Vec2 at) const { return text_of(at.x) + ' ' + text_of(at.y); }
  [[nodiscard]] std::string text_of(const std::vector<Vec2>& points) const {
    std::string list;
    for (const Vec2 point : points) list.append(list.empty() ? "" : ", ").append(text_of(point));
    return list;
  }

  void set(std::string_view name, std::string_view value) {
    out_.append(" ").append(name).append("=\"").append(value).append("\"");
  }

  void set(std::string_view x, std::string_view y, Vec2 value) {
    set(x, text_of(value.x));
    set(y, text_of(value.y));
  }

  void set_paint(const std::string& name, Color color) {
    constexpr std::string_view kHexDigits = "0123456789abcdef";
    std::string hex = "#";
    for (const std::uint8_t level : {color.red, color.green, color.blue}) {
      hex.append({kHexDigits[level / 16], kHexDigits[level % 16]});
    }
    set(name, hex);
    if (color.alpha < 255) set(name + "-opacity", to_text(rounded(color.alpha / 255.0, 3)));
  }

  void set_halo(Color color, std::string_view width) {
    if (color.alpha == 0) return;
    set_paint("stroke", color);
    set("stroke-width", width);
    set("paint-order", "stroke");
  }

  void open_ellipse(Vec2 center, double radius) {
    out_ += "<ellipse";
    set("cx", "cy", center);
    set("rx", "ry", {radius, radius});
  }

  void close_filled(Color color) {
    set_paint("fill", color);
    out_ += "/>\n";
  }

  void close_stroked(double width, Color color) {
    set_paint("stroke", color);
    set("stroke-width", text_of(width));
    out_ += "/>\n";
  }

  /// XML has no way to write control characters, U+FFFE or U+FFFF.
  void append_text(std::string_view text) {
    const std::string clean = printable(text);
    for (std::string_view rest = clean; !rest.empty();) {
      const CodePoint code = decode_utf8(rest);
      rest.remove_prefix(code.length);
      if (code.value == '<' || code.value == '>' || code.value == '&') {
        out_ += "&#" + std::to_string(code.value) + ';';
      } else {
        const bool barred = code.value == 0xFFFE || code.value == 0xFFFF;
        append_utf8(out_, barred ? kReplacementCharacter : code.value);
      }
    }
  }

  Viewport viewport_;
  double decimals_;
  std::string out_;
};

}  // namespace

std::string encode_svg(const Frame& frame) { return Writer(frame.viewport).document(frame); }

}  // namespace carom::draw
