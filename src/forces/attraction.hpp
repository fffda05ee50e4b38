#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/workers.hpp"
#include "dynamics/row.hpp"
#include "forces/centers.hpp"
#include "forces/pair_field.hpp"
#include "forces/pair_search.hpp"
#include "forces/passes.hpp"
#include "state/state.hpp"

namespace carom {

/// Attractors, gravitation and Coulomb's law, by velocity Verlet. Every pull is part of a body's
/// acceleration for the interval, so contacts know what presses them. The change in a slow pull is
/// made up by one kick at the end of the interval, and the change in a pass substep by substep: see
/// forces/pulls.hpp.
class Attraction {
 public:
  /// Adds to `accelerations`, which are by row, and finds the passes.
  void begin(State& state, double time, double duration, Workers& workers,
             std::span<Vec2> accelerations);
  /// Once the bodies have moved: gives the kick, and books the work of pulls that have no potential
  /// or whose source is driven.
  void finish(State& state, double duration, Workers& workers);

  /// As the interval began.
  [[nodiscard]] std::span<const Center> centers() const { return before_.centers; }
  [[nodiscard]] std::span<const CenterPass> center_passes() const { return center_passes_; }
  [[nodiscard]] std::span<const PairPass> pair_passes() const { return pair_passes_; }
  [[nodiscard]] Vec2 regional_pull_on(std::size_t row) const { return before_.regional[row]; }
  /// Whether a pair that needed substeps had to go without.
  [[nodiscard]] bool left_out_a_pass() const { return left_out_a_pass_; }
  /// Of finding the pulls and the passes, in the units of a Budget.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  /// The pulls at one end of an interval.
  struct Snapshot {
    std::vector<Center> centers;
    std::vector<Vec2> forces;  // For each centre: the sum of those that it exerts.
    // The rest are by row.
    std::vector<Vec2> positions;
    std::vector<Vec2> accelerations;
    std::vector<Vec2> regional;  // The part of the acceleration that is limited to regions.

    void add(const State& state, std::uint32_t center, std::uint32_t row, Vec2 pull);
  };

  void take(const State& state, double duration, Workers& workers, Snapshot& snapshot);
  void find_center_passes(const State& state, double duration);
  void choose_orbits(std::size_t rows);
  void reflect_kicks(State& state, double duration);
  /// The moment of a push of 1 along `normal`, at an impact. On a disc it has none.
  [[nodiscard]] double moment_at(const State& state, std::uint32_t row, const Impact& impact,
                                 Vec2 normal, double duration) const;
  void take_out_passes(const State& state, double duration, Snapshot& snapshot) const;
  void note_pulls(State& state, double duration, const Snapshot& snapshot) const;

  double start_time_ = 0;
  std::size_t earlier_impacts_ = 0;  // In the step, before this interval.
  std::vector<Twist> reflections_;   // By row: what impacts add to the kick.
  std::vector<double> top_paces_;    // By row: that of its closest pass.
  std::vector<PairField> pair_fields_;
  Snapshot before_;
  Snapshot after_;
  PairSearch search_;
  std::vector<CenterPass> center_passes_;
  std::vector<PairPass> pair_passes_;
  bool left_out_a_pass_ = false;
  std::uint64_t work_ = 0;
};

}  // namespace carom
