#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/calendar_queue.hpp"
#include "gas/gas_task.hpp"
#include "gas/particles.hpp"
#include "gas/proxy_grid.hpp"
#include "gas/rebound.hpp"
#include "gas/scenery_query.hpp"

namespace carom {

/// Steps free discs that each keep one acceleration, and that only ever meet two at a time.
///
/// It follows the laws of an IntervalSolver, with none of its machinery. At anything that would
/// need that, it gives up: an overlap, a touch that may last, two impacts at once on one disc, a
/// collapse, or more work than a gas takes.
///
/// From one impact to its next predictions is a long chain of arithmetic and cache misses. So it
/// takes a *round* of events at a time, and works out their rebounds and queries side by side, as
/// if none changed another. Then it lets them happen in order, for as long as that proves true.
class GasSolver {
 public:
  /// The bodies to step: the task's own, and then those of its halo. solve() uses them up.
  std::vector<std::uint32_t>& rows() { return particles_.rows; }

  /// Returns false if it gave up, in which case it has written no ends of moving bodies.
  [[nodiscard]] bool solve(GasTask& task);
  void forget_forces() { particles_.forget_bends(); }

 private:
  static constexpr std::size_t kLongestRound = 24;
  // In a corner of a wrapping world, each of an event's two discs has four copies.
  static_assert(8 * kLongestRound <= ProxyGrid::kMostQueries);
  static_assert(2 * kLongestRound <= SceneryQuery::kMostSearches);

  void predict_all();
  void predict_across_edges();
  void predict_pair(const ProxyGrid::Candidate& candidate);
  void predict_bent_pair(const ProxyGrid::Candidate& candidate);
  void judge_first_touch(bool overlap, double closing, double acceleration, double reach);
  void predict_first_surfaces();
  void predict_surface(std::uint32_t particle, const SceneryQuery::Find& find);
  void schedule(const GasEvent& event);
  void schedule_pair(const ProxyGrid::Candidate& pair, double time);

  [[nodiscard]] bool is_void(const GasEvent& event);
  std::span<Rebound> pop_round();
  void plan_round(std::span<Rebound> round);
  void plan_across_edges(const Particle& particle, double now);
  void plan_copy(Particle particle, Duo shift, double now);
  void commit_round(std::span<const Rebound> round);
  [[nodiscard]] std::array<Exchange::Movement, 2> movements(const GasEvent& event,
                                                            double correction) const;
  double begin_exchange(const GasEvent& event);
  void commit(const Rebound& rebound);
  void report(const Rebound& rebound, Duo point);
  [[nodiscard]] double speed_correction(const GasEvent& event) const;
  [[nodiscard]] bool may_go_on() const;
  [[nodiscard]] bool fits_tile() const;

  GasTask* task_ = nullptr;
  double start_time_ = 0;
  double duration_ = 0;
  Vec2 gravity_;
  bool is_pressed_and_resisted_ = false;  // Even elastic impacts may then pile up.

  bool is_plain_ = true;  // So far.
  double now_ = 0;
  GasEvent last_;            // That happened.
  double end_of_round_ = 0;  // An event that is predicted for before it cuts the round short.
  std::uint32_t impacts_ = 0;
  std::uint32_t impacts_before_now_ = 0;  // Without those that were simultaneous with the last.

  Particles particles_;
  ProxyGrid proxy_grid_;
  SceneryQuery scenery_query_;
  CalendarQueue<GasEvent> queue_;
  std::size_t events_in_round_ = 0;
  std::array<Rebound, kLongestRound> round_;
  // What plan_round() found out.
  std::array<std::uint32_t, kLongestRound> ends_of_queries_{};
  std::span<const SceneryQuery::Find>
      finds_;  // A search counts the discs of the round, two for each event.
};

}  // namespace carom
