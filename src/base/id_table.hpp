#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace carom {

/// Gives out generational ids, and maps each live one to a row of some array.
template <typename IdType>
class IdTable {
 public:
  IdType insert(std::uint32_t row) {
    if (vacant_.empty()) {
      vacant_.push_back(static_cast<std::uint32_t>(slots_.size()));
      slots_.emplace_back();
    }
    const std::uint32_t slot = vacant_.back();
    vacant_.pop_back();
    slots_[slot].row = row;
    return IdType{(std::uint64_t{slots_[slot].generation} << kSlotBits) | slot};
  }

  void erase(IdType id) {
    Slot& slot = slots_[slot_of(id)];
    slot.row = kNoRow;
    // A slot that has used up its generations is retired, so that no id comes back.
    if (++slot.generation < kGenerations) vacant_.push_back(slot_of(id));
  }

  void move(IdType id, std::uint32_t row) { slots_[slot_of(id)].row = row; }

  [[nodiscard]] std::optional<std::uint32_t> find(IdType id) const {
    if (slot_of(id) >= slots_.size()) return std::nullopt;
    const Slot& slot = slots_[slot_of(id)];
    if (slot.generation != id.value >> kSlotBits || slot.row == kNoRow) return std::nullopt;
    return slot.row;
  }

  /// A small number that no other live id has.
  static std::uint32_t slot_of(IdType id) {
    return static_cast<std::uint32_t>(id.value & ((1U << kSlotBits) - 1));
  }

 private:
  // Together they fill the 53 bits that a double holds exactly.
  static constexpr unsigned kSlotBits = 28;
  static constexpr std::uint32_t kGenerations = 1U << 25U;
  static constexpr std::uint32_t kNoRow = ~0U;

  struct Slot {
    std::uint32_t row = kNoRow;
    std::uint32_t generation = 1;
  };

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> vacant_;
};

}  // namespace carom
