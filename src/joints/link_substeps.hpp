#pragma once

#include <algorithm>

#include "dynamics/ladder.hpp"

namespace carom {

/// The substeps that some links would like.
struct SubstepWish {
  double exact = 0;  // To be followed exactly.
  double sound = 0;  // To be stable, and near their lengths.
  // Links × substeps that each may cost in a step.
  double exact_work = 0;
  double sound_work = 2e6;
};

/// What `size` joined links get. The fastest motions of a large network hardly show, so it gives up
/// exactness long before soundness.
inline double afford(const Interval& interval, const SubstepWish& wish, double size) {
  const double finest = most_substeps(interval);
  const double steps = finest / kFinestInStep;
  const double cheap = steps * wish.exact_work / size;
  const double dear = std::clamp(steps * wish.sound_work / size, steps * kAlwaysAffordable, finest);
  return std::max(std::min({wish.exact, cheap, finest}),
                  std::min(wish.sound, std::max(cheap, dear)));
}

}  // namespace carom
