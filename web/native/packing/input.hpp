#pragma once

#include <span>

#include "words.hpp"

namespace carom::packing {

/// Ends the packing unless the module is as it is `expected` to be.
void require(bool condition, const char* expected);

/// Reads bytes in WebAssembly's encoding.
struct Input {
  std::span<const Byte> rest;

  std::span<const Byte> bytes(Word count) {
    const auto taken = rest.first(count);
    rest = rest.subspan(count);
    return taken;
  }
  Byte byte() { return bytes(1).front(); }

  Word number() { return leb128(false); }
  Word signed_number() { return leb128(true); }
  /// A size, and then that many bytes.
  std::span<const Byte> sized() { return bytes(number()); }

 private:
  Word leb128(bool is_signed) {
    Word value = 0;
    for (Word shift = 0;; shift += 7) {
      const Word next = byte();
      value |= (next & 0x7FU) << shift;
      if (next >= 0x80) continue;
      return is_signed && next >= 0x40 && shift < 25 ? value | ~0U << (shift + 7) : value;
    }
  }
};

}  // namespace carom::packing
