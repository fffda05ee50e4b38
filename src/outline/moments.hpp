// Mass, centre of mass and inertia, in closed form.
#pragma once

#include <carom/shapes.hpp>

#include <span>

namespace carom {

struct Moments {
  double mass = 0;
  Vec2 center;
  double inertia = 0;  // About that.

  void add(const Moments& other);
};

/// Of what the outlines enclose, with their rounding, at a density of 1.
Moments moments_of(std::span<const Outline> outlines);

double perimeter_of(const Outline& outline);

}  // namespace carom
