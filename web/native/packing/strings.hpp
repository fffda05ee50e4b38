#pragma once

#include <array>

#include "instructions.hpp"

namespace carom::packing {

/// Guesses constants: strings are mostly used in the order of the data, each with its length.
class Strings {
 public:
  void start(const Byte* data, Word size) {
    data_ = data;
    size_ = size;
  }

  [[nodiscard]] Word guess() const { return length_ != 0 ? length_ : kDataAddress + next_; }

  void note(Word constant) {
    const Word at = constant - kDataAddress;
    length_ = 0;
    if (!within(at, 1, size_ - 1) || data_[at - 1] != 0 || data_[at] < ' ') return;
    while (data_[at + length_] != 0) ++length_;
    if (!is_used_[at]) next_ = at + length_ + 1;
    is_used_[at] = true;
  }

 private:
  const Byte* data_;
  Word size_, length_, next_;
  std::array<bool, 1U << 18U> is_used_;
};

}  // namespace carom::packing
