#include "dynamics/interval_solver.hpp"

#include <cstdint>
#include <utility>

#include "dynamics/cached_island.hpp"
#include "dynamics/rescue.hpp"
#include "dynamics/wrap_around.hpp"
#include "forces/free_flight.hpp"

namespace carom {
namespace {

// The work of an interval for each body and pair, however little happens.
constexpr std::uint64_t kWorkOfBody = 8;
constexpr std::uint64_t kWorkOfPair = 2;

}  // namespace

void IntervalSolver::advance(State& state, Workers& workers, Budget& budget, double start_time,
                             double duration) {
  arena_.reset();
  advance({state, movers_, graph_, neighbours_, link_neighbours_, workers, arena_, budget,
           fields_.drag(), fields_, Wrapping(state.settings), start_time, duration});
}

void IntervalSolver::find_neighbours(const Interval& interval) {
  State& state = interval.state;
  const bool had_cached_island = std::exchange(has_cached_island_, false);
  if (cached_island_lasts(interval, accelerations_)) {
    --state.cached_island.intervals_left;
    if (!had_cached_island) {
      neighbours_.find_settled(state, interval.workers);
      contacts_.forget_settled();
    }
    has_cached_island_ =
        neighbours_.find_loose(state, accelerations_, interval.duration, interval.budget);
  }
  if (has_cached_island_) return;
  state.cached_island.end();
  neighbours_.find(state, accelerations_, interval.duration, interval.workers, interval.budget);
}

void IntervalSolver::advance(const Interval& interval) {
  State& state = interval.state;
  const Checkpoint checkpoint(state);
  fields_.begin(state, interval.start_time, interval.duration, interval.workers, interval.budget);
  find_free_accelerations(state, fields_.accelerations(), accelerations_);
  find_neighbours(interval);
  neighbours_.trace(state.bodies, ranges_);
  interval.budget.plan(kWorkOfBody * (state.bodies.rows() + state.links.rows()) +
                       kWorkOfPair * neighbours_.body_pairs().size());
  movers_.load(state.bodies, neighbours_.movers_by_row(), neighbours_.mover_count(), accelerations_,
               interval.workers);
  graph_.load(state, neighbours_.movers_by_row());
  contacts_.find_snags(interval);
  link_neighbours_.find({state, movers_, graph_, neighbours_, interval.budget}, arena_);
  contacts_.survey_links(interval);

  if (!movers_.any_crowded()) candidates_.make(interval);
  contacts_.begin(interval, candidates_);
  if (movers_.any_crowded() || contacts_.changed_paths()) candidates_.make(interval);
  impacts_.run(interval, candidates_, contacts_);
  contacts_.finish(interval);

  movers_.store(interval.duration, state.bodies, interval.workers);
  stop_runaways(state, checkpoint, interval.workers, interval.budget);
  if (!state.forces.all.entries().empty()) {
    fields_.finish(state, interval.workers);
    stop_runaways(state, checkpoint, interval.workers, interval.budget);
  }
  if (!has_cached_island_) look_for_island_to_cache(interval, contacts_);
  if (!interval.wrapping.is_on()) return;
  bring_home(state, interval.budget);
  tally_flight(state, interval.duration);
}

}  // namespace carom
