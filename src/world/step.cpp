#include "world/step.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "forces/fields.hpp"
#include "forces/free_flight.hpp"
#include "solve/impact_loop.hpp"
#include "solve/lasting_contacts.hpp"
#include "solve/leg.hpp"
#include "solve/shortlist.hpp"
#include "state/warnings.hpp"
#include "world/legs.hpp"

namespace carom {
namespace {

// The events that one step may take. Two discs need 314,159 of them to count six digits of pi.
constexpr std::int64_t kEventsPerStep = 500'000;
constexpr std::int64_t kEventsPerBody = 100;

void remember_poses(Bodies& bodies) {
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    bodies.previous[row] = {bodies.motion[row].position, bodies.motion[row].angle};
  }
}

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

void report(const Budget& budget, double time, State& state) {
  if (budget.ran_out_of_events) {
    warn(state, time,
         "too many impacts in one step: the busiest bodies were held back, and may have lost "
         "energy");
  }
  if (budget.ran_out_of_slices) {
    warn(state, time, "a load was too heavy to carry rigidly: the bodies under it overlap visibly");
  }
  if (budget.softened_springs) {
    warn(state, time, "a spring was too stiff or too damped to follow, and was softened");
  }
  if (budget.deadened_rods) {
    warn(state, time, "a jerk on a chain was too sharp to follow, and lost energy");
  }
  if (budget.strained_rods) {
    warn(state, time,
         "a rod or rope is off its length: no position satisfies it, or its load is too heavy");
  }
  if (budget.garbled_a_pass) {
    warn(state, time, "a pass was too close to follow exactly: add softening, or raise the rate");
  }
}

}  // namespace

class Stepper::Stages {
 public:
  void advance(State& state, Workers& workers);

 private:
  void advance_leg(const Leg& leg);

  std::vector<Vec2> accelerations_;
  Fields fields_;
  Neighbours neighbours_;
  Movers movers_;
  Rigging rigging_;
  LinkNeighbours link_neighbours_;
  Shortlist shortlist_;
  LastingContacts contacts_;
  ImpactLoop impacts_;
};

Stepper::Stepper() : stages_(std::make_unique<Stages>()) {}
Stepper::~Stepper() = default;
void Stepper::advance(State& state, Workers& workers) { stages_->advance(state, workers); }

void Stepper::Stages::advance(State& state, Workers& workers) {
  state.bodies.close_holes();
  state.links.close_holes();
  state.impacts.clear();
  for (LinkLoad& load : state.links.load) load.tension = 0;
  remember_poses(state.bodies);

  const Drag drag(state);
  const int legs = count_legs(state, drag);
  const double start = static_cast<double>(state.steps) / state.settings.rate;
  const double duration = 1 / state.settings.rate / legs;
  Budget budget{kEventsPerStep + kEventsPerBody * static_cast<std::int64_t>(state.bodies.rows())};
  for (int leg = 0; leg < legs; ++leg) {
    advance_leg({state, movers_, rigging_, neighbours_, link_neighbours_, workers, budget, drag,
                 fields_.attraction(), Wrapping(state.settings), start + leg * duration, duration});
  }

  spend_pushes(state);
  report(budget, start, state);
  ++state.steps;
}

void Stepper::Stages::advance_leg(const Leg& leg) {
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
