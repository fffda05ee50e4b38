#pragma once

#include <span>
#include <vector>

#include "outline/grid.hpp"
#include "outline/tessellation.hpp"

namespace carom {

/// The rings around what is enclosed: each island's, in the positive sense, and then its holes'.
/// They keep the order of the points that they were made from, and have only true corners.
std::vector<Ring> boundary_of(const Tessellation& tessellation, double tolerance);

/// Without the points that are repeated or in line, to within `tolerance`. Of a ring with no area,
/// one or two are left.
Ring corners_of(std::span<const Vec2> ring, double tolerance);

/// Negative in the negative sense.
double signed_area(std::span<const Vec2> ring);

}  // namespace carom
