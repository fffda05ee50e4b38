#pragma once

#include <carom/values.hpp>

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <random>

namespace carom::bench {

/// The numbers of Python's `random.Random(seed)`, so that a script can make the same scenes
/// for an engine that is not here.
class Draws {
 public:
  explicit Draws(std::uint32_t seed) {
    KeyedState state{seed};
    bits_.seed(state);
  }

  /// As `uniform`.
  double within(Range range) {
    const auto high = static_cast<double>(bits_() >> 5U);
    const auto low = static_cast<double>(bits_() >> 6U);
    return range.low + (range.high - range.low) * ((high * 0x1p26 + low) * 0x1p-53);
  }

  /// As `randint`, which draws as few bits as will do until they are in range.
  int whole(int low, int high) {
    const auto count = static_cast<std::uint32_t>(high - low + 1);
    while (true) {
      const auto drawn = bits_() >> std::countl_zero(count);
      if (drawn < count) return low + static_cast<int>(drawn);
    }
  }

  Vec2 heading() {
    const double angle = within({0, 2 * std::numbers::pi});
    return {std::cos(angle), std::sin(angle)};
  }

 private:
  /// The Mersenne Twister's seeding by a key, which the standard library leaves out.
  struct KeyedState {
    using result_type = std::uint32_t;
    std::uint32_t key;

    void generate(std::uint32_t* state, const std::uint32_t* end) const {
      const auto size = static_cast<std::uint32_t>(end - state);
      const auto before = [&](std::uint32_t at) { return state[at - 1] ^ (state[at - 1] >> 30U); };
      state[0] = 19650218;
      for (std::uint32_t at = 1; at < size; ++at) state[at] = before(at) * 1812433253 + at;
      for (std::uint32_t round = 0; round < 2 * size - 1; ++round) {
        const std::uint32_t at = 1 + round % (size - 1);
        state[at] = round < size ? (state[at] ^ (before(at) * 1664525)) + key
                                 : (state[at] ^ (before(at) * 1566083941)) - at;
        if (at == size - 1) state[0] = state[at];
      }
      state[0] = 0x80000000;
    }
  };

  std::mt19937 bits_;
};

}  // namespace carom::bench
