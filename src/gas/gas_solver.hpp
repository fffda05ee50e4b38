#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/calendar_queue.hpp"
#include "gas/flock.hpp"
#include "gas/gas_task.hpp"
#include "gas/proxy_grid.hpp"
#include "gas/rebound.hpp"
#include "gas/scenery_query.hpp"

namespace carom {

/// Steps free discs that all fall alike, and that only ever meet two at a time.
///
/// It follows the laws of an IntervalSolver, with none of its machinery. At anything that would
/// need that, it gives up: an overlap, a touch that may last, two impacts at once on one disc, a
/// collapse, or more work than a gas takes.
///
/// From one impact to its next predictions is a long chain of arithmetic and cache misses. So it
/// takes a *round* of dates at a time, and works out their rebounds and searches side by side, as
/// if none changed another. Then it lets them happen in order, for as long as that proves true.
class GasSolver {
 public:
  /// The bodies to step: the task's own, and then those of its halo. solve() uses them up.
  std::vector<std::uint32_t>& rows() { return flock_.rows; }

  /// Returns false if it gave up, in which case it has written no ends of moving bodies.
  [[nodiscard]] bool solve(GasTask& task);

 private:
  static constexpr std::size_t kLongestRound = 24;
  // In a corner of a wrapping world, each of a date's two discs has four copies.
  static_assert(8 * kLongestRound <= ProxyGrid::kMostSearches);

  /// What plan_round() found out about a rebound.
  struct Outlook {
    std::uint32_t end_of_searches = 0;
    bool is_near_scenery = false;
  };

  void predict_all();
  void predict_across_edges();
  void predict_pair(const ProxyGrid::Lead& lead);
  void predict_landfall(std::uint32_t flyer);
  void note(const Date& date);

  [[nodiscard]] bool is_void(const Date& date);
  std::span<Rebound> draw_round();
  void plan_round(std::span<Rebound> round);
  void plan_across_edges(const Flyer& flyer, double now);
  void plan_copy(Flyer flyer, Duo shift, double now);
  void play_round(std::span<const Rebound> round);
  void let_happen(const Rebound& rebound);
  void report(const Rebound& rebound, Duo point);
  [[nodiscard]] bool may_go_on() const;
  [[nodiscard]] bool fits_tile() const;

  GasTask* task_ = nullptr;
  double start_time_ = 0;
  double duration_ = 0;
  Vec2 gravity_;

  bool is_plain_ = true;  // So far.
  double now_ = 0;
  Date last_;                // That happened.
  double end_of_round_ = 0;  // A date that is predicted for before it cuts the round short.
  std::uint32_t impacts_ = 0;
  std::uint32_t impacts_before_now_ = 0;  // Without those that were simultaneous with the last.

  Flock flock_;
  ProxyGrid proxy_grid_;
  SceneryQuery scenery_query_;
  CalendarQueue<Date> queue_;
  std::size_t dates_in_round_ = 0;
  std::array<Rebound, kLongestRound> round_;
  std::array<Outlook, kLongestRound> outlooks_{};
};

}  // namespace carom
