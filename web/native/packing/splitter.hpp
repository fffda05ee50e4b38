// Takes a module apart, into the fields that Builder asks for.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "code_splitter.hpp"
#include "output.hpp"

namespace carom::packing {

class Splitter {
 public:
  std::vector<Word> split(Input module) {
    append(outer_, module.bytes(8));
    while (!module.rest.empty()) {
      const Byte id = module.byte();
      split_section(id, {module.sized()});
    }
    require(imports_ > 0 && data_at_ > 0, "imports and data");

    std::vector<Word>& fields = code_.fields;
    const std::vector<Word>& mentioned = code_.mentioned;
    fields = {functions_at_, code_at_, data_at_, size_of(outer_)};
    append(fields, outer_);
    append(fields, std::array{imports_, size_of(mentioned)});
    for (const Word index : mentioned) fields.push_back(code_.functions[index].signature);

    std::vector<Word> waiting;
    for (Word queued = imports_;; waiting.pop_back()) {
      waiting.insert(waiting.end(), mentioned.rbegin(), mentioned.rend() - queued);
      queued = size_of(mentioned);
      if (waiting.empty()) return fields;
      code_.split(code_.functions[waiting.back()]);
    }
  }

 private:
  using Bytes = std::vector<Byte>;

  enum Section : Byte {
    kTypes = 1,
    kImports,
    kExports = 7,
    kStart,
    kElements,
    kData = 11,
    kDataCount
  };

  static Word size_of(const auto& items) { return static_cast<Word>(items.size()); }
  static void append(auto& items, const auto& more) {
    items.insert(items.end(), more.begin(), more.end());
  }
  /// In LEB128 of a fixed `width`, so that Builder finds things, and tables have columns.
  static void append_number(Bytes& out, Word number, Word width) {
    require(number >> (7 * width) == 0, "fewer functions, and less data");
    for (; width > 1; --width, number >>= 7U) out.push_back(static_cast<Byte>(number | 0x80U));
    out.push_back(static_cast<Byte>(number));
  }

  void split_section(Byte id, Input in) {
    Bytes out(in.rest.begin(), in.rest.end());
    require(id != 0 && id != kStart, "no custom section, and no function to start with");
    switch (id) {
      case kFunctionSection:
        return read_functions(in);
      case kCodeSection:
        return read_code(in);
      case kDataCount:
        return;  // No instruction here needs it.
      case kImports:
        read_imports(in);
        break;
      case kTypes:
        out = rewrite_types(in);
        break;
      case kExports:
        out = rewrite_exports(in);
        break;
      case kElements:
        out = rewrite_elements(in);
        break;
      case kData:
        out = rewrite_data(in);
        break;
      default:
        break;
    }
    outer_.push_back(id);
    append_number(outer_, size_of(out), Output::kSizeBytes);
    append(outer_, out);
  }

  void add_function(Word signature) {
    code_.functions.push_back({signature, parameter_counts_[signature]});
  }

  void read_imports(Input in) {
    imports_ = in.number();
    for (Word index = 0; index < imports_; ++index) {
      in.sized();
      in.sized();
      require(in.byte() == 0, "only functions as imports");
      add_function(in.number());
      code_.mention(index);
    }
  }

  void read_functions(Input in) {
    functions_at_ = size_of(outer_);
    for (Word left = in.number(); left > 0; --left) add_function(in.number());
  }

  void read_code(Input in) {
    code_at_ = size_of(outer_);
    const Word count = in.number();
    for (Word index = 0; index < count; ++index)
      code_.functions[imports_ + index].body = {in.sized()};
  }

  Bytes rewrite_types(Input in) {
    Bytes out;
    append_number(out, in.number(), 2);
    append(out, in.rest);
    while (!in.rest.empty()) {
      require(in.byte() == kFunctionType, "only types of functions");
      parameter_counts_.push_back(size_of(in.sized()));
      require(parameter_counts_.back() < 128 && in.sized().size() < 128, "short signatures");
    }
    return out;
  }

  Bytes rewrite_exports(Input in) {
    Bytes out;
    append_number(out, in.number(), 1);
    while (!in.rest.empty()) {
      const auto name = in.sized();
      append_number(out, size_of(name), 1);
      append(out, name);
      const bool is_function = out.emplace_back(in.byte()) == 0;
      append_number(out, is_function ? code_.mention(in.number()) : in.number(), 1);
    }
    return out;
  }

  Bytes rewrite_elements(Input in) {
    Bytes out{1, 0, kInt32, 1, kEnd};
    require(std::ranges::equal(in.bytes(size_of(out)), out), "one table of functions, from 1 on");
    append_number(out, in.number(), 2);
    while (!in.rest.empty()) append_number(out, code_.mention(in.number()), 2);
    return out;
  }

  /// Joins the segments, so that an address is a place among the outer bytes.
  Bytes rewrite_data(Input in) {
    Bytes data;
    for (Word left = in.number(); left > 0; --left) {
      require(in.byte() == 0 && in.byte() == kInt32, "data at fixed addresses");
      const Word address = in.signed_number();
      require(in.byte() == kEnd && address >= kDataAddress + data.size(), "its data in order");
      data.resize(address - kDataAddress);
      append(data, in.sized());
    }
    Bytes out{1, 0, kInt32};
    append_number(out, kDataAddress, 2);
    out.push_back(kEnd);
    append_number(out, size_of(data), Output::kSizeBytes);
    data_at_ = size_of(outer_) + 1 + Output::kSizeBytes + size_of(out);
    append(out, data);
    return out;
  }

  Bytes outer_;  ///< The module without its functions and their code.
  Word functions_at_ = 0, code_at_ = 0, data_at_ = 0, imports_ = 0;
  std::vector<Word> parameter_counts_;
  CodeSplitter code_;
};

}  // namespace carom::packing
