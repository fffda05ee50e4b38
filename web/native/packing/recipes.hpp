// Which clues are put together to predict the fields of each role. A search chose them, by changing
// one clue at a time and keeping what made the engine pack smaller. Any choice packs correctly.
#pragma once

#include <array>

#include "fields.hpp"

namespace carom::packing {

constexpr Word kContexts = 8;
constexpr Word kChoosers = 3;

struct Mixture {
  Clue clues[4];
};

struct Recipe {
  /// Each has statistics of its own. The first four also judge a guess each.
  Mixture contexts[kContexts];
  /// Each picks weights for the contexts: with the node, with how many of them have seen it, and
  /// with the guesses.
  Mixture choosers[kChoosers];
};

// clang-format off
constexpr Recipe kRecipes[kRoles]{
    // kCount
    {{{kFormer}, {}, {}, {}, {}, {}, {}, {}},
     {{}, {}, {}}},
    // kConstant
    {{{kNextShape}, {kTopShape, kNextShape}, {kNearby}, {kSequel, kTopMaker}, {kLastOp, kTopOrigin},
      {kLast4Ops, kLast6Ops}, {}, {kFormer, kLast3Ops, kSequel, kNextMaker}},
     {{}, {}, {kLastOp, kTopMaker}}},
    // kOffset
    {{{kFormer}, {kOp}, {kShape}, {kOp, kLast6Ops}, {kLocal, kShape},
      {kOp, kFormer, kLast3Ops, kSequel}, {kOp, kOrigin}, {kOp, kNearby, kLastOp}},
     {{}, {kOp}, {}}},
    // kCallee
    {{{kLast4Ops, kSequel}, {kSoFar, kTopMaker, kNextMaker}, {}, {}, {kSoFar, kFormer}, {kSoFar},
      {kSoFar, kStatements}, {kSoFar, kTopShape}},
     {{}, {kTopMaker}, {}}},
    // kOpcodeOnEmptyStack
    {{{kLastOp}, {kLooseTrust}, {kFunction}, {kInnerBlock, kLiveLocals},
      {kLast6Ops, kStatements, kLiveLocals}, {kLastOp, kStatements, kInnerBlock}, {kLast3Ops},
      {kLastShape, kInnerBlock}},
     {{}, {kLastOp}, {kStatements}}},
    // kOpcodeOnOneValue
    {{{kLast3Ops, kJustDied}, {kLooseTrust}, {kInnerBlock}, {kLast6Ops, kTopMaker, kJustDied},
      {kLast3Ops, kTopShape, kTopOrigin}, {kLastOp, kInnerBlock, kLiveLocals, kJustDied},
      {kLastOp, kSequel, kTopMaker, kJustDied}, {kLastOp, kTopShape}},
     {{kJustDied}, {kLastOp}, {}}},
    // kOpcodeOnMoreValues
    {{{kNextShape}, {kLooseTrust, kDepth}, {kTopMaker}, {kLastOp, kSequel},
      {kLast6Ops, kTopMaker, kJustDied}, {kLast3Ops, kTopMaker, kNextMaker},
      {kLastShape, kTopShape}, {kTopShape, kNextShape}},
     {{kJustDied}, {kLastOp}, {}}},
    // kPrefixedOpcode
    {{{kLastShape}, {kLast3Ops}, {}, {kOp, kNextMaker}, {kOp, kTopMaker},
      {kOp, kTopMaker, kNextMaker}, {kLast6Ops}, {kLastOp, kSequel, kNextMaker}},
     {{}, {}, {kTopMaker}}},
    // kIsThisLocal
    {{{kOp, kLast6Ops, kAge, kUse}, {kLiveLocals, kTwins}, {kOp, kLastShape, kShape, kScope},
      {kLooseTrust, kLiveLocals, kLikeness}, {kFormer, kLast6Ops, kTrust},
      {kLastOp, kTopMaker, kLastMention, kUse}, {kLast4Ops, kMaker, kLastMention, kAge},
      {kTopOrigin, kLocal}},
     {{kLiveLocals}, {kTopMaker, kLastMention}, {kOp, kLastMention, kScope}}},
    // kIsLastMention
    {{{kOp, kMaker, kReads, kUse}, {kOp, kInnerBlock, kScope},
      {kStatements, kShape, kReads, kLastMention}, {kTwins}, {kJustDied, kOrigin, kScope},
      {kOp, kLast6Ops, kAge}, {kLocal}, {kOp, kLast6Ops, kMaker, kReads}},
     {{kLiveLocals, kLastMention}, {kLastShape}, {kOp}}},
    // kLocalType
    {{{}, {kTopMaker}, {}, {}, {kTopMaker}, {}, {kLast3Ops}, {kFormer}},
     {{kLastShape}, {}, {}}},
    // kSignature
    {{{kNextMaker}, {kOp, kDepth}, {}, {kLastOp, kLast6Ops, kTopMaker}, {kLast6Ops, kDepth},
      {kTopShape}, {kDepth, kNextShape}, {kDepth, kTopMaker}},
     {{kDepth}, {kLastOp}, {}}},
    // kLabel
    {{{}, {kStatements, kInnerBlock}, {kNearby}, {kOp, kInnerBlock, kUse}, {kOp, kInnerBlock},
      {kLast4Ops, kNesting}, {kNearby, kLast4Ops, kInnerBlock}, {kSoFar, kNesting}},
     {{}, {kInnerBlock}, {kUse}}},
    // kPlainByte
    {{{kLast6Ops}, {kOp, kPlace}, {kOp}, {kSoFar, kFormer, kLastOp, kSequel}, {kOp, kSoFar},
      {kOp, kSoFar, kTopMaker, kNextMaker}, {kSoFar}, {kOp, kSoFar, kLast3Ops, kSequel}},
     {{kOp, kPlace}, {kOp}, {kOp, kSoFar}}},
    // kOuterByte
    {{{}, {kByteKinds}, {}, {kColumn}, {kLastOp}, {kWord}, {kColumn}, {kLast3Ops}},
     {{}, {kByteKinds}, {}}},
};
// clang-format on

}  // namespace carom::packing
