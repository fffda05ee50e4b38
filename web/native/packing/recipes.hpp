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
    {{{kTopShape, kNextShape}, {kSequel, kTopMaker}, {}, {kNearby}, {kNextShape},
      {kLast6Ops, kTopMaker}, {kLastShape, kTopOrigin}, {kFormer, kLast3Ops, kSequel, kNextMaker}},
     {{}, {}, {kTopMaker, kNextMaker}}},
    // kOffset
    {{{kShape}, {kOp}, {}, {kOp, kLast6Ops}, {kLocal, kShape}, {kOp, kFormer, kLast3Ops, kSequel},
      {kOp, kOrigin}, {kOp, kNearby}},
     {{}, {kOp, kLastOp}, {kDepth}}},
    // kCallee
    {{{}, {kSoFar, kNextMaker}, {kSoFar, kStatements, kTopMaker}, {kLast3Ops}, {kFormer}, {kSoFar},
      {kStatements}, {kSoFar, kTopShape}},
     {{}, {kLast3Ops}, {}}},
    // kOpcodeOnEmptyStack
    {{{kTrust, kNextMaker}, {kLooseTrust, kInnerBlock}, {kLiveLocals},
      {kLastOp, kInnerBlock, kLiveLocals}, {kLast6Ops, kStatements, kLiveLocals},
      {kStatements, kInnerBlock}, {kLast3Ops}, {kLast4Ops, kLastShape, kInnerBlock}},
     {{}, {kLastOp}, {kStatements}}},
    // kOpcodeOnOneValue
    {{{kNextMaker, kNextShape}, {kStatements, kLooseTrust}, {kTopMaker}, {kLastOp, kSequel, kDepth},
      {kLast6Ops, kTopMaker, kNextMaker, kJustDied},
      {kLastOp, kNextMaker, kInnerBlock, kLiveLocals}, {kLast3Ops, kTopShape},
      {kTopShape, kNextMaker}},
     {{kDepth}, {kLastOp}, {kStatements}}},
    // kOpcodeOnMoreValues
    {{{kNextMaker, kNextShape}, {kStatements, kLooseTrust}, {kTopMaker}, {kLastOp, kSequel, kDepth},
      {kLast6Ops, kTopMaker, kNextMaker, kJustDied},
      {kLastOp, kNextMaker, kInnerBlock, kLiveLocals}, {kLast3Ops, kTopShape},
      {kTopShape, kNextMaker}},
     {{kDepth}, {kLastOp}, {kStatements}}},
    // kPrefixedOpcode
    {{{kLastShape}, {kLast3Ops}, {kOp}, {kNextMaker}, {kOp, kTopMaker},
      {kOp, kTopMaker, kNextMaker}, {kLast6Ops, kNextMaker}, {kSequel, kNextMaker}},
     {{}, {kLast3Ops}, {kTopMaker}}},
    // kIsThisLocal
    {{{kLooseTrust, kLiveLocals, kTwins}, {kLikeness}, {kOp, kLast6Ops, kAge, kUse},
      {kOp, kLiveLocals, kMaker, kScope}, {kFormer, kStatements, kTrust},
      {kLastShape, kShape, kScope}, {kLast4Ops, kMaker, kLastMention, kAge},
      {kFunction, kTopOrigin, kJustDied, kLocal}},
     {{kLiveLocals, kAge, kLikeness}, {kOp, kLastOp, kTopMaker, kLastMention},
      {kOp, kLiveLocals, kLastMention, kScope}}},
    // kIsLastMention
    {{{kFormer, kLast6Ops, kTwins, kLikeness}, {kScope, kLikeness}, {kLocal},
      {kOp, kMaker, kReads, kUse}, {kOp, kOrigin, kScope}, {kOp, kLast6Ops, kInnerBlock, kReads},
      {kLocal}, {kOp, kLast3Ops, kMaker, kReads}},
     {{kOp, kLiveLocals, kLastMention}, {kLastShape, kInnerBlock, kJustDied}, {kOp, kJustDied}}},
    // kLocalType
    {{{}, {kTopMaker}, {kTrust}, {}, {kSoFar, kTopMaker}, {}, {kLast3Ops, kLastShape}, {kFormer}},
     {{kLastShape}, {kOp}, {}}},
    // kSignature
    {{{kLast4Ops}, {kOp, kDepth, kTopMaker}, {}, {}, {kLast6Ops, kDepth}, {kTopShape},
      {kOp, kDepth}, {kDepth, kNextShape}},
     {{kDepth}, {kLastOp}, {kStatements}}},
    // kLabel
    {{{kInnerBlock}, {kOp}, {kStatements, kInnerBlock}, {kOp, kInnerBlock, kUse},
      {kLast3Ops, kInnerBlock}, {kLast3Ops, kNesting}, {kNearby, kLast4Ops}, {kSoFar, kNesting}},
     {{kUse}, {kStatements}, {kOp}}},
    // kPlainByte
    {{{kOp, kPlace, kTrust}, {kOp, kSoFar, kLast3Ops, kSequel}, {kOp}, {kSoFar}, {kOp, kSoFar},
      {kOp, kSoFar, kTopMaker, kNextMaker}, {kLast6Ops}, {kSoFar, kFormer, kLastOp, kSequel}},
     {{kOp}, {kOp}, {kSoFar}}},
    // kOuterByte
    {{{kTrust}, {kColumn}, {kByteKinds}, {kColumn}, {kLastOp}, {kWord}, {kFormer}, {kLast3Ops}},
     {{}, {kByteKinds}, {}}},
};
// clang-format on

}  // namespace carom::packing
