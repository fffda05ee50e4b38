#pragma once

#include <span>

#include "impacts/hit.hpp"

namespace carom {

struct ImpactLosses {
  double impacts = 0;
  double friction = 0;
};

/// Applies the impulses of hits that happen at one moment and share bodies, and returns the losses.
///
/// This is one round of generalized reflections (Smith et al. 2012): only pairs that approach take
/// part. Pairs that approach as a result are the next round, at the same moment. That gives both
/// Newton's cradle and a symmetric break.
ImpactLosses apply_impulses(std::span<Hit> hits, Budget& budget);

}  // namespace carom
