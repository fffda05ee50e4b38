#pragma once

#include <optional>
#include <span>

#include "outline/grid.hpp"

namespace carom {

/// Moves each side of a ring of true corners to its left by `depth`. A side that shrinks to nothing
/// on the way is dropped. There is no answer if opposite sides pass each other at a tip; whether
/// they do so elsewhere is for the caller to check.
std::optional<Ring> inset(std::span<const Vec2> ring, double depth, double tolerance);

}  // namespace carom
