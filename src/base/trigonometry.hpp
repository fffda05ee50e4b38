// Sine and cosine from arithmetic alone, since those of the platforms differ in their last bits.
#pragma once

#include <carom/values.hpp>

namespace carom {

/// The cosine and the sine, within 3e-16 for angles up to a million. Beyond that they are those of
/// an angle within rounding of this one.
Vec2 unit(double angle);

/// The angle of a vector, from -pi to pi, to within a few roundings. That of zero is 0.
double angle_of(Vec2 vector);

/// `turn` is of unit length.
constexpr Vec2 rotated(Vec2 vector, Vec2 turn) {
  return {vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}

}  // namespace carom
