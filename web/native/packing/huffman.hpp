// Spells the fields of one role in bits. Short spellings only save time: the mixer saves the room.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "words.hpp"

namespace carom::packing {

/// For each byte, 0 if it never comes, and 1 more for each doubling of its count.
using Degrees = std::array<Byte, 256>;

/// The nodes count down from the root, 0. A byte is the leaf at kLeaves + byte.
struct Huffman {
  static constexpr Word kLeaves = 255;
  static constexpr Word kNodes = kLeaves + 256;

  std::array<std::array<Word, 2>, kLeaves> children;
  std::array<std::uint64_t, kNodes> paths;  ///< From the root, starting at the highest bit.
  std::array<Word, kNodes> depths;

  /// At least two bytes must have a degree.
  void build(const Degrees& degrees) {
    constexpr Word kAbsent = ~0U;
    std::array<Word, kNodes> weights;
    Word leaves = 0;
    for (Word node = 0; node < kNodes; ++node) {
      const Word degree = node < kLeaves ? 0 : degrees[node - kLeaves];
      weights[node] = degree == 0 ? kAbsent : 1U << degree;
      leaves += degree != 0;
    }
    for (Word node = leaves - 1; node-- > 0;) {
      Word sum = 0;
      for (Word& child : children[node]) {
        child = static_cast<Word>(std::ranges::min_element(weights) - weights.begin());
        sum += weights[child];
        weights[child] = kAbsent;
      }
      weights[node] = sum;
    }
    for (Word node = 0; node < leaves - 1; ++node) {
      for (Word bit = 0; bit < 2; ++bit) {
        const Word child = children[node][bit];
        paths[child] = paths[node] | std::uint64_t{bit} << (63 - depths[node]);
        depths[child] = depths[node] + 1;
      }
    }
  }
};

}  // namespace carom::packing
