// A local's index is the compiler's whim, so it is not packed. Locals are numbered as they come up,
// and one is picked by asking of each that is still live, the latest first, whether it is meant.
#pragma once

#include <array>
#include <bit>

#include "stack.hpp"
#include "trail.hpp"

namespace carom::packing {

struct Local {
  Value value;
  Word type;
  Word nesting, block_start;         ///< Where it was set.
  Word reads;                        ///< Since then.
  Word last_op, last_time;           ///< Of its last mention.
  Word use;                          ///< The instruction after that.
  Word offset;                       ///< The last that was added to it.
  std::array<Word, kMatches> twins;  ///< The local that each match had in its place.
};

/// Those of all functions so far, counting from 1. So 0 stands for none.
class Locals {
 public:
  [[nodiscard]] Local& operator[](Word number) { return locals_[number]; }
  [[nodiscard]] Word end() const { return last_ + 1; }
  /// Within its function.
  [[nodiscard]] Word index(Word number) const { return number - first_; }

  void start_function(Hints& hints, const Byte* parameter_types, Word count) {
    first_ = end();
    for (Word index = 0; index < count; ++index) {
      const Word type = parameter_types[index];
      const Word number = live_[count - 1 - index] = add(type);
      locals_[number].value = {type << 16U, hash(type, index), hash(hash(type, index), count),
                               number};
    }
    live_count_ = count;
    hints[kLiveLocals] = at_most(live_count_, 6);
  }

  /// Codes the operand of `op`, and returns that local.
  Word pick(Word op, Hints& hints, Trail& trail, const Stack& stack) {
    hints.guesses.fill(kNoGuess);
    const bool may_be_old = op < kSetNew;
    Word rank = may_be_old ? find(hints, trail, stack) : live_count_;
    if (rank == live_count_) {
      live_[live_count_++] = add(next_field(kLocalType, hints));
      rank = 0;
    }
    const Word number = live_[live_count_ - 1 - rank];
    for (Word at = live_count_ - rank; at < live_count_; ++at) live_[at - 1] = live_[at];
    live_[live_count_ - 1] = number;
    if (may_be_old) live_count_ -= hints[kJustDied] = next_field(kIsLastMention, hints);
    hints[kLiveLocals] = at_most(live_count_, 6);

    trail.present().fields[1] = rank;
    note_mention(op, number, trail, stack);
    return number;
  }

 private:
  Word add(Word type) {
    locals_[++last_].type = type;
    return last_;
  }

  /// Returns the local's rank, or the number of live ones if it is read before it is ever set.
  Word find(Hints& hints, const Trail& trail, const Stack& stack) const {
    const Word known = first_ + take_known_field();
    Word rank = 0;
    for (; rank < live_count_; ++rank) {
      const Word number = live_[live_count_ - 1 - rank];
      describe_local(locals_[number], hints, trail.now(), stack);
      compare(number, rank, hints, trail);
      if (code_field(kIsThisLocal, hints, number == known) != 0) break;
    }
    return rank;
  }

  static void describe_local(const Local& local, Hints& hints, Word now, const Stack& stack) {
    describe(local.value, hints);
    hints[kReads] = local.reads < 4 ? local.reads : std::bit_width(local.reads) + 1;
    hints[kLastMention] = local.last_op * 256 + local.type;
    hints[kAge] = std::bit_width(now - local.last_time);
    hints[kUse] = local.use;
    const bool is_open = local.nesting <= stack.nesting() &&
                         stack.block(stack.nesting() - local.nesting).start == local.block_start;
    hints[kScope] = is_open * 4 + (local.block_start == stack.block().start) * 2 +
                    (local.last_time < stack.block().start);
  }

  void compare(Word number, Word rank, Hints& hints, const Trail& trail) const {
    const Local& local = locals_[number];
    Word twins = 0;
    Word likeness = 0;
    for (Word match = 0; match < kMatches; ++match) {
      const Step& step = trail.expected(match);
      twins = twins * 3 + (step.local == 0 ? 0 : 1 + (step.local == local.twins[match]));
      if (match == kMatches - 1) break;
      likeness = likeness * 8 + (step.local == number) * 4 + (step.fields[1] == rank) * 2 +
                 (locals_[step.local].value.shape == local.value.shape);
    }
    hints[kTwins] = twins;
    hints[kLikeness] = likeness;
  }

  void note_mention(Word op, Word number, const Trail& trail, const Stack& stack) {
    Local& local = locals_[number];
    for (Word match = 0; match < kMatches; ++match) {
      if (const Word twin = trail.expected(match).local; twin != 0) local.twins[match] = twin;
    }
    local.last_op = op;
    local.last_time = trail.now();
    ++local.reads;
    if (op == kGet) return;
    local.value = stack.value();
    local.value.local = number;
    local.nesting = stack.nesting();
    local.block_start = stack.block().start;
    local.reads = local.use = 0;
  }

  Word first_, last_, live_count_;
  std::array<Word, 1U << 14U> live_;  ///< The latest to be mentioned comes last.
  std::array<Local, 1U << 18U> locals_;
};

}  // namespace carom::packing
