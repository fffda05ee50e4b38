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
#include "gas/flyer.hpp"
#include "gas/glance_kernel.hpp"

namespace carom {

/// Tells which discs of a gas may meet, from rough copies of their paths in a grid.
///
/// It keeps no lists of neighbours. A disc stays filed where it started, and a search looks as far
/// as any disc could have come from. So a blow, however hard, only widens later searches.
class ProxyGrid {
 public:
  /// Two flyers that may meet.
  struct Lead {
    std::uint32_t search;  // That found it.
    std::uint32_t a;
    std::uint32_t b;
  };
  static constexpr std::size_t kMostSearches = 192;

  /// Files the flyers, which nearly all start within `area`, and tells them their slots. Returns
  /// false if their sizes and speeds are too uneven.
  [[nodiscard]] bool begin(std::span<Flyer> flyers, const Extent& area, double duration);

  /// Calls `visit(flyer)` for all that may leave a box on their first paths, and for a few more.
  template <typename Visit>
  void for_each_leaving(const DuoBox& box, const Visit& visit) const {
    const auto visit_slots = [&](std::uint32_t first, std::uint32_t end) {
      for (std::uint32_t slot = first; slot < end; ++slot) visit(flyers_by_slot_[slot]);
    };
    const Cell low = ruling_.cell_at(box.low + padded_reach_);
    const Cell high = ruling_.cell_at(box.high - padded_reach_);
    for (std::int32_t line = 0; line < static_cast<std::int32_t>(page_.lines); ++line) {
      const std::uint32_t* const starts = &starts_[std::size_t{page_.columns} * line];
      const bool crosses_box = low.line < line && line < high.line && low.column < high.column;
      if (crosses_box) visit_slots(starts[0], starts[low.column + 1]);
      visit_slots(starts[crosses_box ? high.column : 0], starts[page_.columns - 1]);
    }
    visit_slots(page_.first_outsize, page_.end_of_outsize);
  }

  /// Finds some more of the leads among the paths that the step begins with. Returns false if it
  /// has found them all.
  bool look_ahead();

  /// Plans a search for the new paths of two discs, or of one that is given twice. From `now` on
  /// they stay within `swept`.
  [[gnu::always_inline]] void plan(const Flyer& a, const Flyer& b, const DuoBox& swept,
                                   double now) {
    if (reach_of(a) > reach_ || reach_of(b) > reach_) [[unlikely]] {
      widen_for(a);
      widen_for(b);
    }
    const Cell first = ruling_.cell_at(swept.low - padded_reach_);
    const Cell last = ruling_.cell_at(swept.high + padded_reach_);
    Search& search = searches_[search_count_++];
    search.strokes[0] = ruling_.stroke_of(a);
    search.strokes[1] = ruling_.stroke_of(b);
    if (a.slot == b.slot) search.strokes[1].x = kBlank;
    search.slots = {a.slot, b.slot};
    search.now = static_cast<float>(now * steps_per_second_);
    search.left = first.column;
    search.top = first.line;
    search.right = last.column;
    // Three lines nearly always do, and looking at as many each time spares a mispredicted branch.
    search.bottom =
        std::max(last.line, std::min(first.line + 2, static_cast<std::int32_t>(page_.lines - 1)));
  }
  [[nodiscard]] std::uint32_t planned() const { return search_count_; }
  /// Finds the leads of the planned searches. Each sees the new paths of those before it.
  void look_around();
  /// Takes back a new path that its disc did not get after all.
  void update_proxy(const Flyer& flyer) const { page_.draw(flyer.slot, ruling_.stroke_of(flyer)); }

  /// Those that it found last.
  [[nodiscard]] std::span<const Lead> leads() const { return std::span(leads_).first(lead_count_); }
  /// Whether it has ever had to look too far for a gas, and dropped some.
  [[nodiscard]] bool is_swamped() const { return is_swamped_; }
  /// The most that a disc reaches on any of its paths so far: see reach_of().
  [[nodiscard]] double longest() const { return longest_; }
  /// The glances taken so far.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  /// Whether single precision has held every path, and each stays within the engine's limits.
  [[nodiscard]] bool is_sound() const;

 private:
  struct Cell {
    std::int32_t column;
    std::int32_t line;
  };

  static constexpr float kBlank = std::numeric_limits<float>::quiet_NaN();

  /// The layout of the page. Loops keep a copy, which no store can alias.
  struct Ruling {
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
    [[nodiscard]] Stroke stroke_of(const Flyer& flyer) const {
      using Singles [[gnu::vector_size(8)]] = float;
      const auto start = __builtin_convertvector((flyer.position - origin) * per_length, Singles);
      const auto travel = __builtin_convertvector(flyer.velocity * per_speed, Singles);
      return {start[0], start[1], travel[0], travel[1],
              static_cast<float>(flyer.radius * per_length[0])};
    }
  };

  void rule(std::size_t count, const Extent& area, double line_height);
  [[nodiscard]] std::uint32_t count_by_cell(std::span<Flyer> flyers, double outsize_reach);
  void file(std::span<Flyer> flyers);
  void widen_for(const Flyer& flyer);
  void note_reaches();
  template <typename LeadAt>
  void list_leads(const LeadAt& lead_at);

  /// A disc gets no further in a step than the fastest of its paths would take it.
  [[nodiscard]] double reach_of(const Flyer& flyer) const {
    return flyer.radius + larger_of(magnitudes(flyer.velocity)) * duration_;
  }

  Ruling ruling_{};
  double duration_ = 0;
  double steps_per_second_ = 0;
  double reach_ = 0;  // These three are as in the Page, in the world's units.
  double padded_reach_ = 0;
  double longest_ = 0;
  double farthest_ = 0;  // That any disc started from the world's origin, on either axis.

  Page page_{};
  std::vector<float> strokes_;  // The page's five columns.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> flyers_by_slot_;

  std::span<const Flyer> flyers_;
  std::uint32_t next_line_ = 0;  // For look_ahead().
  std::uint32_t next_slot_ = 0;
  std::uint32_t search_count_ = 0;
  std::size_t lead_count_ = 0;
  bool is_swamped_ = false;
  std::array<Search, kMostSearches> searches_{};
  std::uint64_t work_ = 0;
  Glances glances_;
  std::vector<Lead> leads_;  // The first lead_count_ of them.
};

}  // namespace carom
