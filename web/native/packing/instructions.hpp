// As much of WebAssembly as it takes to follow the engine's code.
#pragma once

#include "words.hpp"

namespace carom::packing {

constexpr Word kFunctionSection = 3;
constexpr Word kCodeSection = 10;
constexpr Word kFunctionType = 0x60;
constexpr Word kNoResult = 0x40;
constexpr Word kDataAddress = 1024;  ///< The linker's GLOBAL_BASE.

/// An opcode. One with a prefix is that times 256, plus the number which follows it.
enum Op : std::uint16_t {
  kBlock = 0x02,
  kLoop = 0x03,
  kIf = 0x04,
  kElse = 0x05,
  kTry = 0x06,
  kCatch = 0x07,
  kThrow = 0x08,
  kRethrow = 0x09,
  kEnd = 0x0B,
  kBranch = 0x0C,
  kBranchIf = 0x0D,
  kBranchTable = 0x0E,
  kCall = 0x10,
  kCallIndirect = 0x11,
  kDelegate = 0x18,
  kCatchAll = 0x19,
  kDrop = 0x1A,
  kSelect = 0x1B,
  kGet = 0x20,
  kSet = 0x21,
  kTee = 0x22,
  kGetGlobal = 0x23,
  kSetGlobal = 0x24,
  kSetNew = 0x25,  ///< These two are ours, for the first mention of a local.
  kTeeNew = 0x26,
  kLoadInt32 = 0x28,
  kStoreInt32 = 0x36,
  kLastStore = 0x3E,
  kMemorySize = 0x3F,
  kMemoryGrow = 0x40,
  kInt32 = 0x41,
  kInt64 = 0x42,
  kFloat32 = 0x43,
  kFloat64 = 0x44,
  kAddInt32 = 0x6A,
  kLastArithmetic = 0xC4,
  kFirstPrefix = 0xFC,
  kCopy = 0xFC0A,
  kFill = 0xFC0B,
  kLoadVector = 0xFD00,
  kStoreVector = 0xFD0B,
  kVector = 0xFD0C,
  kShuffle = 0xFD0D,
  kFirstLaneAccess = 0xFD15,
  kLastLaneAccess = 0xFD22,
  kSelectBits = 0xFD52,
  kFirstLaneLoad = 0xFD54,
  kFirstLaneStore = 0xFD58,
  kLastLaneStore = 0xFD5B,
  kLastPaddedLoad = 0xFD5D,
};

constexpr bool opens_block(Word op) { return within(op, kBlock, kIf) || op == kTry; }
constexpr bool closes_block(Word op) { return op == kEnd || op == kDelegate; }
constexpr bool divides_block(Word op) { return op == kElse || op == kCatch || op == kCatchAll; }

// The operands that follow an opcode. It takes at most one of the first five kinds.

constexpr bool takes_local(Word op) {
  return within(op, kGet, kTee) || within(op, kSetNew, kTeeNew);
}
constexpr bool takes_signature(Word op) { return within(op, kCall, kCallIndirect); }
constexpr bool takes_label(Word op) {
  return op == kRethrow || within(op, kBranch, kBranchTable) || op == kDelegate;
}
constexpr bool takes_offset(Word op) {
  return within(op, kLoadInt32, kLastStore) || within(op, kLoadVector, kStoreVector) ||
         within(op, kFirstLaneLoad, kLastPaddedLoad);
}
/// A number in LEB128 that is copied byte by byte.
constexpr bool takes_plain_number(Word op) {
  return (within(op, kBlock, kThrow) && op != kElse) || within(op, kGetGlobal, kSetGlobal) ||
         op == kInt64;
}
/// How many bytes come after all else.
constexpr Word plain_bytes(Word op) {
  if (within(op, kFloat32, kFloat64)) return op == kFloat32 ? 4 : 8;
  if (within(op, kVector, kShuffle)) return 16;
  if (op == kCopy) return 2;
  return op == kCallIndirect || op == kFill || within(op, kMemorySize, kMemoryGrow) ||
         within(op, kFirstLaneAccess, kLastLaneAccess) ||
         within(op, kFirstLaneLoad, kLastLaneStore);
}

// The rest only guides guesses, so it need not be right for rare instructions.

constexpr bool is_store(Word op) {
  return within(op, kStoreInt32, kLastStore) || op == kStoreVector ||
         within(op, kFirstLaneStore, kLastLaneStore);
}

/// Comparisons and arithmetic of two scalars or two vectors.
constexpr bool is_binary(Word op) {
  if (op < kLoadVector) {
    return within(op, 0x46, 0x66) || within(op, 0x6A, 0x8A) || within(op, 0x92, 0x98) ||
           within(op, 0xA0, 0xA6);
  }
  return op == kShuffle || within(op, kLastLaneAccess, kLastLaneStore) ||
         within(op, 0xFDAB, 0xFDDF) || within(op, 0xFDE4, 0xFDEB) || within(op, 0xFDF0, 0xFDF7);
}

/// These two leave out the arguments and results of calls and blocks.
constexpr Word values_taken(Word op) {
  if (op == kSelect || op == kSelectBits || within(op, kCopy, kFill)) return 3;
  if (op < kSelect)
    return op == kIf || within(op, kBranchIf, kBranchTable) || op == kCallIndirect || op == kDrop;
  if (op == kGet || op == kGetGlobal || within(op, kInt32, kFloat64) || op == kVector) return 0;
  return is_store(op) || is_binary(op) ? 2 : 1;
}
constexpr bool gives_value(Word op) {
  return op == kCatch || (op >= kSelect && op != kSet && op != kSetNew && op != kSetGlobal &&
                          !is_store(op) && !within(op, kCopy, kFill));
}

}  // namespace carom::packing
