#include "scene/values.hpp"

#include "base/numbers.hpp"
#include "scene/colors.hpp"
#include "scene/fields.hpp"
#include "scene/spelling.hpp"
#include "scene/unicode.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

using json5::Kind;
using json5::Value;

/// Reads a list with exactly one number for each of `numbers`.
void read_tuple(Value value, std::string_view form, std::initializer_list<double*> numbers) {
  if (value.kind() != Kind::kList || value.items().count() != numbers.size()) value.must_be(form);
  const auto* number = numbers.begin();
  for (const Value item : value.items()) read(item, **number++);
}

}  // namespace

void read(Value value, bool& out) { out = value.boolean(); }

void read(Value value, double& out) {
  out = value.number();
  if (!std::isfinite(out)) value.must_be("a finite number");
}

void read(Value value, std::string& out) { out = value.string(); }

void read(Value value, Vec2& out) {
  if (value.kind() == Kind::kObject) {
    read_object(value, {required("x", out.x), required("y", out.y)});
  } else {
    read_tuple(value, "[x, y] or {x, y}", {&out.x, &out.y});
  }
}

void read(Value value, Box& out) {
  if (value.kind() == Kind::kObject) {
    read_object(value, {required("x", out.x), required("y", out.y), required("width", out.width),
                        required("height", out.height)});
  } else {
    read_tuple(value, "[x, y, width, height]", {&out.x, &out.y, &out.width, &out.height});
  }
}

void read(Value value, Range& out) {
  if (value.kind() == Kind::kNumber) {
    read(value, out.low);
    out.high = out.low;
  } else {
    read_tuple(value, "a number or [low, high]", {&out.low, &out.high});
  }
}

void read(Value value, Color& out) {
  constexpr std::string_view kForm = R"(a CSS colour such as "#ff8800" or "orange")";
  if (value.kind() != Kind::kString) value.must_be(kForm);
  const std::string text = value.string();
  if (const auto color = parse_color(text)) {
    out = *color;
  } else if (const auto name = nearest_word(text, color_names())) {
    value.fail("unknown colour " + quote(text) + "; did you mean " + quote(*name) + '?');
  } else {
    value.must_be(kForm);
  }
}

void read(Value value, Groups& out) {
  for (const Value item : value.items()) {
    out.insert(static_cast<int>(read_whole(item, 0, Groups::kCount - 1)));
  }
}

double read_whole(Value value, double low, double high) {
  const double number = value.number();
  if (number != std::trunc(number)) value.must_be("a whole number");
  high = std::min(high, static_cast<double>(kMaxWholeNumber));
  if (number < low || number > high) {
    std::string wanted = number < low ? "at least " : "at most ";
    append_number(wanted, number < low ? low : high);
    value.must_be(wanted);
  }
  return number;
}

std::size_t read_choice(Value value, std::initializer_list<std::string_view> words) {
  const std::string text = value.string();
  const auto* found = std::find_if(words.begin(), words.end(),
                                   [&](std::string_view word) { return same_word(text, word); });
  if (found == words.end()) {
    value.fail(quote(text) + " is unknown; " + advise(text, {words.begin(), words.size()}));
  }
  return static_cast<std::size_t>(found - words.begin());
}

}  // namespace carom
