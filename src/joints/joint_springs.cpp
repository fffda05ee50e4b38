#include "joints/joint_springs.hpp"

#include <algorithm>
#include <utility>

#include "joints/joint_load.hpp"
#include "joints/spring_pace.hpp"

namespace carom {
namespace {

/// With each body's mass shared among all that end on it: see Springs::pace_of().
double shared_inverse_mass(const Interval& interval, std::uint32_t tie) {
  const State& state = interval.state;
  double sum = 0;
  for (const End& end : interval.graph[tie]) {
    if (!end.moves()) continue;
    const BodyId body = interval.movers.id[end.mover];
    const auto is_sprung = [&](JointId id) {
      return state.joints.all[state.joints.find(id).value()].has_spring();
    };
    const auto degree =
        std::ssize(state.links.at(body)) + std::ranges::count_if(state.joints.at(body), is_sprung);
    sum += static_cast<double>(degree) * (joint_at(interval, tie).slides()
                                              ? inverse_mass_of(interval.movers, end)
                                              : interval.movers.mover[end.mover].inverse_inertia);
  }
  return sum;
}

}  // namespace

void JointSprings::enrol(const Interval& interval, Islands& islands) {
  ties_.restart(interval.arena);
  for (const std::uint32_t tie : interval.graph.joints()) {
    const Joint& joint = joint_at(interval, tie);
    JointLoad& load = joint_load_at(interval, tie);
    const bool was_implicit = std::exchange(load.is_implicit, false);
    const std::uint32_t mover = any_mover(interval.graph[tie]);
    if (!joint.has_spring() || locks(joint, travel_of(joint)) || mover == Movers::kNone) continue;

    const Mover& body = interval.movers.mover[mover];
    const std::size_t size =
        body.articulated ? articulations_->all()[articulations_->place_of(body)].size() : 1;
    const SpringPace pace = pace_for(interval, joint.stiffness, joint.damping,
                                     shared_inverse_mass(interval, tie), static_cast<double>(size));
    islands.tether(interval, interval.graph[tie], std::max(pace.substeps, kLeastDrivenSubsteps));
    if (pace.least_substeps > kAlwaysAffordable) islands.require(mover, pace.least_substeps);

    const double stretch = stretch_of(interval.state, joint);
    load.is_implicit = pace.is_implicit;
    if (!pace.is_implicit) {
      ties_.push_back(tie);
      add_to_paths(interval.movers, interval.graph[tie], axis_of(interval.state, joint),
                   joint.stiffness * stretch);
    } else if (!was_implicit) {
      load.stretch = stretch;
      load.earlier_force = 0;
    }
  }
}

bool JointSprings::load(const Interval& interval, std::uint8_t rung) {
  springs_[rung].restart(interval.arena);
  for (const std::uint32_t tie : ties_) {
    if (interval.movers.mover[any_mover(interval.graph[tie])].batch == rung)
      springs_[rung].push_back({JointShape(interval, tie, Slots{interval.movers}), tie});
  }
  interval.budget.plan(std::uint64_t{6} * springs_[rung].size() * kSubstepLadder[rung]);
  return !springs_[rung].empty();
}

void JointSprings::accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  for (auto& [shape, tie, row, force, damper_force] : springs_[kick.rung]) {
    const Joint& joint = joint_at(interval, tie);
    const JointPose pose = shape.locate(bodies, 0);
    shape.linearize(pose, travel_of(joint), 1, row);
    damper_force = -joint.damping * row.speed(bodies.velocities_after(kick.lag));
    force = damper_force - joint.stiffness * pose[travel_of(joint)];
    bodies.push(row, force, bodies.applied);
  }
}

void JointSprings::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  const Blend mean = bodies.mean_velocities();
  Tally& tally = interval.state.tally;
  for (const auto& [shape, tie, row, force, damper_force] : springs_[kick.rung]) {
    tally.added_energy -= force * kick.duration * bodies.driven_speed(row, mean);
    tally.lost.damping -= damper_force * kick.duration * row.speed(mean);
    add_reaction(interval, joint_load_at(interval, tie),
                 JointShape::reaction_to(row, force * kick.duration));
  }
}

}  // namespace carom
