#include "base/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace carom {
namespace {

// Holds "2.2250738585072014e-308".
using Buffer = std::array<char, 32>;

/// digits × 10^exponent.
struct Decimal {
  std::uint64_t digits = 0;
  int exponent = 0;
};

struct Layout {
  int most_whole_digits = 0;  ///< A longer number takes an exponent, as does any below 1e-6.
  std::string_view positive_exponent;
};

constexpr Layout kJavaScript{.most_whole_digits = 21, .positive_exponent = "e+"};
constexpr Layout kProse{.most_whole_digits = 15, .positive_exponent = "e"};

constexpr bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

/// The value of "12", "+12" or "-12", saturating far beyond where any double could follow.
std::int64_t parse_exponent(std::string_view text) {
  constexpr std::int64_t kBeyondAnyText = 1'000'000'000'000;
  std::int64_t size = 0;
  for (const char c : text) {
    if (is_decimal_digit(c)) size = std::min(size * 10 + (c - '0'), kBeyondAnyText);
  }
  return text.starts_with('-') ? -size : size;
}

/// Reads "1.25e+03".
Decimal from_scientific(std::string_view text) {
  const std::size_t e = text.rfind('e');
  Decimal decimal{.exponent = static_cast<int>(parse_exponent(text.substr(e + 1))) + 1};
  for (const char c : text.substr(0, e)) {
    if (!is_decimal_digit(c)) continue;
    decimal.digits = decimal.digits * 10 + static_cast<unsigned>(c - '0');
    --decimal.exponent;
  }
  return decimal;
}

/// `value` is positive and finite.
Decimal shortest(double value) {
  Buffer buffer;
  const auto result = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value,
                                    std::chars_format::scientific);
  return from_scientific({buffer.data(), result.ptr});
}

void append_decimal(std::string& out, Decimal decimal, Layout layout) {
  Buffer buffer;
  const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), decimal.digits).ptr;
  std::string_view digits(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
  const int point = static_cast<int>(digits.size()) + decimal.exponent;  // Digits before it.
  digits = digits.substr(0, digits.find_last_not_of('0') + 1);

  if (point <= -6 || point > layout.most_whole_digits) {
    out += digits.front();
    if (digits.size() > 1) out.append(".").append(digits.substr(1));
    out.append(point > 0 ? layout.positive_exponent : "e").append(std::to_string(point - 1));
  } else if (point <= 0) {
    out.append("0.").append(static_cast<std::size_t>(-point), '0').append(digits);
  } else if (const auto whole = static_cast<std::size_t>(point); whole >= digits.size()) {
    out.append(digits).append(whole - digits.size(), '0');
  } else {
    out.append(digits.substr(0, whole)).append(".").append(digits.substr(whole));
  }
}

void append_with(std::string& out, double value, Layout layout) {
  if (std::isnan(value)) {
    out += "NaN";
    return;
  }
  if (std::signbit(value)) out += '-';
  if (value == 0) {
    out += '0';
  } else if (std::isinf(value)) {
    out += "Infinity";
  } else {
    append_decimal(out, shortest(std::abs(value)), layout);
  }
}

}  // namespace

double portable::parse_decimal(std::string_view text) {
  const std::size_t e = text.find_first_of("eE");
  std::int64_t exponent = e == std::string_view::npos ? 0 : parse_exponent(text.substr(e + 1));
  std::string digits(text.substr(0, e));
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<std::int64_t>(digits.size() - point);
  }
  // Only the decimal point depends on the locale, so strtod is safe on a number that has none.
  digits.append("e").append(std::to_string(exponent));
  return std::strtod(digits.c_str(), nullptr);
}

double parse_decimal(std::string_view text) {
#ifdef __cpp_lib_to_chars
  double value = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
  // Out of range, from_chars does not tell whether the number was too large or too small.
  if (result.ec == std::errc{}) return value;
#endif
  return portable::parse_decimal(text);
}

void append_number(std::string& out, double value) { append_with(out, value, kJavaScript); }

std::string to_text(double number) {
  std::string text;
  append_with(text, number == 0 ? 0 : number, kProse);
  return text;
}

std::string to_text(Vec2 point) { return '[' + to_text(point.x) + ", " + to_text(point.y) + ']'; }

}  // namespace carom
