#include "solve/leg_solver.hpp"

#include <cstdint>
#include <span>
#include <utility>

#include "forces/free_flight.hpp"
#include "solve/lull.hpp"
#include "solve/rescue.hpp"
#include "solve/wrap_around.hpp"

namespace carom {
namespace {

// The work of a leg for each body and pair, however little happens.
constexpr std::uint64_t kWorkOfBody = 8;
constexpr std::uint64_t kWorkOfPair = 2;

}  // namespace

void LegSolver::advance(State& state, Workers& workers, Budget& budget, const Drag& drag,
                        double start_time, double duration) {
  arena_.reset();
  advance({state, movers_, rigging_, neighbours_, link_neighbours_, workers, arena_, budget, drag,
           fields_, Wrapping(state.settings), start_time, duration});
}

void LegSolver::find_neighbours(const Leg& leg) {
  State& state = leg.state;
  const bool was_in_lull = std::exchange(is_in_lull_, false);
  if (lull_lasts(leg, movers_.fall_alike ? std::span<Vec2>{} : accelerations_)) {
    --state.lull.legs_left;
    if (!was_in_lull) {
      neighbours_.find_settled(state, leg.workers);
      contacts_.forget_settled();
    }
    is_in_lull_ = neighbours_.find_loose(state, accelerations_, leg.duration, leg.budget);
  }
  if (is_in_lull_) return;
  state.lull.end();
  neighbours_.find(state, accelerations_, leg.duration, leg.workers, leg.budget);
}

void LegSolver::advance(const Leg& leg) {
  const Drag& drag = leg.drag;
  State& state = leg.state;
  const Checkpoint checkpoint(state);
  drag.apply(state, leg.duration / 2);
  fields_.begin(state, leg.start_time, leg.duration, leg.workers, leg.budget);
  movers_.fall_alike =
      find_free_accelerations(state, drag, fields_.accelerations(), accelerations_);
  find_neighbours(leg);
  leg.budget.plan(kWorkOfBody * (state.bodies.rows() + state.links.rows()) +
                  kWorkOfPair * neighbours_.body_pairs().size());
  movers_.load(state.bodies, neighbours_.movers_by_row(), neighbours_.mover_count(), accelerations_,
               leg.duration, leg.workers);
  rigging_.load(state, neighbours_.movers_by_row());
  link_neighbours_.find({state, movers_, rigging_, neighbours_, leg.budget}, arena_);
  contacts_.survey_links(leg);

  if (!movers_.any_crowded()) shortlist_.make(leg);
  contacts_.begin(leg, shortlist_);
  if (movers_.any_crowded() || contacts_.changed_paths()) {
    movers_.redraw_all();
    shortlist_.make(leg);
  }
  impacts_.run(leg, shortlist_, contacts_);
  contacts_.finish(leg);

  movers_.store(leg.duration, state.bodies, leg.workers);
  stop_runaways(state, checkpoint, leg.workers, leg.budget);
  if (!fields_.accelerations().empty()) {
    fields_.finish(state, leg.workers);
    stop_runaways(state, checkpoint, leg.workers, leg.budget);
  }
  drag.apply(state, leg.duration / 2);
  if (!is_in_lull_) look_for_lull(leg, contacts_);
  if (!leg.wrapping.is_on()) return;
  bring_home(state, leg.budget);
  tally_flight(state, leg.duration);
}

}  // namespace carom
