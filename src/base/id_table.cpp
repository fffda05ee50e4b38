#include "base/id_table.hpp"

#include <algorithm>
#include <utility>

namespace carom {

std::uint64_t IdTable::insert(std::uint32_t row) {
  if (next_vacant_ == kNoSlot) {
    slots_.emplace_back();
    next_vacant_ = static_cast<std::uint32_t>(slots_.size() - 1);
  }
  const std::uint32_t slot = std::exchange(next_vacant_, vacant_below(next_vacant_));
  slots_[slot].row = row;
  return id_of(slot);
}

void IdTable::erase(std::uint64_t id) {
  Slot& slot = slots_[slot_of(id)];
  slot.row = kVacant;
  // A slot that has used up its generations is retired, so that no id comes back.
  if (++slot.generation < kGenerations) vacate(slot_of(id));
}

void IdTable::vacate(std::uint32_t slot) {
  slots_[slot].row = kVacant | std::exchange(next_vacant_, slot);
}

SpareIds IdTable::spare_ids() const {
  SpareIds ids{.slots = static_cast<std::uint32_t>(slots_.size())};
  for (std::uint32_t slot = next_vacant_; slot != kNoSlot; slot = vacant_below(slot)) {
    ids.spare.push_back(id_of(slot));
  }
  std::reverse(ids.spare.begin(), ids.spare.end());
  return ids;
}

bool IdTable::begin_revival(const SpareIds& ids, std::size_t live) {
  // Retiring this many takes 2e12 removals. The bound keeps a small file from asking for gigabytes.
  constexpr std::size_t kMostRetired = 1U << 16U;
  if (ids.slots > live + ids.spare.size() + kMostRetired) return false;
  slots_ = std::vector<Slot>(ids.slots, {.generation = kGenerations});
  bool is_sound = true;
  for (const std::uint64_t id : ids.spare) is_sound = is_sound && revive(id);
  return is_sound;
}

bool IdTable::revive(std::uint64_t id) {
  const std::uint64_t generation = id >> kSlotBits;
  const bool is_unused =
      slot_of(id) < slots_.size() && slots_[slot_of(id)].generation == kGenerations;
  if (!is_unused || generation == 0 || generation >= kGenerations) return false;
  slots_[slot_of(id)].generation = static_cast<std::uint32_t>(generation);
  vacate(slot_of(id));
  return true;
}

}  // namespace carom
