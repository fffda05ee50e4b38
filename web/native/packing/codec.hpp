// Packs the engine's module for the classic script, to two thirds of what gzip leaves of it.
//
// A byte is spelt in a Huffman code, which only saves time, and each bit of that goes through an
// arithmetic coder at the chance that the mixer gives it. The packer and the unpacker are small
// modules of their own, which share all of this and differ in where the bits come from.
#pragma once

#include <array>
#include <cstdint>

#include "contexts.hpp"
#include "mixer.hpp"

namespace carom::packing {

constexpr Word kMostBytes = 1U << 21U;

/// The weight of a byte that is common to this degree.
constexpr Word weight_of(Word degree) { return (4 + degree % 4) << (degree / 4); }

/// What is packed, as it lies in memory.
struct Packed {
  Word size;  ///< Of the module.
  Word code_begin;
  Word code_end;
  std::array<std::array<std::uint8_t, 256>, 2> degrees;  ///< For opcodes, and for all else.
  std::array<std::uint8_t, kMostBytes> stream;

  [[nodiscard]] bool in_code(Word at) const { return at >= code_begin && at < code_end; }
};

/// The nodes count from the root, 0. A byte is the leaf at kLeaves + byte.
struct Huffman {
  static constexpr Word kLeaves = 255;
  std::array<std::array<Word, 2>, kLeaves> children;

  void build(const std::array<std::uint8_t, 256>& degrees) {
    constexpr Word kAbsent = ~0U;
    std::array<Word, kLeaves + 256> weights;
    for (Word node = 0; node < weights.size(); ++node) {
      weights[node] = node < kLeaves ? kAbsent : weight_of(degrees[node - kLeaves]);
    }
    for (Word node = kLeaves; node-- > 0;) {
      Word sum = 0;
      for (Word& child : children[node]) {
        child =
            static_cast<Word>(std::min_element(weights.begin(), weights.end()) - weights.begin());
        sum += weights[child];
        weights[child] = kAbsent;
      }
      weights[node] = sum;
    }
  }
};

struct Codec {
  Packed packed;
  std::array<std::uint8_t, kMostBytes> module;
  std::array<Huffman, 2> codes;
  Contexts contexts;
  Mixer mixer;
  Word low, high;  ///< The coder's interval.

  /// `Side` has `Word bit(middle, code, node, at)`, and `shift(byte)` for when the interval's first
  /// byte is settled.
  template <typename Side>
  void run(Side& side) {
    mixer.start();
    high = ~0U;
    for (Word index = 0; index < codes.size(); ++index) codes[index].build(packed.degrees[index]);
    for (Word at = 0; at < packed.size; ++at) code_byte(side, at);
  }

  // A browser swaps in optimised code only between calls, so this must stay a function.
  template <typename Side>
  [[gnu::noinline]] void code_byte(Side& side, Word at) {
    contexts.prepare(module.data(), packed.in_code(at));
    const Huffman& code = codes[contexts.role == kOpcode ? 0 : 1];
    Word node = 0;
    while (node < Huffman::kLeaves) {
      const std::uint64_t chance = mixer.predict(contexts, node);
      const Word middle = low + static_cast<Word>((high - low) * chance >> 16U);
      const Word bit = side.bit(middle, code, node, at);
      low = bit != 0 ? low : middle + 1;
      high = bit != 0 ? middle : high;
      for (; (low ^ high) >> 24U == 0; low <<= 8U, high = high << 8U | 0xFFU)
        side.shift(low >> 24U);
      mixer.learn(static_cast<int>(bit));
      node = code.children[node][bit];
    }
    module[at] = static_cast<std::uint8_t>(node - Huffman::kLeaves);
    contexts.take(module.data(), at);
  }
};

}  // namespace carom::packing
