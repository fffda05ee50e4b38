#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/room.hpp"
#include "broad/envelope.hpp"

namespace carom {

/// Envelopes that may be replaced one at a time, which those of an EnvelopeIndex may not. It has a
/// cell size for each size class.
class SpatialHash {
 public:
  /// Empties it, for members that are numbered below `members`.
  void reset(std::size_t members, double typical_reach);
  /// In place of any earlier envelope of this member. Returns the work.
  std::size_t insert(std::uint32_t member, const Envelope& envelope);
  /// Appends (owner, member) for each envelope that meets this one. Returns the work.
  std::size_t probe(const Envelope& envelope, std::uint32_t owner, std::vector<Pair>& pairs) const;

  [[nodiscard]] bool contains(std::uint32_t member) const { return entry_of_[member] != kNone; }
  template <typename Visit>
  void for_each_member(const Visit& visit) const {
    for (const Entry& entry : entries_) visit(entry.member);
  }
  [[nodiscard]] const Extent& extent() const { return extent_; }

 private:
  static constexpr std::uint32_t kNone = ~0U;

  struct Entry {
    Envelope envelope;
    std::uint64_t cell = 0;
    std::uint32_t member = 0;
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
  std::vector<std::uint32_t> entry_of_;  // For each member.
  std::vector<std::uint32_t> buckets_;   // The first entry in each.
};

}  // namespace carom
