// The textbook's marks for charges and for uniform fields.
#pragma once

#include "draw/frame.hpp"

#include <carom/forces.hpp>

namespace carom::draw {

/// A plus or a minus, of this radius, on a body of the colour `ground`.
void add_charge_sign(Frame& frame, Vec2 center, double radius, double charge, Color ground);

/// Rows of arrows.
void add_electric_field(Frame& frame, const ElectricDef& electric);
/// Dots if it points out of the picture, and crosses if into it.
void add_magnetic_field(Frame& frame, const MagneticDef& magnetic);

}  // namespace carom::draw
