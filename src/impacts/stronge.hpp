// An impact at one point, with friction.
#pragma once

#include "state/material.hpp"

namespace carom {

/// How an impulse of 1 at the point changes the speeds there. At a corner, one along the normal
/// changes the slip too.
struct PointResponse {
  double normal = 0;
  double coupling = 0;
  double tangent = 0;
};

struct PointImpulse {
  double normal = 0;
  double tangent = 0;
  double lost_along_normal = 0;
  double lost_to_friction = 0;
};

/// Stronge's law: Coulomb's friction holds throughout the impact, which ends when the normal force
/// has given back restitution² of the work that it took. So it never makes energy. `opening` is
/// negative.
PointImpulse strike(const PointResponse& response, double opening, double slip, double restitution,
                    double friction);

}  // namespace carom
