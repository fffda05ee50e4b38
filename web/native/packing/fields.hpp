// A packed module is a series of numbers, its fields. Each is predicted from hints about all that
// came before it, and costs as many bits as it is surprising.
#pragma once

#include <array>

#include "words.hpp"

namespace carom::packing {

/// What a field stands for.
enum Role : Byte {
  // These are any number.
  kCount,
  kConstant,
  kOffset,
  kCallee,  ///< Counts from 1 among the functions of its signature. A new one is 0.
  // These are less than 256.
  kOpcodeOnEmptyStack,
  kOpcodeOnOneValue,
  kOpcodeOnMoreValues,
  kPrefixedOpcode,
  kIsThisLocal,
  kIsLastMention,
  kLocalType,
  kSignature,
  kLabel,
  kPlainByte,
  kOuterByte,  ///< Of the sections that hold no code. Most of it is text.
  kRoles,
};

constexpr bool is_number(Role role) { return role <= kCallee; }

/// Something known about the next field. Values and shapes are explained in stack.hpp.
enum Clue : Byte {
  kNothing,
  // Of this instruction
  kOp,
  kPlace,   ///< How many operands it has had.
  kSoFar,   ///< Those operands.
  kFormer,  ///< The operand of the last instruction of its kind.
  kNearby,  ///< The last offset from the same local, or the last label.
  // Of those before it
  kLastOp,
  kLast3Ops,
  kLast4Ops,
  kLast6Ops,
  kLastShape,
  kSequel,      ///< What came after the local just mentioned, the time before.
  kStatements,  ///< The last two opcodes that left no value.
  kFunction,
  kTrust,  ///< In the first and the second match.
  kLooseTrust,
  // Of the stacks
  kDepth,
  kTopMaker,
  kTopShape,
  kTopOrigin,
  kNextMaker,
  kNextShape,
  kInnerBlock,
  kNesting,
  kLiveLocals,
  kJustDied,
  // Of the local in question, or of an address
  kLocal,
  kMaker,
  kShape,
  kOrigin,
  kReads,
  kLastMention,
  kAge,
  kUse,  ///< What came after its last mention.
  kScope,
  kTwins,     ///< Whether it stands in for the local of each match.
  kLikeness,  ///< To the locals of the matches.
  // Of outer bytes, which also count as opcodes above
  kWord,
  kByteKinds,
  kColumn,
  kClues,
};

constexpr Word kNoGuess = ~0U;

struct Hints {
  std::array<Word, kClues> clues;
  /// One from each match, and one that depends on the role.
  std::array<Word, 4> guesses;

  Word& operator[](Clue clue) { return clues[clue]; }
};

// The packer and the unpacker both run Builder, and differ in these two.

/// The next field if it is known, as it is to the packer.
Word take_known_field();
/// Packs `known` and returns it, or ignores it and returns what it unpacks.
Word code_field(Role role, const Hints& hints, Word known);

inline Word next_field(Role role, const Hints& hints) {
  return code_field(role, hints, take_known_field());
}

}  // namespace carom::packing
