#include "scene/values.hpp"

#include "base/numbers.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "scene/colors.hpp"
#include "scene/fields.hpp"
#include "scene/parameters.hpp"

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

void read(Value value, double& out) { out = evaluate(value); }

void read(Value value, float& out) {
  const double number = value.number();
  if (!(std::abs(number) <= std::numeric_limits<float>::max())) value.must_be("a finite number");
  out = static_cast<float>(number);
}

void read(Value value, std::uint64_t& out) {
  if (value.kind() == Kind::kString) {
    const std::string digits = value.string();
    out = 0;
    for (const char digit : digits) out = out * 10 + static_cast<std::uint64_t>(digit - '0');
    if (out > kMaxWholeNumber && std::to_string(out) == digits) return;
  }
  out = static_cast<std::uint64_t>(read_whole(value, 0, kMaxWholeNumber));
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
  if (value.is_numeric()) {
    read(value, out.low);
    out.high = out.low;
  } else {
    read_tuple(value, "a number or [low, high]", {&out.low, &out.high});
  }
}

void read(Value value, Color& out) {
  constexpr std::string_view kForm =
      R"-(a CSS colour in one of the forms "orange", "#ff8800", "rgb(…)" and "hsl(…)")-";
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

std::string formula_text(Value value) {
  if (!value.is_numeric()) value.must_be("a formula in quotes");
  return value.kind() == Kind::kString ? value.string() : to_text(evaluate(value));
}

double read_whole(Value value, double low, double high) {
  double number = value.kind() == Kind::kString ? evaluate(value) : value.number();
  // A formula such as "0.1 * 30" is whole but for rounding.
  if (value.kind() == Kind::kString && std::abs(number - std::round(number)) < 1e-9) {
    number = std::round(number);
  }
  if (number != std::trunc(number)) value.must_be("a whole number");
  high = std::min(high, static_cast<double>(kMaxWholeNumber));
  if (number < low || number > high) {
    std::string wanted = number < low ? "at least " : "at most ";
    append_number(wanted, number < low ? low : high);
    value.must_be(wanted);
  }
  return number;
}

std::size_t read_choice(Value value, Words words) {
  const std::string text = value.string();
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (same_word(text, words[at])) return at;
  }
  value.fail(quote(text) + " is unknown; " + advise(text, words));
}

}  // namespace carom
