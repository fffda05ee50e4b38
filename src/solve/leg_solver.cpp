#include "solve/leg_solver.hpp"

#include <cstdint>

#include "forces/free_flight.hpp"

namespace carom {
namespace {

/// Brings bodies back into a wrapping world, and tallies the pressure that their flight makes.
void wrap_around(const Leg& leg) {
  const Bodies& bodies = leg.state.bodies;
  const auto way_home = [&](const End& end) {
    return end.moves() ? leg.wrapping.way_home(bodies.motion[end.row].position) : Vec2{};
  };
  for (std::uint32_t link = 0; link < leg.rigging.count(); ++link) {
    const auto& [from, to] = leg.rigging[link];
    leg.state.links.link[link].shift += way_home(from) - way_home(to);
  }

  double mass = 0;
  double twice_kinetic = 0;
  Vec2 momentum;
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (bodies.matter[row].fixed) continue;
    const Motion& motion = bodies.motion[row];
    move_by_tiles(leg.state, row, leg.wrapping.way_home(motion.position));
    if (bodies.matter[row].driven) continue;
    mass += bodies.matter[row].mass;
    momentum += motion.velocity * bodies.matter[row].mass;
    twice_kinetic += length_squared(motion.velocity) * bodies.matter[row].mass;
  }
  if (mass == 0) return;
  leg.state.tally.virial += (twice_kinetic - dot(momentum, momentum / mass)) / 2 * leg.duration;
}

}  // namespace

void LegSolver::advance(State& state, Workers& workers, Budget& budget, const Drag& drag,
                        double start_time, double duration) {
  advance({state, movers_, rigging_, neighbours_, link_neighbours_, workers, budget, drag,
           fields_.attraction(), Wrapping(state.settings), start_time, duration});
}

void LegSolver::advance(const Leg& leg) {
  const Drag& drag = leg.drag;
  State& state = leg.state;
  drag.apply(state, leg.duration / 2);
  fields_.begin(state, leg.start_time, leg.duration, leg.workers);
  movers_.fall_alike =
      find_free_accelerations(state, drag, fields_.accelerations(), accelerations_);
  neighbours_.find(state, accelerations_, leg.duration, leg.workers);
  movers_.load(state.bodies, neighbours_.movers_by_row(), neighbours_.mover_count(), accelerations_,
               leg.duration, leg.workers);
  rigging_.load(state, neighbours_.movers_by_row());
  link_neighbours_.find({state, movers_, rigging_, neighbours_});

  if (!movers_.any_crowded()) shortlist_.make(leg);
  contacts_.begin(leg, shortlist_);
  if (movers_.any_crowded() || contacts_.changed_paths()) {
    movers_.redraw_all();
    shortlist_.make(leg);
  }
  impacts_.run(leg, shortlist_, contacts_);
  contacts_.finish(leg);

  movers_.store(leg.duration, state.bodies, leg.workers);
  fields_.finish(state, leg.workers);
  drag.apply(state, leg.duration / 2);
  if (leg.wrapping.is_on()) wrap_around(leg);
}

}  // namespace carom
