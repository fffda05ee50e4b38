#include "dynamics/interval_solver.hpp"

#include <cstdint>
#include <span>
#include <utility>

#include "dynamics/cached_island.hpp"
#include "dynamics/wrap_around.hpp"
#include "forces/free_flight.hpp"
#include "joints/linkage_substeps.hpp"

namespace carom {
namespace {

// The work of an interval for each body and pair, however little happens.
constexpr std::uint64_t kWorkOfBody = 8;
constexpr std::uint64_t kWorkOfPair = 2;

}  // namespace

void IntervalSolver::advance(State& state, Workers& workers, Budget& budget, double start_time,
                             double duration) {
  arena_.reset();
  const Interval interval{
      state,  movers_, graph_,         neighbours_, link_neighbours_,         one_way_,   workers,
      arena_, budget,  fields_.drag(), fields_,     Wrapping(state.settings), start_time, duration};
  const Checkpoint checkpoint(state);

  accumulate_forces(interval);
  find_pairs(interval);
  ask_for_substeps(interval);
  one_way_.set_aside(interval, candidates_);
  contacts_.update(interval, candidates_);
  overlaps_.part(interval, contacts_);
  one_way_.bring_back(interval, candidates_);
  islands_.build(interval, contacts_);
  batches_.begin(interval, islands_, contacts_, articulations_, substep_forces());
  run_timeline(interval);  // Impacts and substeps, in time order.
  batches_.finish(interval, contacts_);
  store(interval, checkpoint);
}

void IntervalSolver::accumulate_forces(const Interval& interval) {
  State& state = interval.state;
  fields_.begin(state, interval.start_time, interval.duration, interval.workers, interval.budget);
  find_free_accelerations(state, fields_.accelerations(), accelerations_);
}

void IntervalSolver::find_neighbours(const Interval& interval) {
  State& state = interval.state;
  const bool had_cached_island = std::exchange(has_cached_island_, false);
  if (cached_island_lasts(interval, accelerations_)) {
    --state.cached_island.intervals_left;
    if (!had_cached_island) {
      neighbours_.find_settled(state, interval.workers);
      batches_.forget_settled();
    }
    has_cached_island_ =
        neighbours_.find_loose(state, accelerations_, interval.duration, interval.budget);
  }
  if (has_cached_island_) return;
  state.cached_island.end();
  neighbours_.find(state, accelerations_, interval.duration, interval.workers, interval.budget);
}

void IntervalSolver::find_pairs(const Interval& interval) {
  State& state = interval.state;
  find_neighbours(interval);
  neighbours_.trace(state.bodies, ranges_);
  interval.budget.plan(kWorkOfBody * (state.bodies.rows() + state.connection_rows()) +
                       kWorkOfPair * neighbours_.body_pairs().size());
  movers_.load(state.bodies, neighbours_.movers_by_row(), neighbours_.mover_count(), accelerations_,
               interval.workers);
  graph_.load(state, neighbours_.movers_by_row());
  overlaps_.filter_surfaces(interval);
  link_neighbours_.find({state, movers_, graph_, neighbours_, interval.budget}, arena_);
  articulations_.find(interval, springs_.find_implicit(interval));
  overlaps_.filter_nets(interval, articulations_);
  if (!movers_.any_crowded()) candidates_.make(interval);
}

void IntervalSolver::ask_for_substeps(const Interval& interval) {
  islands_.restart(arena_);
  for (SubstepForce* const force : substep_forces()) force->enrol(interval, islands_);
  overlaps_.enrol(interval, islands_);
  enrol_linkages(interval, articulations_, islands_);
  if (!movers_.any_crowded()) candidates_.cull_shapes(interval);
}

void IntervalSolver::run_timeline(const Interval& interval) {
  if (!overlaps_.any(contacts_) && !batches_.any_recover()) interval.state.parting_spawns = false;
  if (movers_.any_crowded() || batches_.changed_paths()) {
    candidates_.make(interval);
    candidates_.cull_shapes(interval);
  }
  impacts_.run(interval, candidates_, batches_);
}

void IntervalSolver::store(const Interval& interval, const Checkpoint& checkpoint) {
  State& state = interval.state;
  one_way_.remember(interval);
  movers_.store(interval.duration, state.bodies, interval.workers);
  stop_runaways(state, checkpoint, interval.workers, interval.budget);
  if (!state.forces.all.entries().empty() || fields_.drag().any_own()) {
    fields_.finish(state, interval.workers);
    stop_runaways(state, checkpoint, interval.workers, interval.budget);
  }
  if (!has_cached_island_) look_for_island_to_cache(interval, islands_, batches_);
  if (!interval.wrapping.is_on()) return;
  bring_home(state, interval.budget);
  tally_flight(state, interval.duration);
}

}  // namespace carom
