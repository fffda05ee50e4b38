#include "scene/json_writer.hpp"

#include <cmath>

#include "base/numbers.hpp"
#include "base/unicode.hpp"
#include "scene/fields.hpp"

namespace carom {
namespace {

void write_tuple(JsonWriter& json, std::initializer_list<Field> parts, bool has_keys) {
  if (has_keys) return write_object(json, parts);
  json.open_list(false);
  for (const Field& part : parts) {
    json.next();
    part.form->write(json, part.target);
  }
  json.close(']');
}

}  // namespace

void JsonWriter::open(char bracket, bool has_lines) {
  if (has_lines && lined_depth_ == depth_) ++lined_depth_;
  ++depth_;
  text += bracket;
}

void JsonWriter::break_line() { text.append("\n").append(2 * lined_depth_, ' '); }

void JsonWriter::next() {
  const bool is_first = text.back() == '[' || text.back() == '{';
  if (!is_first) text += ',';
  if (lined_depth_ == depth_) {
    break_line();
  } else if (!is_first) {
    text += ' ';
  }
}

void JsonWriter::next(std::string_view key) {
  next();
  text += '"';
  for (const char letter : key) {
    if (style == Style::kJavaScript && text.back() == '_') {
      text.back() = static_cast<char>(letter - 'a' + 'A');
    } else {
      text += letter;
    }
  }
  text += "\": ";
}

void JsonWriter::close(char bracket) {
  if (lined_depth_ == depth_--) {
    --lined_depth_;
    if (text.back() != '[' && text.back() != '{') break_line();
  }
  text += bracket;
}

void write(JsonWriter& json, bool flag) { json.text += flag ? "true" : "false"; }

void write(JsonWriter& json, double number) {
  if (std::isfinite(number)) return append_number(json.text, number);
  json.text += "null";
}

void write(JsonWriter& json, std::uint64_t whole) {
  const std::string digits = std::to_string(whole);
  json.text += whole > kMaxWholeNumber ? quote(digits) : digits;
}

void write(JsonWriter& json, const std::string& text) { json.text += quote(text); }

void write(JsonWriter& json, Vec2 point) {
  write_tuple(json, {{"x", point.x}, {"y", point.y}}, json.style == JsonWriter::Style::kJavaScript);
}

void write(JsonWriter& json, const Box& box) {
  write_tuple(json, {{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}},
              json.style == JsonWriter::Style::kJavaScript);
}

void write(JsonWriter& json, Range range) {
  if (range.low == range.high) return write(json, range.low);
  write_tuple(json, {{"low", range.low}, {"high", range.high}}, false);
}

void write(JsonWriter& json, Color color) {
  std::uint64_t bits = 0;
  for (const unsigned channel : {color.red, color.green, color.blue, color.alpha}) {
    bits = bits << 8U | channel;
  }
  write(json, '#' + hexadecimal(bits).substr(8, color.alpha == 255 ? 6 : 8));
}

void write(JsonWriter& json, Groups groups) {
  json.open_list(false);
  for (int group = 0; groups != Groups{} && group < Groups::kCount; ++group) {
    if (!groups.contains(group)) continue;
    json.next();
    write(json, group);
  }
  json.close(']');
}

std::string hexadecimal(std::uint64_t bits) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text(16, '0');
  for (auto digit = text.rbegin(); bits != 0; bits /= 16) *digit++ = kDigits[bits % 16];
  return text;
}

}  // namespace carom
