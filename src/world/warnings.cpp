#include "world/warnings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "dynamics/thresholds.hpp"
#include "forces/force_formula.hpp"
#include "state/geometry.hpp"
#include "state/warnings.hpp"
#include "world/data.hpp"
#include "world/ledger.hpp"

namespace carom {
namespace {

// As a share of the ledger's largest entry.
constexpr double kMostUnexplained = 0.01;
constexpr double kCreep = 1e-3;  // Radii in a step.

struct Wording {
  bool Shortfalls::* shortfall;
  std::string_view message;
};

constexpr auto kWordings = std::to_array<Wording>({
    {&Shortfalls::ran_out_of_events,
     "too many impacts in one step: the busiest bodies were held back, and may have lost energy"},
    {&Shortfalls::ran_out_of_work, "too much work in one step: all bodies were held back"},
    {&Shortfalls::ran_out_of_substeps,
     "a load was too heavy to carry rigidly: the bodies under it overlap visibly"},
    {&Shortfalls::softened_gas, "a blob was too firm or too damped to follow, and was softened"},
    {&Shortfalls::strained_rods,
     "a rod or rope is off its length: no position satisfies it, or its load is too heavy"},
    {&Shortfalls::strained_joints,
     "a joint is out of place: no position satisfies it, or its load is too heavy"},
    {&Shortfalls::garbled_a_pass,
     "masses came too close for their pull to be followed: add softening, or let them collide"},
    {&Shortfalls::garbled_atoms,
     "atoms were too fast or too crowded for Lennard-Jones's force to be followed: raise the rate, "
     "or start them about sigma apart"},
    {&Shortfalls::garbled_a_field,
     "a magnetic field or a formula changed a body's motion too quickly to be followed: raise the "
     "rate"},
    {&Shortfalls::lost_sight, "a body was too fast to watch, and may have passed through things"},
    {&Shortfalls::skipped_pairs, "too many bodies in one place: some passed through each other"},
    {&Shortfalls::lacked_room, "there is no room to part some bodies, so they overlap"},
    {&Shortfalls::lacked_digits,
     "a body is too small for its distance from the origin to collide exactly"},
    {&Shortfalls::stopped_runaways,
     "a body ran out of the bounds or the range of numbers, and was stopped"},
});

constexpr std::string_view kGarbledCharges =
    "charges or masses came too close for their force to be followed: raise the rate, add "
    "softening, or let them collide";

/// Losses are partly inferred from what contacts did, so a gain may hide there as a negative one.
bool is_balanced(const State& state, const Energy& energy) {
  const auto& [impacts, friction, drag, damping, breaks] = energy.lost;
  const double lost = impacts + friction + drag + damping + breaks;
  // Every entry may pass through zero, or hold nothing but rounding. A fall by one radius and the
  // speed of a creep are scales that do neither.
  double least_scale = 0;
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    const Matter& matter = state.bodies.matter[row];
    if (!matter.is_free() || state.bodies.is_hole(row)) continue;
    const double creep = kCreep * matter.radius * state.settings.rate;
    least_scale += matter.mass * (length(state.gravity_on(row)) * matter.radius + square(creep));
  }
  const double scale = std::max({std::abs(energy.start), energy.kinetic, std::abs(energy.potential),
                                 std::abs(energy.added), lost, least_scale});
  return std::abs(energy.error) + std::max(-lost, 0.0) <= kMostUnexplained * scale;
}

}  // namespace

void warn_of(const Shortfalls& shortfalls, State& state) {
  for (const auto& [shortfall, message] : kWordings) {
    if (!(shortfalls.*shortfall)) continue;
    const bool is_of_charges =
        shortfall == &Shortfalls::garbled_a_pass && !state.forces.coulombs.entries().empty();
    warn(state, time_of(state), is_of_charges ? kGarbledCharges : message);
  }
  if (const FormulaForce* broken = state.forces.formulas.find({shortfalls.broken_formula}))
    warn(state, time_of(state), broken->compiled->complaint());
}

bool lacks_digits(const State& state) {
  const Bodies& bodies = state.bodies;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    const Matter& matter = bodies.matter[row];
    if (touch_tolerance(0, bodies.motion[row].position) > kNear * thickness_of(bodies, row) &&
        bodies.collides(row) && !matter.fixed) {
      return true;
    }
  }
  return false;
}

// The ledger is judged here and not in the step, as summing it can take as long as a step does.
std::vector<Warning> World::warnings() const {
  const State& state = data_->state;
  std::vector<Warning> all = state.warnings;
  if (state.steps > 0 && !is_balanced(state, energy())) {
    const Warning unexplained{"over 1% of the energy is unexplained: see the ledger's error", 0,
                              state.steps};
    all.push_back(unexplained);
  }
  return all;
}

}  // namespace carom
