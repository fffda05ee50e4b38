// Where links are between steps, and the energy that they store.
#pragma once

#include <cstddef>

#include "state/state.hpp"

namespace carom {

Vec2 position_of(const State& state, const LinkEnd& end);
/// For an end on a body: from the centre of mass to it, along the axes of the body's frame.
Vec2 arm_of(const Bodies& bodies, const LinkEnd& end);
/// From its first end to its second.
Vec2 span_of(const State& state, const Link& link);

/// The straight parts that a rope's pulleys divide it into. Any other link has one.
inline std::size_t leg_count(const Link& link) {
  return link.through ? link.through->size() + 1 : 1;
}
Segment leg_of(const State& state, const Link& link, std::size_t leg);
/// Along all of its legs.
double length_of(const State& state, const Link& link);

/// For a link of a blob's skin, the place of its gas in State::inflations.
std::size_t inflation_within(const State& state, std::size_t link_row);

double stored_in_link(const State& state, std::size_t link_row);
double stored_in(const State& state, const Inflation& inflation);
/// In the springs, joints and blobs that one body is part of.
double stored_energy_at(const State& state, std::size_t body_row);
double stored_energy(const State& state);

}  // namespace carom
