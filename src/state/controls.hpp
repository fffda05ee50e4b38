// Motion that is imposed from outside.
#pragma once

#include <carom/definitions.hpp>
#include <carom/ids.hpp>

#include <vector>

#include "base/trigonometry.hpp"

namespace carom {

/// A driven body's velocity is `drift` + sway_velocity(time).
struct Drive {
  Vec2 drift;
  std::vector<Harmonic> motion;

  [[nodiscard]] Vec2 sway(double time) const {
    Vec2 sum;
    for (const Harmonic& term : motion)
      sum += term.amplitude * unit(term.omega * time + term.phase).y;
    return sum;
  }
  [[nodiscard]] Vec2 sway_velocity(double time) const {
    Vec2 sum;
    for (const Harmonic& term : motion) {
      sum += term.amplitude * (term.omega * unit(term.omega * time + term.phase).x);
    }
    return sum;
  }
};

/// The user's hold on a free body, which draws a point of it toward `pointer` + `offset`.
struct Grab {
  BodyId body;
  Vec2 pointer;
  Vec2 offset;
  Vec2 arm{};  // From its centre of mass to that point, along the axes of its frame.
};

}  // namespace carom
