// Turns fields into bytes and back. A field is spelt in bits, and each bit goes through an
// arithmetic coder at the chance that the mixer gives it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "fields.hpp"
#include "huffman.hpp"
#include "mixer.hpp"

namespace carom::packing {

/// A number is spelt as its width, and then its bits after the first.
constexpr Byte first_symbol(Role role, Word field) {
  return static_cast<Byte>(is_number(role) ? std::bit_width(field) : field);
}

/// `Side` has `bool bit(middle, known)`, and `shift(byte)` for when the interval's first byte is
/// settled.
template <typename Side>
class Coder {
 public:
  Side side;

  /// Codes how common each byte is in each role, which only the packer need know.
  void start(std::array<Degrees, kRoles>& degrees) {
    high_ = ~0U;
    mixer_.start();
    degrees[kCount].fill(1);
    Hints hints{};
    for (Word role = 0; role < kRoles; ++role) {
      for (Byte& degree : degrees[role]) {
        if (role != kCount)
          hints[kFormer] = degree = static_cast<Byte>(code(kCount, hints, degree));
      }
      codes_[role].build(degrees[role]);
    }
  }

  /// With zeros after it, this lies inside the interval.
  [[nodiscard]] Word last_byte() const { return (low_ >> 24U) + 1; }

  Word code(Role role, const Hints& hints, Word known) {
    mixer_.consider(role, hints);
    std::uint64_t truth = spell(role, known);
    // The first 32 bits of each guess, and whether it has been right so far.
    Four guesses;
    Four alive;
    for (Word index = 0; index < hints.guesses.size(); ++index) {
      guesses[index] = static_cast<int>(spell(role, hints.guesses[index]) >> 32U);
      alive[index] = hints.guesses[index] == kNoGuess ? 0 : -1;
    }

    // First down the tree, and then through the bits of a number.
    Word node = 0;
    Word number = 1;
    Word bits_left = 0;
    for (;; truth <<= 1U, guesses <<= 1) {
      const Four guessed = guesses >> 31;
      const Word bit = code_bit(node + number, (guessed - 1) & alive, truth >> 63U != 0);
      alive &= guessed == -static_cast<int>(bit);
      if (bits_left > 0) {
        number = number * 2 + bit;
        if (--bits_left == 0) return number;
      } else if (node = codes_[role].children[node][bit]; node >= Huffman::kLeaves) {
        const Word symbol = node - Huffman::kLeaves;
        if (!is_number(role) || symbol < 2) return symbol;
        bits_left = symbol - 1;
        node = symbol * 0x1230;  // Far from the nodes of other widths.
      }
    }
  }

 private:
  [[nodiscard]] std::uint64_t spell(Role role, Word field) const {
    const Word symbol = first_symbol(role, field);
    const Word leaf = Huffman::kLeaves + symbol;
    const std::uint64_t rest =
        is_number(role) && symbol > 1 ? std::uint64_t{field} << (65 - symbol) : 0;
    return codes_[role].paths[leaf] | rest >> codes_[role].depths[leaf];
  }

  Word code_bit(Word node, Four guessed, bool known) {
    const std::uint64_t chance = mixer_.predict(node, guessed);
    const Word middle = low_ + static_cast<Word>((high_ - low_) * chance >> 16U);
    const bool bit = side.bit(middle, known);
    low_ = bit ? low_ : middle + 1;
    high_ = bit ? middle : high_;
    for (; (low_ ^ high_) >> 24U == 0; low_ <<= 8U, high_ = high_ << 8U | 0xFFU) {
      side.shift(low_ >> 24U);
    }
    mixer_.learn(bit);
    return bit;
  }

  Word low_, high_;
  std::array<Huffman, kRoles> codes_;
  Mixer mixer_;
};

}  // namespace carom::packing
