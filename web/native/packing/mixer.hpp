// Predicts one bit. Each context offers two opinions, which a sum of learnt weights combines. A
// page waits for this, so the contexts are handled side by side in vectors.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "recipes.hpp"

namespace carom::packing {

/// One for each guess.
using Four __attribute__((ext_vector_type(4))) = int;

/// Like all of the model, it starts as zeros, which take no room in a module.
class Mixer {
 public:
  void start() {
    // Only arithmetic, so that every machine has the same table.
    double odds = 1 / 162754.79;  // e^-12
    for (float& chance : squash_) {
      chance = static_cast<float>(odds / (1 + odds));
      odds *= 1.0058765747;  // e^(24 / kSteps)
    }
  }

  /// Looks ahead to a field.
  void consider(Role role, const Hints& hints) {
    role_ = role;
    const Recipe& recipe = kRecipes[role];
    const auto mix = [&](const Mixture& mixture, Word salt) {
      for (const Clue clue : mixture.clues) salt = (salt + hints.clues[clue]) * 0x2F0B4C47U;
      return salt;
    };
    Words hashes;
#pragma unroll
    for (Word lane = 0; lane < kContexts; ++lane) {
      hashes[lane] = mix(recipe.contexts[lane], (role * kContexts + lane) << 24U);
    }
    hashes = (hashes ^ hashes >> 15) * 0x9E3779B1U;
    first_slots_ = std::bit_cast<Ints>(hashes >> (32 - kSlotBits));
    checks_ = std::bit_cast<Ints>((hashes ^ hashes >> 8) & 0xFF) | 1;
    for (Word index = 0; index < choices_.size(); ++index) {
      choices_[index] = mix(recipe.choosers[index], (role * kContexts + index + 1) << 16U) >> 16U;
    }
  }

  /// The chance of a 1 at a `node` of the field's spelling, in 65,536ths. Each guess says -1 for a
  /// 0, -2 for a 1, or 0 if it has failed. While it stands, its context learns how often it is
  /// right.
  Word predict(Word node, Four guessed) {
    Ints nodes = static_cast<int>(node);
    nodes.lo = (nodes.lo & (guessed == 0)) | guessed;
    slot_places_ = (first_slots_ + nodes) & (kSlots - 1);
    slots_in_use_ = gather(slots_.data(), slot_places_);
    const Ints found = (slots_in_use_ & 0xFF) == checks_;
    slots_in_use_ = (slots_in_use_ & found) | ((checks_ | 0x100) & ~found);

    const Ints lanes{0, 1, 2, 3, 4, 5, 6, 7};
    record_places_ = (lanes + role_ * int{kContexts}) * 256 + history();
    records_in_use_ = gather(records_.data(), record_places_);
    opinions_ = {stretch(lean(records_in_use_)), stretch(lean(slots_in_use_ & ~0xFFFF))};

    const std::array<Word, kChoosers> occasions{
        node * 7, static_cast<Word>(sum(found.lo + found.hi)),
        static_cast<Word>(sum(guessed * Four{1, 3, 9, 27}))};
    for (Word index = 0; index < kChoosers; ++index) {
      weights_in_use_[index] = &weights_[(choices_[index] + occasions[index]) % weights_.size()];
    }
    Floats terms{};
    for (Word kind = 0; kind < opinions_.size(); ++kind) {
      Floats weight = kFirstWeight;
      for (const Opinions* weights : weights_in_use_) weight += (*weights)[kind];
      terms += opinions_[kind] * weight;
    }
    const auto step = static_cast<int>(sum(terms.lo + terms.hi) * (kSteps / 24.0F) + kSteps / 2.0F);
    chance_ = squash_[std::clamp(step, 0, kSteps - 1)];
    return static_cast<Word>(static_cast<int>(chance_ * 65534 + 1));
  }

