#pragma once

#include <bit>
#include <cstdint>

#include "base/random.hpp"

namespace carom {

inline std::uint64_t bits_in(double value) { return std::bit_cast<std::uint64_t>(value); }

/// Far quicker than World::hash(). Each word is scaled by its own odd number, so a change to any
/// one of them changes the result.
template <typename... Words>
[[gnu::always_inline]] inline std::uint64_t fingerprint_of(Words... words) {
  std::uint64_t sum = 0;
  std::uint64_t factor = 1;
  ((sum += (words ^ (words >> 32U)) * (factor *= 0x9e3779b97f4a7c15U)), ...);
  return mix_bits(sum);
}

}  // namespace carom
