#include "forces/flows.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/room.hpp"
#include "forces/scope.hpp"

namespace carom {

Passage Flows::passage_of(const State& state, std::size_t row, double elapsed) const {
  const Motion& motion = state.bodies.motion[row];
  return {state.bodies.matter[row], sweep_of(state.bodies, row, duration_), motion.velocity,
          motion.spin, elapsed};
}

Flows::Acceleration Flows::acceleration_of(const State& state, std::size_t row,
                                           double elapsed) const {
  const Motion& motion = state.bodies.motion[row];
  Acceleration sum;
  double total_rate = 0;
  media_->for_each_flow(state, passage_of(state, row, elapsed), [&](const Medium& medium) {
    const double rate = medium.rate_at(motion.velocity);
    (medium.drives ? sum.driving : sum.resisting) += (medium.velocity - motion.velocity) * rate;
    sum.driving += medium.lift;
    total_rate += rate;
  });
  const double easing = easing_at(total_rate);
  return {sum.resisting * easing, sum.driving * easing};
}

/// What acts at either end of the interval counts for half of it.
void Flows::note_forces(State& state, double elapsed) const {
  state.free_bodies.for_each_row([&](std::uint32_t row) {
    if (stiffness_->includes(row)) return;
    const Passage passage = passage_of(state, row, elapsed);
    double total_rate = 0;
    media_->for_each_flow(state, passage, [&](const Medium& medium) {
      total_rate += medium.rate_at(passage.velocity);
    });
    media_->for_each_flow(state, passage, [&](const Medium& medium) {
      medium.note(state, row, passage.velocity, easing_at(total_rate) * duration_ / 2);
    });
  });
}

void Flows::find_accelerations(const State& state, double elapsed, Workers& workers,
                               std::vector<Acceleration>& out) const {
  refill(out, state.bodies.rows(), {});
  workers.for_items(out.size(), [&](std::uint32_t row) {
    if (state.bodies.matter[row].is_free() && !stiffness_->includes(row))
      out[row] = acceleration_of(state, row, elapsed);
  });
}

void Flows::begin(State& state, double duration, Workers& workers, std::span<Vec2> accelerations) {
  duration_ = duration;
  find_accelerations(state, 0, workers, before_);
  note_forces(state, 0);
  refit(starts_, before_.size());
  for (std::size_t row = 0; row < before_.size(); ++row) {
    starts_[row] = state.bodies.motion[row].position;
    accelerations[row] += pull_on(row);
  }
}

void Flows::finish(State& state, Workers& workers) {
  find_accelerations(state, duration_, workers, after_);
  note_forces(state, duration_);
  double resisting_work = 0;
  double driving_work = 0;
  for (std::size_t row = 0; row < before_.size(); ++row) {
    Motion& motion = state.bodies.motion[row];
    const Acceleration& before = before_[row];
    const Vec2 resisting_kick = (after_[row].resisting - before.resisting) * (duration_ / 2);
    const Vec2 driving_kick = (after_[row].driving - before.driving) * (duration_ / 2);
    const Vec2 mean_velocity = motion.velocity + (resisting_kick + driving_kick) / 2;
    const Vec2 travel = motion.position - starts_[row];
    const double mass = state.bodies.matter[row].mass;
    const double work = mass * (dot(before.resisting, travel) + dot(resisting_kick, mean_velocity));
    // A reel can take a body back along its way within the interval, and was then spared this much.
    const bool is_spared = work > 0 && state.is_joined(state.bodies.identity[row].id);
    (is_spared ? driving_work : resisting_work) += work;
    driving_work += mass * (dot(before.driving, travel) + dot(driving_kick, mean_velocity));
    motion.velocity += resisting_kick + driving_kick;
  }
  state.tally.lost.drag -= resisting_work;
  state.tally.added_energy += driving_work;
}

}  // namespace carom
