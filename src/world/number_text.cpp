// Emscripten has no floating-point std::to_chars, and streams would double the WebAssembly. So the
// C library rounds the digits, and the rest is laid out here, away from its locale.
#include "world/number_text.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

namespace carom {
namespace {

// Powers of ten between these are written out.
constexpr long kLowestPlainExponent = -6;
constexpr long kHighestPlainExponent = 14;

/// d.ddd × 10^exponent.
struct Decimal {
  std::string digits;
  long exponent = 0;
};

Decimal shortest_decimal(double magnitude) {
  std::array<char, 48> buffer{};
  for (int decimals = 0; decimals < std::numeric_limits<double>::max_digits10; ++decimals) {
    static_cast<void>(std::snprintf(buffer.data(), buffer.size(), "%.*e", decimals, magnitude));
    if (std::strtod(buffer.data(), nullptr) == magnitude) break;
  }
  const std::string text = buffer.data();
  const std::size_t mark = text.rfind('e');
  Decimal decimal{.digits = {}, .exponent = std::strtol(&text[mark + 1], nullptr, 10)};
  for (const char character : text.substr(0, mark)) {
    if (character >= '0' && character <= '9') decimal.digits += character;
  }
  return decimal;
}

std::string with_point_after(std::string digits, std::size_t whole) {
  if (digits.size() > whole) return digits.insert(whole, 1, '.');
  return digits.append(whole - digits.size(), '0');
}

std::string lay_out(const Decimal& decimal) {
  const auto& [digits, exponent] = decimal;
  if (exponent < kLowestPlainExponent || exponent > kHighestPlainExponent) {
    return with_point_after(digits, 1) + "e" + std::to_string(exponent);
  }
  if (exponent >= 0) return with_point_after(digits, static_cast<std::size_t>(exponent) + 1);
  return with_point_after(std::string(static_cast<std::size_t>(-exponent), '0') + digits, 1);
}

}  // namespace

std::string to_text(double number) {
  if (std::isnan(number)) return "NaN";
  const std::string sign = number < 0 ? "-" : "";
  return sign + (std::isinf(number) ? "Infinity" : lay_out(shortest_decimal(std::abs(number))));
}

std::string to_text(Vec2 point) { return '[' + to_text(point.x) + ", " + to_text(point.y) + ']'; }

}  // namespace carom
