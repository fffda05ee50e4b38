#pragma once

#include <span>
#include <vector>

#include "outline/grid.hpp"

namespace carom {

/// As boundary_of, for a shape's `points` and `holes`, in any winding. They may touch. Throws, and
/// names a point, if any cross, if one has no area, or if a hole is not inside.
std::vector<Ring> simple_boundary(const Ring& points, std::span<const Ring> holes);

}  // namespace carom
