// What is known about the next byte of a module, as several hashes. Each has its own statistics.
#pragma once

#include <array>
#include <cstdint>

#include "instructions.hpp"

namespace carom::packing {

constexpr Word kContexts = 8;

/// What a byte is part of.
enum Role : std::uint8_t {
  kOpcode,
  kGottenLocal,
  kSetLocal,
  kTeedLocal,
  kNumber,
  kCallee,
  kAlignment,
  kOffset,
  kOtherOperand,
  kData,
  kRoles,
};

/// Like all of the model, it starts as zeros, which take no room in a module.
class Contexts {
 public:
  std::array<Word, kContexts> hashes;
  Role role;
  Word match_length;

  /// Looks ahead to a byte, which may be `in_code`.
  void prepare(const std::uint8_t* module, bool in_code) {
    role = in_code ? role_in_code() : kData;
    const Word last_opcode = opcodes_ & 0xFFU;
    if (in_code) {
      hashes = {0,
                digests_[0],
                hash(digests_[0], hash(digests_[1], digests_[2])),
                hash(opcodes_, older_opcodes_ & 0xFFFFU),
                hash(role == kOpcode ? last_set_ : latest_[instruction_.opcode], last_opcode),
                hash(hash(maker(0), maker(1)), last_opcode),
                hash(use_of_[last_local_], opcodes_ & 0xFFFFU)};
    } else {
      hashes = {0, bytes_ & 0xFFU, bytes_ & 0xFFFFU, bytes_ << 8U, bytes_, bytes_ >> 24U, word_};
    }
    const Word so_far = role == kOpcode || role == kData ? role : instruction_.digest;
    for (Word index = 0; index < kContexts; ++index) {
      hashes[index] = hash(hash(hashes[index], index), so_far);
    }
    const Word trust = (match_length < 15 ? match_length : 15) * 4 + (misses_ < 3 ? misses_ : 3);
    hashes.back() = hash(hash(module[match_], trust), role);
  }

  /// The byte at `at` has come.
  void take(const std::uint8_t* module, Word at) {
    const Word byte = module[at];
    bytes_ = bytes_ << 8U | byte;
    word_ = byte > '@' ? hash(word_, byte) : 0;
    if (module[match_] != byte) {
      match_length = 0;
      ++misses_;
    } else if (++match_length > 8) {
      misses_ = 0;
    }
    if (match_ != 0) ++match_;

    if (role == kData) {
      seek_match(hash(bytes_, 0), at + 1);
    } else if (instruction_.take(byte)) {
      note_instruction(byte);
      Word recent = 0;
      for (const Word digest : digests_) recent = hash(recent, digest);
      seek_match(recent, at + 1);
      // Failing that, the same opcodes with other operands will do.
      Word& similar = places_[hash(opcodes_, older_opcodes_) % places_.size()];
      if (misses_ > 2 && similar != 0) {
        match_ = similar;
        misses_ = 1;
      }
      similar = at + 1;
    }
  }

 private:
  [[nodiscard]] Role role_in_code() const {
    const Word opcode = instruction_.opcode;
    if (instruction_.length == 0) return kOpcode;
    if (within(opcode, kLocalGet, kLocalTee)) return Role(kGottenLocal + opcode - kLocalGet);
    if (is_load(opcode) || is_store(opcode)) return instruction_.length == 1 ? kAlignment : kOffset;
    if (opcode == kConstant) return kNumber;
    return opcode == kCall ? kCallee : kOtherOperand;
  }

  /// Follows an earlier place with the same `key`, unless the present match is a good one.
  void seek_match(Word key, Word next) {
    Word& place = places_[key % places_.size()];
    if (match_length < 8 && place != 0 && place != match_) {
      match_ = place;
      match_length = 1;
      misses_ = 0;
    }
    place = next;
  }

  void note_instruction(Word last_byte) {
    const Word opcode = instruction_.opcode;
    const Word digest = instruction_.digest;
    if (const Word before = opcodes_ & 0xFFU; before == kLocalGet || before == kLocalTee) {
      use_of_[last_local_] = digest;
    }
    digests_ = {digest, digests_[0], digests_[1], digests_[2], digests_[3]};
    older_opcodes_ = older_opcodes_ << 8U | opcodes_ >> 24U;
    opcodes_ = opcodes_ << 8U | opcode;
    latest_[opcode] = digest;

    if (within(opcode, kLocalGet, kLocalTee)) last_local_ = last_byte;
    if (within(opcode, kLocalSet, kLocalTee)) {
      last_set_ = last_byte;
      maker_of_[last_byte] = maker(0);
      use_of_[last_byte] = 0;
    }
    follow_stack(opcode);
  }

  /// Keeps the opcode that made each value on the stack, which tells its type and more.
  void follow_stack(Word opcode) {
    const bool binary = within(opcode, 0x46, 0x66) || within(opcode, 0x6A, 0x78) ||
                        within(opcode, 0x7C, 0x8A) || within(opcode, 0x92, 0x98) ||
                        within(opcode, 0xA0, 0xA6);
    if (opcode == kLocalGet) {
      makers_ = makers_ << 8U | maker_of_[last_local_];
    } else if (within(opcode, kConstant, 0x44) || opcode == 0x23) {  // Or global.get.
      makers_ = makers_ << 8U | opcode;
    } else if (opcode == kLocalSet || opcode == 0x24) {  // Or global.set.
      makers_ >>= 8U;
    } else if (is_store(opcode) || opcode == 0x1B) {  // Or select.
      makers_ >>= 16U;
    } else if (opcode < kLocalGet) {
      makers_ = opcode;
    } else if (opcode != kLocalTee) {
      makers_ = makers_ >> (binary ? 16U : 8U) << 8U | opcode;
    }
  }

  [[nodiscard]] Word maker(Word depth) const { return makers_ >> (8 * depth) & 0xFFU; }

  Instruction instruction_;
  // The latest comes first, or in the lowest byte.
  std::array<Word, 5> digests_;
  Word bytes_, word_, opcodes_, older_opcodes_;
  std::uint64_t makers_;

  std::array<Word, 256> latest_;  ///< By opcode.
  Word last_local_, last_set_;
  std::array<Word, 256> maker_of_, use_of_;  ///< By local.

  Word match_;  ///< An earlier place that looked like this one, or 0.
  Word misses_;
  std::array<Word, 1U << 19U> places_;
};

}  // namespace carom::packing
