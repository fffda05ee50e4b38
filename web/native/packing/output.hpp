#pragma once

#include <array>

#include "words.hpp"

namespace carom::packing {

/// Bytes in WebAssembly's encoding.
class Output {
 public:
  /// A size always takes this many bytes, so that it can be filled in afterwards.
  static constexpr Word kSizeBytes = 3;

  [[nodiscard]] const Byte* begin() const { return bytes_.data(); }
  [[nodiscard]] const Byte* end() const { return begin() + size_; }
  [[nodiscard]] Word size() const { return size_; }

  void byte(Word value) { bytes_[size_++] = static_cast<Byte>(value); }
  void bytes(const Byte* from, const Byte* to) {
    while (from < to) byte(*from++);
  }
  /// In signed LEB128, which is valid as unsigned too.
  [[gnu::noinline]] void number(Word value) {
    auto rest = static_cast<int>(value);
    for (; rest < -64 || rest > 63; rest >>= 7) byte(rest | 0x80);
    byte(rest & 0x7F);
  }

  /// Makes room for the size of all that is written until `close`.
  [[nodiscard]] Word open() { return size_ += kSizeBytes; }
  void close(Word start) {
    const Word size = size_ - start;
    bytes_[start - 3] = static_cast<Byte>(size | 0x80U);
    bytes_[start - 2] = static_cast<Byte>(size >> 7U | 0x80U);
    bytes_[start - 1] = static_cast<Byte>(size >> 14U);
  }

 private:
  Word size_;
  std::array<Byte, 1U << (7 * kSizeBytes)> bytes_;
};

}  // namespace carom::packing
