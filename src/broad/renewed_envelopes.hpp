#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/room.hpp"
#include "broad/envelope.hpp"

namespace carom {

/// The envelopes that were replaced since the index was built: a spatial hash that takes changes,
/// with a cell size for each size class.
class RenewedEnvelopes {
 public:
  void reset(std::size_t movers, double typical_reach);
  /// In place of any earlier envelope of this mover. Returns the work.
  std::size_t insert(std::uint32_t mover, const Envelope& envelope);
  /// Appends (owner, mover) for each envelope that meets this one. Returns the work.
  std::size_t probe(const Envelope& envelope, std::uint32_t owner, std::vector<Pair>& pairs) const;

  [[nodiscard]] bool contains(std::uint32_t mover) const { return entry_of_[mover] != kNone; }
  template <typename Visit>
  void for_each_mover(const Visit& visit) const {
    for (const Entry& entry : entries_) visit(entry.mover);
  }
  [[nodiscard]] const Extent& extent() const { return extent_; }

 private:
  static constexpr std::uint32_t kNone = ~0U;

  struct Entry {
    Envelope envelope;
    std::uint64_t cell = 0;
    std::uint32_t mover = 0;
    std::uint32_t next = kNone;  // In the same bucket.
  };
  struct Level {
    int size_class = 0;
    double largest_reach = 0;
    double cells_per_length = 0;
    Vec2 origin;
  };

  const Level& level_for(const Envelope& envelope);
  std::size_t unlink(std::uint32_t entry);
  [[nodiscard]] std::size_t bucket_of(std::uint64_t cell) const;

  double typical_reach_ = 1;
  Extent extent_;
  std::vector<Entry> entries_;
  std::vector<Level> levels_ = roomy_list<Level>();
  std::vector<std::uint32_t> entry_of_;  // For each mover.
  std::vector<std::uint32_t> buckets_;   // The first entry in each.
};

}  // namespace carom
