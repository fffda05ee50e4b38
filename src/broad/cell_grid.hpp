#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena.hpp"
#include "broad/envelope.hpp"
#include "broad/sweep_kernel.hpp"

namespace carom {

/// Envelopes of similar size, sorted by cell.
///
/// Each cell is cut into upright strips, and each strip has a place in a table: (row × width +
/// strip) modulo its size. That follows the number of envelopes, and not the area that they cover.
/// So strips that are neighbours in a row are neighbours in memory, while a far-off stray shares
/// some place and costs one distance test.
class CellGrid {
 public:
  /// Trying all pairs among this many is quicker than sorting them, so they get a single cell.
  static constexpr std::size_t kFew = 48;

  /// Sorts `members`, which index `envelopes`. They get consecutive indices from `first_index`.
  CellGrid(std::span<const Envelope> envelopes, std::span<std::uint32_t> members,
           std::uint32_t first_index, Arena& arena);

  /// Finds each pair within the grid whose first member is in [begin, end).
  void pair_up(std::uint32_t begin, std::uint32_t end, Meetings& meetings) const {
    sweep_table(table_, begin, end, meetings);
  }
  /// Finds each member that meets the envelope.
  void probe(const Envelope& envelope, std::uint32_t owner, Meetings& meetings) const;

  [[nodiscard]] std::uint32_t first_index() const { return table_.first_index; }
  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] double largest_reach() const { return largest_reach_; }
  [[nodiscard]] Extent extent() const { return centers_.widened_by(largest_reach_); }

 private:
  void lay_out(std::span<const Envelope> envelopes, std::span<const std::uint32_t> members);
  void sort(std::span<const Envelope> envelopes, std::span<std::uint32_t> members, Arena& arena);
  /// Rows count upward, against y. A pile's bodies then come floor first, much as they were poured,
  /// so each thread meets the same ones in the state as among the movers.
  [[nodiscard]] Duo in_cells(Vec2 point) const {
    return (duo(point) - duo(origin_)) * Duo{cells_per_length_, -cells_per_length_};
  }
  /// Counts strips across, and rows up.
  [[nodiscard]] Duo in_strips(Vec2 point) const;
  [[nodiscard]] std::uint32_t place_of(Duo strips) const;
  [[nodiscard]] Circle circle_of(const Envelope& envelope) const;

  std::uint32_t count_ = 0;
  double largest_reach_ = 0;
  Extent centers_;
  Vec2 origin_;
  double cells_per_length_ = 0;
  CircleTable table_;  // Its circles are measured in cells.
};

}  // namespace carom
