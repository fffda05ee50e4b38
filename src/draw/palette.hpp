// The colours of whatever a scene leaves uncoloured.
#pragma once

#include <carom/values.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace carom::draw {

constexpr Color kBackground{24, 27, 38};
constexpr Color kPaper{255, 255, 255};

constexpr Color kCoral{255, 122, 107};
constexpr Color kSky{78, 196, 230};
constexpr Color kAmber{250, 196, 84};
constexpr Color kViolet{167, 139, 245};
constexpr Color kMint{96, 211, 160};
constexpr Color kRose{243, 138, 190};
constexpr Color kCornflower{106, 150, 250};
constexpr Color kLime{178, 204, 82};
constexpr Color kPinRed{240, 72, 72};

/// Hues of middling inverse mass, which stand out on dark and on white. A prime number of them
/// keeps the columns of a lattice from all getting one colour.
inline constexpr std::array kHues{kCoral, kSky, kAmber, kViolet, kMint, kRose, kCornflower};

/// From slow to fast. It lightens all the way, so it also reads without colour vision.
inline constexpr std::array kSpeedRamp{Color{72, 88, 200}, Color{160, 90, 205},
                                       Color{238, 104, 140}, Color{252, 160, 84},
                                       Color{250, 226, 110}};

/// By Rec. 601, from 0 to 255.
constexpr double luma_of(Color color) {
  return 0.299 * color.red + 0.587 * color.green + 0.114 * color.blue;
}

constexpr bool is_dark(Color color) { return luma_of(color) < 100; }

constexpr Color with_alpha(Color color, int alpha) {
  color.alpha = static_cast<std::uint8_t>(alpha);
  return color;
}

/// The colour `share` of the way from one to the other.
inline Color mix(Color from, Color to, double share) {
  const auto level = [share](int a, int b) {
    return static_cast<std::uint8_t>(std::lrint(a + (b - a) * share));
  };
  return {level(from.red, to.red), level(from.green, to.green), level(from.blue, to.blue),
          level(from.alpha, to.alpha)};
}

/// The colour `share` of the way along evenly spaced stops. Beyond the ends it stays as it is.
inline Color along(std::span<const Color> ramp, double share) {
  const double place = std::fmin(std::fmax(share, 0), 1) * static_cast<double>(ramp.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
  return mix(ramp[stop], ramp[stop + 1], place - static_cast<double>(stop));
}

/// `color` at a share of its strength. On an opaque ground it is opaque, so overlaps do not show.
inline Color faded(Color color, Color ground, double strength) {
  if (ground.alpha < 255) return mix(with_alpha(color, 0), color, strength);
  return mix(ground, with_alpha(color, 255), strength * color.alpha / 255);
}

constexpr Color body_color(std::uint64_t number) { return kHues[number % kHues.size()]; }

/// Thin lines and text need a deeper shade on paper than discs do.
inline Color legible(Color hue, Color background) {
  if (is_dark(background)) return hue;
  return mix(hue, Color{0, 0, 0, hue.alpha}, 1 - std::min(0.8, 120 / (luma_of(hue) + 1)));
}

/// Of text and arrows.
constexpr Color ink_color(Color background) {
  return is_dark(background) ? Color{224, 230, 242} : Color{34, 39, 54};
}

/// Of walls and fixed bodies: a grey that stands back from the moving ones.
constexpr Color wall_color(Color background) {
  return is_dark(background) ? Color{150, 159, 182} : Color{70, 77, 96};
}

/// A translucent mark that shows on `ground`.
constexpr Color mark_color(Color ground) {
  return with_alpha(is_dark(ground) ? kPaper : Color{}, ground.alpha * 2 / 5);
}

/// Under a mark in ink, which then shows on a body of any colour.
constexpr Color casing_color(Color background) { return with_alpha(background, 215); }

/// Of whatever drives: motors and belts.
constexpr Color drive_color(Color background) {
  return is_dark(background) ? kAmber : Color{214, 120, 0};
}

/// Of the inside of a sensor, through which its overlaps show.
constexpr Color veil_color(Color color) { return with_alpha(color, color.alpha * 18 / 100); }

/// From compression, through slack, to tension.
inline std::array<Color, 5> tension_ramp(Color background) {
  return {kCornflower, kSky, faded(wall_color(background), background, 0.7), kAmber, kPinRed};
}

}  // namespace carom::draw
