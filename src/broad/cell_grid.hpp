#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena.hpp"
#include "broad/cell_kernel.hpp"
#include "broad/envelope.hpp"
#include "broad/sweep_kernel.hpp"

namespace carom {

/// Envelopes of similar size, sorted by cell.
///
/// The size of the table of places follows the number of envelopes, and not the area that they
/// cover. So strips that are neighbours in a row are neighbours in memory, while a far-off stray
/// shares some place and costs one distance test.
class CellGrid {
 public:
  /// Trying all pairs among this many is quicker than sorting them, so they get a single cell.
  static constexpr std::size_t kFew = 48;

  /// Sorts `members`, which index `envelopes`. They get consecutive indices from `first_index`.
  CellGrid(std::span<const Envelope> envelopes, std::span<std::uint32_t> members,
           std::uint32_t first_index, Arena& arena);

  /// Finds each pair within the grid whose first member is in [begin, end).
  void pair_up(std::uint32_t begin, std::uint32_t end, Meetings& meetings) const {
    sweep_table(table(), begin, end, meetings);
  }
  /// Finds each member that meets the envelope.
  void probe(const Envelope& envelope, std::uint32_t owner, Meetings& meetings) const;

  [[nodiscard]] std::uint32_t first_index() const { return first_index_; }
  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] double largest_reach() const { return largest_reach_; }
  [[nodiscard]] Extent extent() const {
    const Vec2 reach{largest_reach_, largest_reach_};
    return {centers_.low - reach, centers_.high + reach};
  }

 private:
  void lay_out(std::span<const Envelope> envelopes, std::span<const std::uint32_t> members);
  void sort(std::span<const Envelope> envelopes, std::span<std::uint32_t> members, Arena& arena);
  /// Counts strips across, and rows up.
  [[nodiscard]] Vec2 in_strips(Vec2 point) const;
  [[nodiscard]] std::uint32_t place_of(Vec2 strips) const;
  [[nodiscard]] Circle circle_of(const Envelope& envelope) const;
  [[nodiscard]] CircleTable table() const {
    return {x_.data(),    y_.data(),     reach_.data(),  places_.data(), starts_.data(),
            layout_.size, layout_.width, layout_.strips, first_index_};
  }

  std::uint32_t first_index_ = 0;
  std::uint32_t count_ = 0;
  double largest_reach_ = 0;
  Extent centers_;
  CellLayout layout_;

  // See CircleTable. Circles are measured in cells.
  std::span<std::uint32_t> starts_, places_;
  std::span<float> x_, y_, reach_;
};

}  // namespace carom
