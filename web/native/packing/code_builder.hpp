// Makes the bodies of functions from fields, and works out the hints for each as it goes.
#pragma once

#include <array>

#include "functions.hpp"
#include "locals.hpp"
#include "output.hpp"
#include "strings.hpp"

namespace carom::packing {

class CodeBuilder {
 public:
  Hints hints;
  Stack stack;
  Strings strings;
  Functions functions;
  Locals locals;
  Trail trail;

  void build(Word number) {
    Function& function = functions[number];
    const Signature signature = functions.signature(function.signature);
    hints[kFunction] = number;
    locals.start_function(hints, signature.parameters(), signature.parameter_count());
    function.first_local = locals.end();
    function.begin = out_.end();
    stack.open(0, trail.now(), signature.result_count() != 0);
    while (stack.nesting() > 0) build_instruction();
    function.end_local = locals.end();
    function.end = out_.end();
  }

 private:
  // A browser swaps in optimised code only between calls, so this must stay a function.
  [[gnu::noinline]] void build_instruction() {
    stack.describe(hints);
    hints[kSequel] = last_local_ == 0 ? 0 : locals[last_local_].use;
    const Word op = build_opcode();
    Word& former = formers_[takes_offset(op) ? 0 : op % formers_.size()];
    hints[kFormer] = former;
    former = build_operands(op);
    carry_out(op, former);
    trail.advance(hints);
  }

  Word build_opcode() {
    hints[kOp] = hints[kPlace] = hints[kSoFar] = 0;
    for (Word match = 0; match < kMatches; ++match)
      hints.guesses[match] = trail.expected(match).fields[0];
    hints.guesses.back() = kNoGuess;
    Word op = next_field(Role(kOpcodeOnEmptyStack + at_most(stack.depth(), 2)), hints);
    hints[kOp] = trail.present().fields[0] = op;
    out_.byte(within(op, kSetNew, kTeeNew) ? op - kSetNew + kSet : op);
    if (op >= kFirstPrefix) {
      const Word second = operand(kPrefixedOpcode);
      out_.number(second);
      hints[kOp] = op = op << 8U | second;
    }
    return op;
  }

  /// A match offers the operand in the same place, if it has the same opcode.
  [[gnu::noinline]] Word operand(Role role, Word guess = kNoGuess) {
    Step& step = trail.present();
    const Word place = at_most(hints[kPlace] + 1, 2);
    for (Word match = 0; match < kMatches; ++match) {
      const Step& expected = trail.expected(match);
      hints.guesses[match] =
          expected.fields[0] == step.fields[0] ? expected.fields[place] : kNoGuess;
    }
    hints.guesses.back() = guess;

    // Like code often works on another part of a struct or of the frame.
    const Word loose = hints.guesses[1];
    const Word unit = role == kConstant ? 2 : 1;
    const bool drifts = within(role, kConstant, kOffset) && loose != kNoGuess;
    if (drifts) hints.guesses[1] += drift_ * unit;
    const Word field = step.fields[place] = next_field(role, hints);
    if (drifts && field != loose) drift_ = static_cast<int>(field - loose) >> (unit - 1);

    ++hints[kPlace];
    hints[kSoFar] = hash(hints[kSoFar], field);
    return field;
  }

  /// Returns the main one, or a digest.
  Word build_operands(Word op) {
    if (takes_local(op)) {
      const Word local = trail.present().local = locals.pick(op, hints, trail, stack);
      out_.number(locals.index(local));
      return local;
    }
    hints[kJustDied] = 2;
    if (op == kInt32) return build_constant();
    if (takes_label(op)) return build_labels(op);
    if (op == kCall) return build_callee();

    if (takes_offset(op)) build_offset(op);
    if (op == kCallIndirect) out_.number(operand(kSignature));
    for (bool more = takes_plain_number(op); more;) more = build_plain_byte() >= 0x80;
    for (Word left = plain_bytes(op); left > 0; --left) build_plain_byte();
    return hints[kSoFar];
  }

  Word build_plain_byte() {
    const Word byte = operand(kPlainByte);
    out_.byte(byte);
    return byte;
  }

  void build_offset(Word op) {
    const Value& address = stack.value(values_taken(op) - 1);
    describe(address, hints);
    Word& offset = locals[address.local].offset;
    hints[kNearby] = offset;
    const Word size = op == kLoadInt32 || op == kStoreInt32 ? 4 : 8;
    offset = operand(kOffset, offset + (op >= kLoadVector ? 16 : size));
    out_.byte(0);  // The alignment is only a hint, which browsers ignore.
    out_.number(offset);
  }

  Word build_constant() {
    hints[kNearby] = locals[stack.value().local].offset;
    const Word constant = unfold_sign(operand(kConstant, fold_sign(strings.guess())));
    strings.note(constant);
    if (last_local_ != 0) locals[last_local_].offset = constant;
    out_.number(constant);
    return constant;
  }

  Word build_labels(Word op) {
    Word count = 1;
    if (op == kBranchTable) {
      count += operand(kCount);
      out_.number(count - 1);
    }
    Word label = 0;
    for (; count > 0; --count) {
      const Word unused = stack.unused_label();
      hints[kNearby] = stack.nesting() - last_target_;
      hints[kUse] = stack.block(unused).op;
      label = operand(kLabel, unused);
      out_.number(label);
      stack.block(label).is_target = true;
      last_target_ = stack.nesting() - label;
    }
    return label;
  }

  Word build_callee() {
    const Word signature = operand(kSignature);
    Word ordinal = operand(kCallee, functions.count(signature));
    if (ordinal == 0) {
      functions.add(signature);
      ordinal = trail.present().fields[2] = functions.count(signature);
    }
    const Word callee = functions.find(signature, ordinal);
    out_.number(callee);
    return callee;
  }

  /// Follows what an instruction does to the stack, and sums it up for the matches.
  void carry_out(Word op, Word main_operand) {
    Step& step = trail.present();
    const Word digest = hash(op, main_operand);
    Value made{op, digest, digest, 0};
    step.digests = {digest, op, digest};
    Word taken = values_taken(op);
    bool gives = gives_value(op);
    if (takes_signature(op)) {
      const Signature signature = functions.signature(step.fields[1]);
      taken += signature.parameter_count();
      gives = signature.result_count() != 0;
      made.maker = *signature.results() << 8U;
    }
    for (; taken > 0; --taken) {
      const Value value = stack.pop();
      made.origin = hash(made.origin, value.origin);
      if (op == kAddInt32 && value.maker == kInt32) made.shape = hash(op, value.shape);
    }
    if (step.local != 0) {
      made = locals[step.local].value;
      step.digests = {hash(op, step.fields[1]), op, hash(op, made.shape)};
    }
    locals[last_local_].use = step.digests[2];
    last_local_ = step.local;

    if (opens_block(op)) stack.open(op, trail.now(), step.fields[1] != kNoResult);
    if (divides_block(op)) stack.divide(op, trail.now());
    if (closes_block(op)) gives = stack.close() && stack.nesting() > 0;
    if (gives) {
      stack.push(made);
    } else {
      hints[kStatements] = (hints[kStatements] << 8U | (op & 0xFFU)) & 0xFFFFU;
    }
  }

  Word last_local_;   ///< Of the last instruction, if it had one.
  Word last_target_;  ///< The nesting of the block that the last branch went to.
  Word drift_;        ///< By how much the second match last missed a number.
  std::array<Word, 256> formers_;
  Output out_;
};

}  // namespace carom::packing