  void learn(bool bit) {
    const float truth = bit ? 1 : 0;
    const float rate = kRate + kEarlyRate / (++bits_seen_[role_] + kEarlyBits);
    if (const float error = truth - chance_; error * error > kSlightError * kSlightError) {
      for (Opinions* weights : weights_in_use_) {
        for (Word kind = 0; kind < opinions_.size(); ++kind) {
          (*weights)[kind] += opinions_[kind] * (error * rate);
        }
      }
    }

    const Ints count = records_in_use_ & 0xFF;
    const Ints record = move_toward(truth, records_in_use_, to_floats(count) + 1.5F);
    scatter((record & ~0xFF) | (count - (count < 0xFF)), records_.data(), record_places_);

    const Ints longer = history() * 2 + int{bit};
    const Ints overflow = longer >> 8;
    const Ints width = (std::bit_cast<Ints>(to_floats(longer)) >> 23) - 126;
    const Ints slot = move_toward(truth, slots_in_use_, to_floats(width + overflow * 24));
    const Ints kept = (longer | overflow << 7) & 0xFF;
    scatter((slot & ~0xFFFF) | kept << 8 | checks_, slots_.data(), slot_places_);
  }

 private:
  using Ints __attribute__((ext_vector_type(kContexts))) = int;
  using Words __attribute__((ext_vector_type(kContexts))) = Word;
  using Floats __attribute__((ext_vector_type(kContexts))) = float;
  using Opinions = std::array<Floats, 2>;

  static constexpr int kSlotBits = 22;
  static constexpr int kSlots = 1 << kSlotBits;
  static constexpr int kSteps = 4096;
  static constexpr float kFirstWeight = 0.1F;
  static constexpr float kRate = 0.002F;
  static constexpr float kEarlyRate = 60;
  static constexpr float kEarlyBits = 7500;
  static constexpr float kSlightError = 0.01F;  ///< Not worth the time to learn from.

  static Ints gather(const int* table, Ints at) {
    Ints values;
    for (Word lane = 0; lane < kContexts; ++lane) values[lane] = table[at[lane]];
    return values;
  }
  static void scatter(Ints values, int* table, Ints at) {
    for (Word lane = 0; lane < kContexts; ++lane) table[at[lane]] = values[lane];
  }
  template <typename Vector>
  static auto sum(Vector four) -> decltype(+four.x) {
    four += four.zwxy;
    return (four + four.yxwz).x;
  }
  static Floats to_floats(Ints values) { return __builtin_convertvector(values, Floats); }

  /// A chance less a half, which the high bits of a slot or a record hold.
  static Floats lean(Ints packed) { return to_floats(packed) * 0x1p-32F; }

  static Ints move_toward(float truth, Ints packed, Floats slowness) {
    // Adding 3 rounds the change to 22 bits, which then lie at the low end of the float. That is
    // quicker than WebAssembly's conversion.
    const Floats change = ((truth - 0.5F) * 0.9995F - lean(packed)) / slowness;
    return std::bit_cast<Ints>(std::bit_cast<Words>(packed) +
                               (std::bit_cast<Words>(change + 3) << 10));
  }

  /// About the logarithm of the odds, since the bits of a float are about its logarithm.
  static Floats stretch(Floats lean) {
    const Ints difference = std::bit_cast<Ints>(0.5F + lean) - std::bit_cast<Ints>(0.5F - lean);
    return to_floats(difference) * (0.6931F * 0x1p-23F);
  }

  [[nodiscard]] Ints history() const { return slots_in_use_ >> 8 & 0xFF; }

  // Of the field.
  Role role_;
  Ints first_slots_, checks_;
  std::array<Word, kChoosers> choices_;

  // Of the last prediction.
  Ints slot_places_, slots_in_use_, record_places_, records_in_use_;
  Opinions opinions_;
  std::array<Opinions*, kChoosers> weights_in_use_;
  float chance_;

  std::array<float, kRoles> bits_seen_;
  std::array<float, kSteps> squash_;  ///< From the logarithm of odds to a chance.
  /// What has followed each history, by role and context: a lean in 24 bits, and a count.
  std::array<int, std::size_t{kRoles} * kContexts * 256> records_;
  std::array<Opinions, 1U << 13U> weights_;
  /// What a context has seen at a node: a lean in 16 bits; a history, which is a 1 and then up to
  /// seven of the last bits; and a byte more of the hash, to tell whose slot it is.
  std::array<int, kSlots> slots_;
};

}  // namespace carom::packing
