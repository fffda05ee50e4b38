#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "broad/envelope.hpp"
#include "broad/sweep_kernel.hpp"

namespace carom {

/// Gathers sweeps, runs them in batches, and appends the pairs that they find.
class Sweeper {
 public:
  /// A pair's `b` is `first_index` plus the circle's index.
  void begin(CircleColumns circles, std::uint32_t first_index, std::vector<Pair>& pairs);
  void add(const Sweep& sweep) {
    sweeps_[sweep_count_++] = sweep;
    tried_ += sweep.end - sweep.begin;
    if (sweep_count_ == kBatch) flush();
  }
  void flush();

 private:
  // Small enough for the first-level cache.
  static constexpr std::size_t kBatch = 256;

  CircleColumns circles_{};
  std::uint32_t first_index_ = 0;
  std::vector<Pair>* pairs_ = nullptr;
  std::vector<Sweep> sweeps_ = std::vector<Sweep>(kBatch);
  std::size_t sweep_count_ = 0;
  std::size_t tried_ = 0;
  std::vector<std::uint32_t> owners_;
  std::vector<std::uint32_t> found_;
};

/// Envelopes of similar size, sorted by cell.
///
/// Cell (column, row) has place (row × width + column) modulo the table's size, which follows the
/// number of envelopes and not the area that they cover. So cells that are neighbours in a row are
/// neighbours in memory, while a far-off stray shares some place and costs one distance test.
class CellGrid {
 public:
  /// Sorts `members`, which index `envelopes`. They get consecutive indices from `first_index`.
  void build(std::span<const Envelope> envelopes, std::span<std::uint32_t> members,
             std::uint32_t first_index);

  /// Appends each pair within the grid whose first member is in [begin, end).
  void pair_up(std::uint32_t begin, std::uint32_t end, Sweeper& sweeper,
               std::vector<Pair>& pairs) const;
  /// Appends (owner, member) for each member that meets one of the probes, owned in rising order.
  void probe(std::span<const Envelope> probes, std::uint32_t first_owner, Sweeper& sweeper,
             std::vector<Pair>& pairs) const;

  [[nodiscard]] std::uint32_t first_index() const { return first_index_; }
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(places_.size()); }
  [[nodiscard]] double largest_reach() const { return largest_reach_; }
  [[nodiscard]] Extent extent() const {
    const Vec2 reach{largest_reach_, largest_reach_};
    return {centers_.low - reach, centers_.high + reach};
  }

  /// Trying all pairs among this many is quicker than sorting them.
  static constexpr std::size_t kFew = 48;

 private:
  void lay_out(std::span<const Envelope> envelopes, std::span<const std::uint32_t> members);
  void sort(std::span<const Envelope> envelopes, std::span<std::uint32_t> members);
  void probe_one(const Envelope& envelope, std::uint32_t owner, Sweeper& sweeper) const;
  void sweep_cells(Sweep sweep, std::uint64_t first_cell, std::uint32_t cells,
                   Sweeper& sweeper) const;
  [[nodiscard]] Sweep in_cells(const Envelope& envelope) const;
  [[nodiscard]] std::uint64_t cell_of(Vec2 point) const;
  [[nodiscard]] CircleColumns columns() const { return {x_.data(), y_.data(), reach_.data()}; }

  std::uint32_t first_index_ = 0;
  double largest_reach_ = 0;
  Extent centers_;
  Vec2 origin_;
  double cells_per_length_ = 0;
  std::uint32_t width_ = 0;
  std::uint32_t table_size_ = 0;  // A power of two.

  std::vector<std::uint32_t> starts_;  // For each place, its first member.
  std::vector<std::uint32_t> places_;  // For each member, in sorted order.
  std::vector<float> x_, y_, reach_;   // The same, measured in cells.
  std::vector<std::uint32_t> unsorted_members_, unsorted_places_;
};

}  // namespace carom
