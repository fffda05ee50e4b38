// Holds a gas against the same world as the general solver steps it.
#pragma once

#include <carom/carom.hpp>

#include <cstddef>
#include <functional>
#include <span>

namespace carom::lab {

/// By gravitation, though no body takes part in it.
void make_no_gas(World& world);
/// A bent wall, a round wall and a peg.
void add_scenery(World& world);

void expect_same_impacts(std::span<const Impact> got, std::span<const Impact> want);
/// Returns how many bodies differ in their last bits, as some must if it was stepped as a gas.
std::size_t expect_steps_as_any_world(World& world, int steps,
                                      const std::function<void(World&)>& before_step = {});

}  // namespace carom::lab
