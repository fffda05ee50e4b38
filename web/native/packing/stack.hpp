// What is known about the values and blocks that a function has open.
#pragma once

#include <array>

#include "fields.hpp"
#include "instructions.hpp"

namespace carom::packing {

/// Where a value came from, in more and more detail. It keeps these in a local.
struct Value {
  Word maker;   ///< An opcode, which tells its type and more.
  Word shape;   ///< That, with its operands.
  Word origin;  ///< That, with the origins of the values that it took.
  Word local;   ///< That it was read from, or 0.
};

struct Block {
  Word op;
  Word start;  ///< A time on the trail.
  Word floor;  ///< The height of the stack at that time.
  bool gives_value;
  bool is_target;  ///< Of a branch. Few blocks end before they are.
};

class Stack {
 public:
  /// Of blocks. The function's own is the first.
  [[nodiscard]] Word nesting() const { return nesting_; }
  [[nodiscard]] Block& block(Word label = 0) { return blocks_[nesting_ - label]; }
  [[nodiscard]] const Block& block(Word label = 0) const { return blocks_[nesting_ - label]; }
  [[nodiscard]] Word depth() const { return height_ - block().floor; }
  [[nodiscard]] const Value& value(Word below_top = 0) const {
    return values_[below_top < depth() ? height_ - below_top : 0];
  }

  void push(const Value& value) { values_[++height_] = value; }
  Value pop() { return values_[depth() > 0 ? height_-- : 0]; }

  void open(Word op, Word now, bool gives_value) {
    blocks_[++nesting_] = {op, now, height_, gives_value, false};
  }
  void divide(Word op, Word now) {
    height_ = block().floor;
    block().op = op;
    block().start = now;
  }
  /// Returns whether the block leaves a value.
  bool close() {
    height_ = block().floor;
    return blocks_[nesting_--].gives_value;
  }

  /// The label of the innermost block or loop that no branch has gone to.
  [[nodiscard]] Word unused_label() const {
    Word label = 0;
    while (label < nesting_ && (block(label).is_target || block(label).op > kLoop)) ++label;
    return label;
  }

  void describe(Hints& hints) const {
    hints[kDepth] = depth();
    hints[kTopMaker] = value().maker;
    hints[kTopShape] = value().shape;
    hints[kTopOrigin] = value().origin;
    hints[kNextMaker] = value(1).maker;
    hints[kNextShape] = value(1).shape;
    hints[kInnerBlock] = block().op * 4 + block().is_target * 2 + block().gives_value;
    hints[kNesting] = nesting_;
  }

 private:
  Word height_, nesting_;
  std::array<Value, 4096> values_;  ///< The first stays blank.
  std::array<Block, 1024> blocks_;
};

inline void describe(const Value& value, Hints& hints) {
  hints[kLocal] = value.local;
  hints[kMaker] = value.maker;
  hints[kShape] = value.shape;
  hints[kOrigin] = value.origin;
}

}  // namespace carom::packing
