// The instructions so far, and the earlier places among them that look most like the present.
#pragma once

#include <array>
#include <bit>

#include "fields.hpp"

namespace carom::packing {

constexpr Word kMatches = 3;

/// An instruction, or an outer byte.
struct Step {
  std::array<Word, 3> fields;  ///< The opcode, the first operand and the last.
  Word local;                  ///< If it has one.
  /// What each match compares: the opcode and operands, with a local's rank; the opcode alone; and
  /// the opcode and operands, with a local's shape.
  std::array<Word, kMatches> digests;
};

class Trail {
 public:
  [[nodiscard]] Word now() const { return now_; }
  [[nodiscard]] Step& present() { return steps_[now_]; }
  /// What a match takes the present for.
  [[nodiscard]] const Step& expected(Word match) const { return steps_[matches_[match].at]; }

  /// Takes the present step as complete.
  void advance(Hints& hints) {
    const Step& step = steps_[now_++];
    for (Word index = 0; index < kMatches; ++index) {
      Match& match = matches_[index];
      follow(match, kWindows[index], step.digests[index], expected(index).digests[index]);
    }
    const Word op = step.digests[1];
    ops_ = ops_ << 8U | static_cast<Byte>(op + (op >> 8U) * 0x60);
    hints[kLastOp] = op;
    hints[kLast3Ops] = ops_ & 0xFFFFFFU;
    hints[kLast4Ops] = hash(static_cast<Word>(ops_), 0);
    hints[kLast6Ops] = hash(hints[kLast4Ops], ops_ >> 32U & 0xFFFFU);
    hints[kLastShape] = step.digests[2];
    hints[kTrust] = matches_[0].trust();
    hints[kLooseTrust] = matches_[1].trust();
  }

 private:
  /// How many steps must agree for each match to start.
  static constexpr std::array<Word, kMatches> kWindows{6, 11, 3};

  struct Match {
    Word at;
    Word length;
    Word hits;  ///< A bit for each step, the latest lowest.
    Word key;   ///< Of the last steps. Older ones are shifted out.
    std::array<Word, 1U << 16U> places;

    [[nodiscard]] Word trust() const {
      return length < 4 ? hits & 15U : 16 + std::bit_width(at_most(length, 32));
    }
  };

  /// A match goes on past a miss, until the last steps turn up elsewhere.
  void follow(Match& match, Word window, Word digest, Word expected_digest) const {
    const bool hit = digest == expected_digest;
    match.hits = match.hits * 2 + hit;
    match.length = hit ? match.length + 1 : 0;
    ++match.at;
    match.key = (match.key << (31 / window + 1)) + hash(digest, 0);
    Word& place = match.places[hash(match.key, 0) >> 16U];
    if (match.length < window && place != 0 && place != match.at) {
      match.at = place;
      match.length = 0;
      match.hits = match.hits * 4 + 1;
    }
    if (match.at == now_) match.at = 0;
    place = now_;
  }

  Word now_;
  std::uint64_t ops_;
  std::array<Match, kMatches> matches_;
  std::array<Step, 1U << 20U> steps_;
};

}  // namespace carom::packing
