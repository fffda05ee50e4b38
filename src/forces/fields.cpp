#include "forces/fields.hpp"

#include "base/room.hpp"

namespace carom {
namespace {

constexpr std::uint64_t kWorkOfForce = 4;  // On one body, at both ends of an interval.

}  // namespace

void ForceFields::begin(const State& state, double time, double duration, Workers& workers,
                        Budget& budget) {
  const Forces& forces = state.forces;
  time_ = time;
  duration_ = duration;
  refill(accelerations_, forces.has_flows() || forces.has_attraction() ? state.bodies.rows() : 0,
         {});
  if (forces.has_flows()) {
    budget.eased_drag |= !flows_.begin(state, time, duration, workers, accelerations_);
  }
  attraction_.begin(state, duration, workers, accelerations_);
  budget.plan(kWorkOfForce * forces.all.entries().size() * state.bodies.rows() +
              attraction_.work());
}

Vec2 ForceFields::working_on(const State& state, std::size_t row) const {
  return (state.forces.has_flows() ? flows_.pull_on(row) : Vec2{}) +
         (state.forces.has_attraction() ? attraction_.regional_pull_on(row) : Vec2{});
}

void ForceFields::finish(State& state, Workers& workers) {
  if (state.forces.has_flows()) flows_.finish(state, time_ + duration_, duration_, workers);
  attraction_.finish(state, duration_, workers);
}

}  // namespace carom
