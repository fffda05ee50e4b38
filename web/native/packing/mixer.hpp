// Predicts one bit. Each context offers two guesses, which a sum of learnt weights combines. A page
// waits for this, so the contexts are handled side by side in vectors.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "contexts.hpp"

namespace carom::packing {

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

  /// The chance of a 1 at a `node` of the byte's code, in 65,536ths.
  Word predict(const Contexts& contexts, Word node) {
    const auto hashes = std::bit_cast<Ints>(contexts.hashes);
    const Ints check = (hashes >> 24 | 1) & 0xFF;
    slot_places_ = (hashes & (kSlots - 1)) + static_cast<int>(node);
    slots_in_use_ = gather(slots_.data(), slot_places_);
    const Ints found = (slots_in_use_ & 0xFF) == check;
    slots_in_use_ = (slots_in_use_ & found) | ((check | 0x100) & ~found);

    const Ints lanes{0, 1, 2, 3, 4, 5, 6, 7};
    record_places_ = (lanes + contexts.role * int{kContexts}) * 256 + history();
    records_in_use_ = gather(records_.data(), record_places_);
    guesses_ = {stretch(lean(records_in_use_)), stretch(lean(slots_in_use_ & ~0xFFFF))};

    const Word matching = contexts.match_length > 15 ? 2 : contexts.match_length > 0;
    const Word place = contexts.role == kOpcode ? node : 256 + contexts.role * 3 + matching;
    by_knowledge_ = &weights_[contexts.role * (kContexts + 1) + static_cast<Word>(-sum(found))];
    by_place_ = &weights_[128 + place];
    Floats terms{};
    for (Word kind = 0; kind < guesses_.size(); ++kind) {
      terms += guesses_[kind] * ((*by_knowledge_)[kind] + (*by_place_)[kind] + kFirstWeight);
    }
    const auto step = static_cast<int>(sum(terms) * (kSteps / 24.0F) + kSteps / 2.0F);
    chance_ = squash_[std::clamp(step, 0, kSteps - 1)];
    return static_cast<Word>(static_cast<int>(chance_ * 65534 + 1));
  }

  void learn(int bit) {
    const auto truth = static_cast<float>(bit);
    bits_seen_ += 1;
    const float push = (truth - chance_) * (kRate + kEarlyRate / (bits_seen_ + 25000));
    for (Word kind = 0; kind < guesses_.size(); ++kind) {
      (*by_knowledge_)[kind] += guesses_[kind] * push;
      (*by_place_)[kind] += guesses_[kind] * push;
    }

    const Ints count = records_in_use_ & 0xFF;
    const Ints record = move_toward(truth, records_in_use_, to_floats(count) + 1.5F);
    scatter((record & ~0xFF) | (count - (count < 0xFF)), records_.data(), record_places_);

    const Ints longer = history() * 2 + bit;
    const Ints overflow = longer >> 8;
    const Ints width = (std::bit_cast<Ints>(to_floats(longer)) >> 23) - 126;
    const Ints slot = move_toward(truth, slots_in_use_, to_floats(width + overflow * 7));
    const Ints kept = (longer | overflow << 7) & 0xFF;
    scatter((slot & ~0xFFFF) | kept << 8 | (slots_in_use_ & 0xFF), slots_.data(), slot_places_);
  }

 private:
  using Ints [[clang::ext_vector_type(kContexts)]] = int;
  using Floats [[clang::ext_vector_type(kContexts)]] = float;
  using Inputs = std::array<Floats, 2>;

  static constexpr int kSlots = 1 << 23;
  static constexpr int kSteps = 4096;
  static constexpr float kFirstWeight = 0.12F;
  static constexpr float kRate = 0.0015F;
  static constexpr float kEarlyRate = 150;

  static Ints gather(const int* table, Ints at) {
    Ints values;
    for (Word lane = 0; lane < kContexts; ++lane) values[lane] = table[at[lane]];
    return values;
  }
  static void scatter(Ints values, int* table, Ints at) {
    for (Word lane = 0; lane < kContexts; ++lane) table[at[lane]] = values[lane];
  }
  template <typename Vector>
  static auto sum(Vector values) -> decltype(+values.x) {
    const auto halves = values.lo + values.hi;
    return (halves.x + halves.y) + (halves.z + halves.w);
  }
  static Floats to_floats(Ints values) { return __builtin_convertvector(values, Floats); }

  /// A chance less a half, which the high bits of a slot or a record hold.
  static Floats lean(Ints packed) { return to_floats(packed) * 0x1p-32F; }

  static Ints move_toward(float truth, Ints packed, Floats slowness) {
    const Floats change = ((truth - 0.5F) * 0.9995F - lean(packed)) / slowness;
    return packed + __builtin_convertvector(change * 0x1p31F, Ints) * 2;
  }

  /// About the logarithm of the odds, since the bits of a float are about its logarithm.
  static Floats stretch(Floats lean) {
    const Ints difference = std::bit_cast<Ints>(0.5F + lean) - std::bit_cast<Ints>(0.5F - lean);
    return to_floats(difference) * (0.6931F * 0x1p-23F);
  }

  [[nodiscard]] Ints history() const { return slots_in_use_ >> 8 & 0xFF; }

  std::array<float, kSteps> squash_;  ///< From the logarithm of odds to a chance.
  /// What a context has seen at a node: a lean in 16 bits; a history, which is a 1 and then up to
  /// seven of the last bits; and a byte more of the hash, to tell whose slot it is.
  std::array<int, kSlots + 256> slots_;
  /// What has followed each history, by role and context: a lean in 24 bits, and a count.
  std::array<int, kRoles * kContexts * 256> records_;
  std::array<Inputs, 512> weights_;
  float bits_seen_;

  // Of the last prediction.
  Ints slot_places_, slots_in_use_, record_places_, records_in_use_;
  Inputs guesses_;
  Inputs *by_knowledge_, *by_place_;
  float chance_;
};

}  // namespace carom::packing
