#include "scene/color_functions.hpp"

#include "base/numbers.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>

namespace carom {
namespace {

struct Unit {
  std::string_view name;
  double whole;  ///< How many make a full channel, or a full turn.
};

// Each list ends with the unit of a bare number.
constexpr Unit kChannelUnits[]{{"%", 100}, {"", 255}};
constexpr Unit kPercentUnits[]{{"%", 100}, {"", 100}};
constexpr Unit kAlphaUnits[]{{"%", 100}, {"", 1}};
constexpr Unit kHueUnits[]{
    {"deg", 360}, {"grad", 400}, {"rad", 2 * std::numbers::pi}, {"turn", 1}, {"", 360}};

/// Each member takes what it names from the front of the text, if that is there.
struct ColorScanner {
  std::string_view rest;

  bool take(std::string_view word) {
    if (!std::ranges::equal(rest.substr(0, word.size()), word, {}, to_lower)) return false;
    rest.remove_prefix(word.size());
    return true;
  }

  bool take_run_of(std::string_view characters) {
    const std::size_t count = std::min(rest.find_first_not_of(characters), rest.size());
    rest.remove_prefix(count);
    return count > 0;
  }

  bool take_spaces() { return take_run_of(" "); }
  bool take_digits() { return take_run_of("0123456789"); }
  double take_sign() { return take("+") || !take("-") ? 1 : -1; }

  /// A number and its unit, as a share of the whole.
  std::optional<double> take_share(std::span<const Unit> units) {
    if (take("none")) return 0;
    const double sign = take_sign();
    const std::string_view start = rest;
    bool complete = take_digits();
    if (take(".")) complete = take_digits();
    if (complete && take("e")) {
      take_sign();
      complete = take_digits();
    }
    if (!complete) return std::nullopt;
    // An infinite hue would have no remainder.
    const double size = std::min(parse_decimal(start.substr(0, start.size() - rest.size())), 1e30);
    const auto unit = std::ranges::find_if(units, [&](const Unit& u) { return take(u.name); });
    return sign * size / unit->whole;
  }
};

double within_one(double share) { return std::clamp(share, 0.0, 1.0); }

/// Red, green and blue. The hue is in turns.
std::array<double, 3> from_hsl(double hue, double saturation, double inverse_mass) {
  const double swing = saturation * std::min(inverse_mass, 1 - inverse_mass);
  const auto channel = [&](double start) {
    const double twelfths = std::fmod(start + 12 * (hue - std::floor(hue)), 12);
    return inverse_mass - swing * std::clamp(std::min(twelfths - 3, 9 - twelfths), -1.0, 1.0);
  };
  return {channel(0), channel(8), channel(4)};
}

std::uint8_t share_to_byte(double share) {
  return static_cast<std::uint8_t>(std::lround(255 * within_one(share)));
}

}  // namespace

std::optional<Color> parse_color_function(std::string_view text) {
  ColorScanner scanner{text};
  const bool is_hsl = scanner.take("hsl");
  if (!is_hsl && !scanner.take("rgb")) return std::nullopt;
  if (!scanner.take("(") && !scanner.take("a(")) return std::nullopt;

  std::array<double, 3> shares{};
  for (std::size_t at = 0; at < shares.size(); ++at) {
    const bool spaced = scanner.take_spaces();
    if (at > 0 && !scanner.take(",") && !spaced) return std::nullopt;
    scanner.take_spaces();
    std::span<const Unit> units = is_hsl ? kPercentUnits : kChannelUnits;
    if (is_hsl && at == 0) units = kHueUnits;
    const std::optional<double> share = scanner.take_share(units);
    if (!share) return std::nullopt;
    shares[at] = *share;
  }

  std::optional<double> alpha = 1;
  scanner.take_spaces();
  if (scanner.take(",") || scanner.take("/")) {
    scanner.take_spaces();
    alpha = scanner.take_share(kAlphaUnits);
    scanner.take_spaces();
  }
  if (!alpha || scanner.rest != ")") return std::nullopt;

  if (is_hsl) shares = from_hsl(shares[0], within_one(shares[1]), within_one(shares[2]));
  return Color{share_to_byte(shares[0]), share_to_byte(shares[1]), share_to_byte(shares[2]),
               share_to_byte(*alpha)};
}

}  // namespace carom
