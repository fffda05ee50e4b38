// Follows WebAssembly code byte by byte. It need not be right, only the same when packing and when
// unpacking: it takes the headers of functions for code too, and soon falls back into step.
#pragma once

#include <cstdint>

namespace carom::packing {

using Word = std::uint32_t;

constexpr Word hash(Word a, Word b) {
  const Word mixed = (a + 1) * 0x2F0B4C47U + (b + 1) * 0x9E3779B1U;
  return mixed ^ (mixed >> 15U);
}

constexpr bool within(Word value, Word low, Word high) { return value - low <= high - low; }

constexpr Word kCall = 0x10;
constexpr Word kLocalGet = 0x20;
constexpr Word kLocalSet = 0x21;
constexpr Word kLocalTee = 0x22;
constexpr Word kConstant = 0x41;
constexpr Word kBulkPrefix = 0xFC;

constexpr bool is_load(Word opcode) { return within(opcode, 0x28, 0x35); }
constexpr bool is_store(Word opcode) { return within(opcode, 0x36, 0x3E); }

/// The instruction that is being read.
struct Instruction {
  Word length;  ///< So far. It is 0 between instructions.
  Word digest;  ///< Of those bytes.
  Word opcode;
  int operands;  ///< LEB128 numbers to come or, if negative, plain bytes.

  /// Returns whether the byte ends it.
  bool take(Word byte) {
    digest = hash(length == 0 ? 0 : digest, byte);
    if (length == 0) {
      opcode = byte;
      operands = operands_of_opcode();
    } else if (length == 1 && opcode >= kBulkPrefix) {
      operands = operands_of_prefixed(byte);
    } else if (operands < 0) {
      ++operands;
    } else if (byte < 0x80) {
      --operands;
    }
    length = operands == 0 ? 0 : length + 1;
    return length == 0;
  }

 private:
  [[nodiscard]] int operands_of_opcode() const {
    constexpr Word kControlWithOne = 0x010173DC;  // A bit for each block, branch and call.
    if (opcode == 0x43) return -4;                // f32.const
    if (opcode == 0x44) return -8;                // f64.const
    if (opcode == 0x11 || is_load(opcode) || is_store(opcode)) return 2;
    if (opcode < kLocalGet) return static_cast<int>(kControlWithOne >> opcode & 1U);
    return opcode <= 0x42 || opcode >= kBulkPrefix ? 1 : 0;
  }

  [[nodiscard]] int operands_of_prefixed(Word code) const {
    if (opcode == kBulkPrefix) return within(code, 10, 11) ? static_cast<int>(12 - code) : 0;
    if (code < 12 || within(code, 92, 93)) return 2;  // Loads and stores.
    if (code < 14) return -16;                        // A constant or a shuffle.
    if (within(code, 84, 91)) return 3;               // Loads and stores of a lane.
    return within(code, 21, 34) || code >= 0x80 ? 1 : 0;
  }
};

}  // namespace carom::packing
