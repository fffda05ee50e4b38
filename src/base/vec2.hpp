// Vector arithmetic that stays out of the public headers, where a user's flags could fuse it.
#pragma once

#include <carom/values.hpp>

#include <algorithm>
#include <cmath>

namespace carom {

constexpr double square(double x) { return x * x; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr double length_squared(Vec2 a) { return dot(a, a); }
/// A quarter turn in the positive sense.
constexpr Vec2 perpendicular(Vec2 a) { return {-a.y, a.x}; }

// Not std::hypot: square roots round the same way everywhere, and it does not.
inline double length(Vec2 a) { return std::sqrt(length_squared(a)); }
/// No less than its length, and with no square root.
inline double taxicab_length(Vec2 a) { return std::abs(a.x) + std::abs(a.y); }
inline double largest_component(Vec2 a) { return std::max(std::abs(a.x), std::abs(a.y)); }

}  // namespace carom
