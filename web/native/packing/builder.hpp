// Packs the engine's module for the classic script, to less than half of what gzip leaves of it.
//
// splitter.hpp takes the module apart into fields, leaving out all that can be worked out or does
// not matter: sizes, alignments, and how functions and locals are numbered. From those, this builds
// a module that does the same. The unpacker runs it to get the module, and the packer runs it to
// get the same hints for each field, with which coder.hpp turns it into bits.
#pragma once

#include "code_builder.hpp"

namespace carom::packing {

class Builder {
 public:
  [[nodiscard]] const Output& module() const { return module_; }

  void build() {
    // Places among the outer bytes.
    const Word functions_at = next_count();
    const Word code_at = next_count();
    const Word data_at = next_count();
    for (const Word size = next_count(); outer_.size() < size;) build_outer_byte(data_at);
    code_.functions.read_signatures(outer_.begin() + kFirstSignature);
    code_.strings.start(outer_.begin() + data_at, outer_.size() - data_at);

    // The outer bytes mention the first functions: imports, exports and those of the table.
    imports_ = next_count();
    for (Word left = next_count(); left > 0; --left) {
      code_.functions.add(code_.hints[kLastOp] = next_field(kSignature, code_.hints));
    }
    while (const Word number = code_.functions.next_body(imports_)) code_.build(number);

    module_.bytes(outer_.begin(), outer_.begin() + functions_at);
    write_section(kFunctionSection);
    module_.bytes(outer_.begin() + functions_at, outer_.begin() + code_at);
    write_section(kCodeSection);
    module_.bytes(outer_.begin() + code_at, outer_.end());
  }

 private:
  /// After the module's header, the type section's id and size, and a count of two bytes.
  static constexpr Word kFirstSignature = 8 + 1 + Output::kSizeBytes + 2;

  [[gnu::noinline]] Word next_count() const { return next_field(kCount, code_.hints); }

  [[gnu::noinline]] void build_outer_byte(Word data_at) {
    Hints& hints = code_.hints;
    Trail& trail = code_.trail;
    hints[kColumn] = (outer_.size() - data_at) % 8;
    // Tables count up, in entries of two bytes or of eight.
    hints.guesses = {trail.expected(0).fields[0], static_cast<Byte>((recent_ >> 8U) + 1),
                     trail.expected(2).fields[0], static_cast<Byte>((recent_ >> 56U) + 1)};
    const Word byte = next_field(kOuterByte, hints);
    outer_.byte(byte);
    recent_ = recent_ << 8U | byte;
    hints[kWord] = byte > '@' ? hash(hints[kWord], byte | 0x20U) : 0;
    hints[kByteKinds] = hash(recent_ & 0xE0E0E0E0U, 0);
    hints[kFormer] = recent_ & 0xFFFFU;
    trail.present() = {{byte}, 0, {byte, byte, byte}};
    trail.advance(hints);
  }

  [[gnu::noinline]] void write_section(Word id) {
    module_.byte(id);
    const Word start = module_.open();
    module_.number(code_.functions.count() - imports_);
    for (Word number = imports_; number < code_.functions.count(); ++number) {
      const Function& function = code_.functions[number];
      if (id == kCodeSection) {
        write_body(function);
      } else {
        module_.number(function.signature);
      }
    }
    module_.close(start);
  }

  void write_body(const Function& function) {
    const Word start = module_.open();
    module_.number(function.end_local - function.first_local);
    for (Word local = function.first_local; local < function.end_local; ++local) {
      module_.byte(1);  // Each is a group of its own.
      module_.byte(code_.locals[local].type);
    }
    module_.bytes(function.begin, function.end);
    module_.close(start);
  }

  Word imports_;
  std::uint64_t recent_;  ///< Outer bytes, the latest lowest.
  CodeBuilder code_;
  Output outer_, module_;
};

}  // namespace carom::packing
