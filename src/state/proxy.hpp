#pragma once

#include <bit>
#include <cstdint>

#include "base/duo.hpp"
#include "base/vec2.hpp"

namespace carom {

/// A rough copy of a path, for ruling impacts out while all bodies fall alike. To someone who falls
/// with them each flies straight, and the proxy is a disc that covers it on that line.
struct alignas(16) Proxy {
  static constexpr std::uint32_t kUpperHalf = 0xffff0000;

  float x = 0;  // At time 0.
  float y = 0;
  float radius = 0;          // Padded for all of the rounding.
  std::uint32_t travel = 0;  // In the whole interval: the upper halves of two floats, x above y.
};

/// Makes proxies. Any origin and unit will do, but those of a typical body need the least padding.
class ProxyMaker {
 public:
  ProxyMaker() = default;
  ProxyMaker(Vec2 origin, double unit, double duration)
      : origin_(origin), per_length_(1 / unit), per_speed_(duration / unit) {}

  /// For a disc's position and velocity at time 0.
  [[nodiscard]] Proxy operator()(Vec2 position, Vec2 velocity, double radius) const {
    const Duo start = (duo(position) - duo(origin_)) * per_length_;
    const Duo travel = duo(velocity) * per_speed_;
    const Duo rounding = magnitudes(start) * kRounding + magnitudes(travel) * kTravelRounding;
    const double padded =
        (radius * per_length_ + kRounding) * (1 + kRounding) + rounding[0] + rounding[1];
    if (padded < kWidest) {
      return {single(start[0]), single(start[1]), single(padded),
              (bits(travel[0]) & Proxy::kUpperHalf) | bits(travel[1]) >> 16U};
    }
    return {.radius = kCoversAll};
  }

 private:
  static constexpr double kRounding = 0x1p-20;
  static constexpr double kTravelRounding = 0x1p-7 + 2 * kRounding;
  // These keep every square within single precision.
  static constexpr double kWidest = 0x1p20;
  static constexpr float kCoversAll = 0x1p50F;

  static float single(double value) { return static_cast<float>(value); }

  static std::uint32_t bits(double value) { return std::bit_cast<std::uint32_t>(single(value)); }

  Vec2 origin_;
  double per_length_ = 0;
  double per_speed_ = 0;
};

}  // namespace carom
