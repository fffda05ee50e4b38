// How joints stand between steps, and the energy that they store.
#pragma once

#include <cstddef>

#include "state/state.hpp"

namespace carom {

/// That of `to`, less `ratio` × that of `from`, counted from rest.
double angle_of(const State& state, const Joint& joint);
/// In the world.
Vec2 axis_of(const State& state, const Joint& joint);
double offset_of(const State& state, const Joint& joint);
/// Whichever of those its spring acts on.
double stretch_of(const State& state, const Joint& joint);
double stored_in_joint(const State& state, std::size_t joint_row);
/// What its strength is measured against.
double load_on(const Joint& joint, const JointLoad& load);

}  // namespace carom
