#pragma once

#include <carom/values.hpp>

#include <cstdint>

#include "base/vec2.hpp"

namespace carom {

/// Stirs 64 bits so that each output bit depends on all of them: SplitMix64's finaliser.
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// SplitMix64, with distributions of our own: the standard ones differ between libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed = 1) : start_(mix_bits(seed)) {}

  std::uint64_t bits() {
    ++draws_;
    return mix_bits(state());
  }
  /// In [0, 1).
  double fraction() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  double within(Range range) { return range.low + (range.high - range.low) * fraction(); }

  /// A unit vector, found by rejection so that it needs no sine.
  Vec2 heading() {
    for (;;) {
      const Vec2 point{within({-1, 1}), within({-1, 1})};
      const double distance = length(point);
      if (distance > 0 && distance <= 1) return point / distance;
    }
  }

  [[nodiscard]] std::uint64_t state() const { return start_ + draws_ * 0x9e3779b97f4a7c15U; }
  [[nodiscard]] std::uint64_t draws() const { return draws_; }
  void skip(std::uint64_t draws) { draws_ += draws; }

 private:
  std::uint64_t start_;
  std::uint64_t draws_ = 0;
};

}  // namespace carom
