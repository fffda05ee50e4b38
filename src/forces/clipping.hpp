// The part of a shaped body that is in a box.
#pragma once

#include "collide/extent.hpp"
#include "outline/integrals.hpp"
#include "state/geometry.hpp"

namespace carom {

/// The box and the result are about the centre of mass, along the world's axes.
Integrals integrals_within(const Extent& box, const Geometry& geometry, Vec2 turn);

}  // namespace carom
