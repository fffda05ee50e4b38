// Takes the bodies of functions apart, into the fields that CodeBuilder asks for.
#pragma once

#include <array>
#include <vector>

#include "input.hpp"
#include "instructions.hpp"

namespace carom::packing {

class CodeSplitter {
 public:
  struct Function {
    Word signature = 0;
    Word parameter_count = 0;
    Input body{};
    Word ordinal = 0;  ///< Among those of its signature, from 1 once it has been mentioned.
    Word number = 0;   ///< In the module that will be built.
  };

  std::vector<Function> functions;
  std::vector<Word> mentioned;  ///< Indices of the functions, in their new order.
  std::vector<Word> fields;

  /// Returns the new number of a function.
  Word mention(Word index) {
    Function& function = functions[index];
    if (function.ordinal == 0) {
      function.ordinal = ++counts_[function.signature];
      function.number = static_cast<Word>(mentioned.size());
      mentioned.push_back(index);
    }
    return function.number;
  }

  void split(const Function& function) {
    in_ = function.body;
    locals_.clear();
    for (local_count_ = 0; local_count_ < function.parameter_count; ++local_count_) {
      locals_.push_back({.number = local_count_});
    }
    for (Word groups = in_.number(); groups > 0; --groups) {
      const Word count = in_.number();
      locals_.insert(locals_.end(), count, {.type = in_.byte()});
    }
    while (!in_.rest.empty()) split_instruction();
    for (const Local& local : locals_) {
      if (local.last_mention != 0) fields[local.last_mention] = 1;
    }
  }

 private:
  static constexpr Word kUnmentioned = ~0U;

  struct Local {
    Word type = 0;
    Word number = kUnmentioned;
    std::size_t last_mention = 0;  ///< The latest field that says whether it is the last.
  };

  static constexpr bool is_known(Word op) {
    return op <= kCallIndirect || within(op, kDelegate, kSelect) || within(op, kGet, kSetGlobal) ||
           within(op, kLoadInt32, kLastArithmetic) || within(op, 0xFC00, 0xFC07) ||
           within(op, kCopy, kFill) || within(op, kLoadVector, 0xFDFF);
  }

  Word add(Word field) { return fields.emplace_back(field); }

  void split_instruction() {
    Word op = add(in_.byte());
    if (op >= kFirstPrefix) op = op << 8U | add(in_.number());
    require(is_known(op), "instructions that instructions.hpp knows");

    if (takes_local(op)) split_local(op);
    if (op == kInt32) add(fold_sign(in_.signed_number()));
    if (op == kCall) split_callee();
    if (op == kCallIndirect) add(in_.number());
    if (takes_label(op)) {
      for (Word left = op == kBranchTable ? add(in_.number()) + 1 : 1; left > 0; --left) {
        add(in_.number());
      }
    }
    if (takes_offset(op)) {
      require(in_.number() <= 4, "one memory");  // Otherwise this is only the alignment.
      require(add(in_.number()) >> 31U == 0, "offsets below 2 GB");
    }
    for (bool more = takes_plain_number(op); more;) more = add(in_.byte()) >= 0x80;
    for (const Byte byte : in_.bytes(plain_bytes(op))) add(byte);
  }

  void split_local(Word op) {
    Local& local = locals_[in_.number()];
    const bool is_new = local.number == kUnmentioned;
    if (is_new) local.number = local_count_++;
    if (is_new && op != kGet) {
      fields.back() += kSetNew - kSet;
      add(local.type);
      return;
    }
    add(local.number);
    if (is_new) add(local.type);
    local.last_mention = fields.size();
    add(0);
  }

  void split_callee() {
    const Word callee = in_.number();
    add(functions[callee].signature);
    add(functions[callee].ordinal);
    mention(callee);
  }

  std::array<Word, 256> counts_{};  ///< Of the mentioned functions, by signature.
  Input in_;
  std::vector<Local> locals_;
  Word local_count_ = 0;
};

}  // namespace carom::packing
