// Pictures of what stands still.
#pragma once

#include "draw/frame.hpp"

#include <carom/world.hpp>

namespace carom::draw {

void add_forces_and_emitters(Frame& frame, const World& world);
/// The `time` moves the marks on belts.
void add_bounds_and_walls(Frame& frame, const World& world, double time);

}  // namespace carom::draw
