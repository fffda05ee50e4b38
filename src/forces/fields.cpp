#include "forces/fields.hpp"

#include "base/room.hpp"

namespace carom {
namespace {

constexpr std::uint64_t kWorkOfForce = 4;  // On one body, at both ends of an interval.

void apply_drag(const Drag& drag, State& state, double duration) {
  const auto note_velocities = [&](double sign) {
    if (!drag.is_present()) return;
    state.free_bodies.add_each(state.bodies, BodyForceType::kDrag, [&](std::uint32_t row) {
      return state.bodies.motion[row].velocity * sign;
    });
  };
  note_velocities(-1);
  drag.apply(state, duration);
  note_velocities(1);
}

/// One that is limited to a region acts in substeps instead: see LorentzForce.
void add_electric_fields(State& state, double duration, std::span<Vec2> accelerations) {
  for (std::size_t row = 0; row < accelerations.size(); ++row) {
    const Matter& matter = state.bodies.matter[row];
    if (!matter.is_free()) continue;
    const Vec2 force = state.electric_force_on(row);
    accelerations[row] += force / matter.mass;
    if (state.free_bodies.any())
      state.free_bodies.add(row, BodyForceType::kElectric, force * duration);
  }
}

}  // namespace

void ForceFields::begin(State& state, double time, double duration, Workers& workers,
                        Budget& budget) {
  const Forces& forces = state.forces;
  duration_ = duration;
  media_.begin(state, time);
  stiffness_.find(state, media_, duration);
  drag_.gather(state);
  apply_drag(drag_, state, duration / 2);
  refill(accelerations_, forces.has_fields() ? state.bodies.rows() : 0, {});
  if (forces.has_flows()) flows_.begin(state, duration, workers, accelerations_);
  if (!forces.electrics.entries().empty()) add_electric_fields(state, duration, accelerations_);
  attraction_.begin(state, time, duration, workers, accelerations_);
  budget.plan(kWorkOfForce * forces.all.entries().size() * state.bodies.rows() +
              attraction_.work());
}

Vec2 ForceFields::working_on(const State& state, std::size_t row) const {
  return (state.forces.has_flows() ? flows_.pull_on(row) : Vec2{}) +
         (state.forces.has_attraction() ? attraction_.regional_pull_on(row) : Vec2{});
}

void ForceFields::finish(State& state, Workers& workers) {
  if (state.forces.has_flows()) flows_.finish(state, workers);
  attraction_.finish(state, duration_, workers);
  apply_drag(drag_, state, duration_ / 2);
}

}  // namespace carom
