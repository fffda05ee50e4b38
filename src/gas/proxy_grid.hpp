#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/prefetch.hpp"
#include "collide/extent.hpp"
#include "gas/particle.hpp"
#include "gas/proxy_kernel.hpp"

namespace carom {

/// Tells which discs of a gas may meet, from rough copies of their paths in a grid.
///
/// It keeps no lists of neighbours. A disc stays filed where it started, and a query looks as far
/// as any disc could have come from. So a blow, however hard, only widens later queries.
class ProxyGrid {
 public:
  /// Two particles that may meet.
  struct Candidate {
    std::uint32_t query;  // That found it.
    std::uint32_t a;
    std::uint32_t b;
  };
  static constexpr std::size_t kMostQueries = 192;

  /// Files the particles, which nearly all start within `area`, and tells them their slots. Returns
  /// false if their sizes and speeds are too uneven.
  [[nodiscard]] bool begin(std::span<Particle> particles, const Extent& area, double duration);

  /// Calls `visit(particle)` for all that may leave a box on their first paths, and for a few more.
  template <typename Visit>
  void for_each_leaving(const DuoBox& box, const Visit& visit) const {
    const auto visit_slots = [&](std::uint32_t first, std::uint32_t end) {
      for (std::uint32_t slot = first; slot < end; ++slot) visit(particles_by_slot_[slot]);
    };
    const Cell low = layout_.cell_at(box.low + padded_reach_);
    const Cell high = layout_.cell_at(box.high - padded_reach_);
    for (std::int32_t line = 0; line < static_cast<std::int32_t>(table_.lines); ++line) {
      const std::uint32_t* const starts = &starts_[std::size_t{table_.columns} * line];
      const bool crosses_box = low.line < line && line < high.line && low.column < high.column;
      if (crosses_box) visit_slots(starts[0], starts[low.column + 1]);
      visit_slots(starts[crosses_box ? high.column : 0], starts[table_.columns - 1]);
    }
    visit_slots(table_.first_oversize, table_.end_of_oversize);
  }

  /// Finds some more of the candidates among the paths that the step begins with. Returns false if
  /// it has found them all.
  bool find_first_candidates();

  /// Plans a query for the new paths of two discs, or of one that is given twice. From `now` on
  /// they stay within `swept`.
  [[gnu::always_inline]] void plan(const Particle& a, const Particle& b, const DuoBox& swept,
                                   double now) {
    if (reach_of(a) > reach_ || reach_of(b) > reach_) [[unlikely]] {
      widen_for(a);
      widen_for(b);
    }
    const Cell first = layout_.cell_at(swept.low - padded_reach_);
    const Cell last = layout_.cell_at(swept.high + padded_reach_);
    Query& query = queries_[query_count_++];
    query.proxies[0] = layout_.proxy_of(a);
    query.proxies[1] = layout_.proxy_of(b);
    if (a.slot == b.slot) query.proxies[1].x = kBlank;
    query.slots = {a.slot, b.slot};
    query.now = static_cast<float>(now * steps_per_second_);
    query.left = first.column;
    query.top = first.line;
    query.right = last.column;
    // Three lines nearly always do, and looking at as many each time spares a mispredicted branch.
    query.bottom =
        std::max(last.line, std::min(first.line + 2, static_cast<std::int32_t>(table_.lines - 1)));
  }
  [[nodiscard]] std::uint32_t planned() const { return query_count_; }
  /// Finds the candidates of the planned queries. Each sees the new paths of those before it.
  void run_queries();
  /// Takes back a new path that its disc did not get after all.
  void update_proxy(const Particle& particle) const {
    table_.store(particle.slot, layout_.proxy_of(particle));
  }

  /// Those that it found last.
  [[nodiscard]] std::span<const Candidate> candidates() const {
    return std::span(candidates_).first(candidate_count_);
  }
  /// Whether it has ever had to look too far for a gas, and dropped some.
  [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }
  /// The most that a disc reaches on any of its paths so far: see reach_of().
  [[nodiscard]] double longest() const { return longest_; }
  /// The packet tests made so far.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  /// Whether single precision has held every path, and each stays within the engine's limits.
  [[nodiscard]] bool is_sound() const;

 private:
  struct Cell {
    std::int32_t column;
    std::int32_t line;
  };

  static constexpr float kBlank = std::numeric_limits<float>::quiet_NaN();

  /// The layout of the table. Loops keep a copy, which no store can alias.
  struct Layout {
    Duo origin;
    Duo per_length;  // Lines in a unit.
    Duo per_speed;
    Duo cells_per_length;
    Duo first_cell;
    Duo last_cell;

    [[nodiscard]] Cell cell_at(Duo point) const {
      const Duo place = least(most((point - origin) * cells_per_length, first_cell), last_cell);
      return {static_cast<std::int32_t>(place[0]), static_cast<std::int32_t>(place[1])};
    }
    [[nodiscard]] Proxy proxy_of(const Particle& particle) const {
      using Singles [[gnu::vector_size(8)]] = float;
      const auto start =
          __builtin_convertvector((particle.position - origin) * per_length, Singles);
      const auto travel = __builtin_convertvector(particle.velocity * per_speed, Singles);
      return {start[0], start[1], travel[0], travel[1],
              static_cast<float>(particle.radius * per_length[0])};
    }
  };

  void lay_out(std::size_t count, const Extent& area, double line_height);
  [[nodiscard]] std::uint32_t count_by_cell(std::span<Particle> particles, double oversize_reach);
  void file(std::span<Particle> particles);
  void widen_for(const Particle& particle);
  void note_reaches();
  template <typename CandidateAt>
  void list_candidates(const CandidateAt& candidate_at);

  /// A disc gets no further in a step than the fastest of its paths would take it.
  [[nodiscard]] double reach_of(const Particle& particle) const {
    return particle.radius + larger_of(magnitudes(particle.velocity)) * duration_;
  }

  Layout layout_{};
  double duration_ = 0;
  double steps_per_second_ = 0;
  double reach_ = 0;  // These three are as in the ProxyTable, in the world's units.
  double padded_reach_ = 0;
  double longest_ = 0;
  double farthest_ = 0;  // That any disc started from the world's origin, on either axis.

  ProxyTable table_{};
  std::vector<float> proxies_;  // The table's five columns.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> particles_by_slot_;

  std::span<const Particle> particles_;
  std::uint32_t next_line_ = 0;  // For find_first_candidates().
  std::uint32_t next_slot_ = 0;
  std::uint32_t query_count_ = 0;
  std::size_t candidate_count_ = 0;
  bool has_overflowed_ = false;
  std::array<Query, kMostQueries> queries_{};
  std::uint64_t work_ = 0;
  PacketTests tests_;
  std::vector<Candidate> candidates_;  // The first candidate_count_ of them.
};

}  // namespace carom
