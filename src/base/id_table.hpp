#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace carom {

/// All that an IdTable knows besides its live ids.
struct SpareIds {
  std::uint32_t slots = 0;
  std::vector<std::uint64_t> spare{};  // The last is the next to be given out.
};

/// Gives out generational ids, and maps each live one to a row of some array.
class IdTable {
 public:
  std::uint64_t insert(std::uint32_t row);
  void erase(std::uint64_t id);
  void move(std::uint64_t id, std::uint32_t row) { slots_[slot_of(id)].row = row; }

  [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t id) const {
    if (slot_of(id) >= slots_.size()) return std::nullopt;
    const Slot& slot = slots_[slot_of(id)];
    if (slot.generation != id >> kSlotBits || slot.row >= kVacant) return std::nullopt;
    return slot.row;
  }

  /// A small number that no other live id has.
  static std::uint32_t slot_of(std::uint64_t id) {
    return static_cast<std::uint32_t>(id & ((1U << kSlotBits) - 1));
  }

  [[nodiscard]] SpareIds spare_ids() const;
  /// Makes an empty table into one that had `ids` to spare and so many `live` ones. Each of those
  /// is then to be revived and inserted. Both return false for what no table could have held.
  [[nodiscard]] bool begin_revival(const SpareIds& ids, std::size_t live);
  /// Makes `id` the next to be given out.
  [[nodiscard]] bool revive(std::uint64_t id);

 private:
  // Together they fill the 53 bits that a double holds exactly.
  static constexpr unsigned kSlotBits = 28;
  static constexpr std::uint32_t kGenerations = 1U << 25U;
  static constexpr std::uint32_t kVacant = 1U << 31U;
  static constexpr std::uint32_t kNoSlot = ~kVacant;

  /// Vacant slots form a stack, so that erasing an id needs no memory.
  struct Slot {
    std::uint32_t row = kVacant | kNoSlot;  // Or kVacant, with the vacant slot below it.
    std::uint32_t generation = 1;
  };

  void vacate(std::uint32_t slot);
  [[nodiscard]] std::uint32_t vacant_below(std::uint32_t slot) const {
    return slots_[slot].row & ~kVacant;
  }
  [[nodiscard]] std::uint64_t id_of(std::uint32_t slot) const {
    return std::uint64_t{slots_[slot].generation} << kSlotBits | slot;
  }

  std::vector<Slot> slots_;
  std::uint32_t next_vacant_ = kNoSlot;
};

}  // namespace carom
