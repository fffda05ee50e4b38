// Functions are numbered as they are first mentioned, so that calling a new one names no number.
// The bodies come depth first, which puts a helper next to the code that it resembles.
#pragma once

#include <array>

#include "instructions.hpp"

namespace carom::packing {

/// Points into the type section.
struct Signature {
  const Byte* bytes;

  [[nodiscard]] Word parameter_count() const { return bytes[0]; }
  [[nodiscard]] const Byte* parameters() const { return bytes + 1; }
  [[nodiscard]] Word result_count() const { return parameters()[parameter_count()]; }
  [[nodiscard]] const Byte* results() const { return parameters() + parameter_count() + 1; }
};

struct Function {
  Word signature;
  Word first_local, end_local;  ///< Not counting its parameters.
  const Byte *begin, *end;      ///< Of its instructions.
};

class Functions {
 public:
  void read_signatures(const Byte* type) {
    for (Word index = 0; *type == kFunctionType; ++index) {
      const Signature signature = signatures_[index] = {type + 1};
      type = signature.results() + signature.result_count();
    }
  }
  [[nodiscard]] Signature signature(Word index) const { return signatures_[index]; }

  [[nodiscard]] Function& operator[](Word number) { return functions_[number]; }
  [[nodiscard]] Word count() const { return count_; }
  [[nodiscard]] Word count(Word signature) const { return by_signature_[signature][0]; }
  /// The `ordinal` counts from 1.
  [[nodiscard]] Word find(Word signature, Word ordinal) const {
    return by_signature_[signature][ordinal];
  }

  void add(Word signature) {
    functions_[count_].signature = signature;
    auto& alike = by_signature_[signature];
    alike[++alike[0]] = count_++;
  }

  /// The function whose body comes next, or 0 if none is left. The first `imports` have none.
  Word next_body(Word imports) {
    for (Word number = count_; number-- > imports + queued_;) waiting_[++waiting_count_] = number;
    queued_ = count_ - imports;
    return waiting_[waiting_count_--];
  }

 private:
  static constexpr Word kMost = 1U << 13U;

  Word count_, queued_, waiting_count_;
  std::array<Signature, 256> signatures_;
  std::array<Word, kMost> waiting_;
  std::array<Function, kMost> functions_;
  std::array<std::array<Word, kMost>, 256> by_signature_;  ///< A count, and then their numbers.
};

}  // namespace carom::packing
