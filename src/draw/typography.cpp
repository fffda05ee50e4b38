#include "draw/typography.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace carom::draw {
namespace {

// A range that is narrower than this share of its values holds one value and its rounding.
constexpr double kFlat = 1e-7;

double width_of(char32_t code) {
  constexpr char32_t kFirstWideScript = 0x1100;  // Hangul; then Han, kana and emoji.
  constexpr std::u32string_view kNarrow = U" .,:;'()-fijlrt";
  if (kNarrow.find(code) != std::u32string_view::npos) return 0.38;
  if (code >= kFirstWideScript || code == 'm' || code == 'w') return 1;
  return code >= 'A' && code <= 'Z' ? 0.76 : 0.64;
}

/// How much of the start of `text` fits.
std::size_t bytes_within(std::string_view text, double ems) {
  std::size_t end = 0;
  while (end < text.size()) {
    const CodePoint code = decode_utf8(text.substr(end));
    if ((ems -= width_of(code.value)) < 0) break;
    end += code.length;
  }
  return end;
}

int exponent_of(double number) { return static_cast<int>(std::floor(std::log10(number) + 1e-9)); }

std::string power_of_ten(int exponent) {
  constexpr std::array kRaised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = "×10";
  for (const char c : std::to_string(exponent)) text += c == '-' ? "⁻" : kRaised.at(c - '0');
  return text;
}

}  // namespace

double text_width(std::string_view text) {
  double width = 0;
  while (!text.empty()) {
    const CodePoint code = decode_utf8(text);
    width += width_of(code.value);
    text.remove_prefix(code.length);
  }
  return width;
}

std::string elided(std::string_view text, double ems) {
  if (bytes_within(text, ems) == text.size()) return std::string(text);
  return std::string(text.substr(0, bytes_within(text, ems - 1))) + "…";
}

std::vector<std::string_view> wrapped(std::string_view text, double ems) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::size_t end = bytes_within(text, std::max(ems, 1.0));
    const std::size_t space = text.rfind(' ', end);
    if (end < text.size() && space != std::string_view::npos) end = space + 1;
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  return lines;
}

std::string fixed(double number, int decimals) {
  std::array<char, 400> digits{};  // The largest double has 309.
  std::snprintf(digits.data(), digits.size(), "%.*f", decimals, std::abs(number));
  return std::string(number < 0 ? "−" : "") + digits.data();
}

std::string brief(double number) {
  if (!std::isnormal(number)) return "0";
  const int magnitude = exponent_of(std::abs(number));
  const int exponent = magnitude > 5 || magnitude < -3 ? magnitude : 0;
  const int decimals = std::max(0, 3 + exponent - magnitude);
  std::string text = fixed(number / std::pow(10, exponent), decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return exponent == 0 ? text : text + power_of_ten(exponent);
}

std::string amount_text(std::string number, std::string_view unit) {
  return unit.empty() ? number : number.append(" ").append(unit);
}

std::string clock_text(double time, double rate, std::string_view unit) {
  const int finest = exponent_of(1 / rate);
  const int magnitude = exponent_of(std::max(time, 1 / rate));
  if (finest >= -4 && finest <= 2 && magnitude <= 5) {
    return amount_text(fixed(time, finest > 0 ? 0 : std::max(2, -finest)), unit);
  }
  if (time == 0) return amount_text("0", unit);
  const int exponent = magnitude > 5 || magnitude < -2 ? magnitude : 0;
  const int decimals = std::clamp(exponent - finest, exponent == 0 ? 0 : 2, 5);
  const std::string digits = fixed(time / std::pow(10, exponent), decimals);
  return amount_text(exponent == 0 ? digits : digits + power_of_ten(exponent), unit);
}

double round_up(double number) {
  const double power = std::pow(10, exponent_of(number));
  for (const double first_digit : {1, 2, 5}) {
    if (first_digit * power >= number * (1 - 1e-9)) return first_digit * power;
  }
  return 10 * power;
}

double fine_step(double step) {
  const bool starts_with_two = std::lround(step / std::pow(10, exponent_of(step))) == 2;
  return step / (starts_with_two ? 4 : 5);
}

Ticks ticks_over(Range range, double most, bool widen) {
  const double size = std::max(std::abs(range.low), std::abs(range.high));
  if (!(size > 1e-200 && size < 1e300)) {
    range = {0, 1};
  } else if (range.high - range.low <= kFlat * size) {
    range = {range.low - size / 10, range.high + size / 10};
  }
  const double step = round_up((range.high - range.low) / std::max(most, 2.0));
  // In steps. A value that passes a tick by rounding alone does not earn another.
  constexpr double kSlack = 1e-3;
  const double low = range.low / step;
  const double high = range.high / step;
  const auto first = std::llround(widen ? std::floor(low + kSlack) : std::ceil(low - kSlack));
  const auto last = std::llround(widen ? std::ceil(high - kSlack) : std::floor(high + kSlack));
  if (widen) range = {static_cast<double>(first) * step, static_cast<double>(last) * step};

  Ticks ticks{.range = range};
  const int magnitude = exponent_of(std::max(std::abs(range.low), std::abs(range.high)));
  const int exponent =
      magnitude > 4 || magnitude < -2 ? 3 * static_cast<int>(std::floor(magnitude / 3.0)) : 0;
  if (exponent != 0) ticks.factor = power_of_ten(exponent);
  const int decimals = std::max(0, exponent - exponent_of(step));
  for (auto index = first; index <= last; ++index) {
    const double value = static_cast<double>(index) * step;
    ticks.ticks.push_back({value, fixed(value / std::pow(10, exponent), decimals)});
  }
  return ticks;
}

}  // namespace carom::draw
