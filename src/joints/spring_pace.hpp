// How finely a spring must be substepped, whether it is a link or is in a joint.
#pragma once

#include <algorithm>
#include <cmath>

#include "joints/link_substeps.hpp"

namespace carom {

// A driven end may swing a spring round however soft that is, and its work is summed by substeps.
constexpr double kLeastDrivenSubsteps = 4;

struct SpringPace {
  double substeps = 0;
  double least_substeps = 0;  // To be stable.
  bool is_implicit = false;   // It is too fast for the finest.
};

/// For one of a network of `size` springs.
inline SpringPace pace_for(const Interval& interval, double stiffness, double damping,
                           double inverse_mass, double size) {
  // Radians of the fastest oscillation in a substep. The first gives periods within 2e-5. Leapfrog
  // is stable up to 2, but each impact errs by the square of the phase. A lone spring takes all of
  // the impacts, so it gets the second, and only a large network the third.
  constexpr double kExactPhase = 0.02;
  constexpr double kMostPhaseAlone = 0.1;
  constexpr double kMostPhase = 1;
  // The same for the share of a speed that dampers take in a substep. They are stable up to 1.
  constexpr double kExactDecay = 0.05;
  constexpr double kMostDecay = 0.4;
  // Springs × substeps that a network may cost in a step, for exactness.
  constexpr double kExactSpringWork = 4096;

  const double phase = std::sqrt(stiffness * inverse_mass) * interval.duration;
  const double decay = damping * inverse_mass * interval.duration;
  const double most_phase = std::min(kMostPhaseAlone * std::sqrt(std::sqrt(size)), kMostPhase);
  SubstepWish wish{.exact = std::max(phase / kExactPhase, decay / kExactDecay),
                   .sound = std::max(phase / most_phase, decay / kMostDecay),
                   .exact_work = kExactSpringWork,
                   .sound_work = kNever};
  const double substeps = afford(interval, wish, size);
  if (wish.sound <= std::min<double>(substeps, kSubstepLadder.back()))
    return {std::max(substeps, 1.0), std::max(phase / kMostPhase, decay / kMostDecay)};
  wish.sound = 0;  // Its slower motions still gain by what is cheap.
  return {afford(interval, wish, size), 0, true};
}

}  // namespace carom
