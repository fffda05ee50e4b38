#pragma once

#include <cstddef>

#include "gas/gas_forces.hpp"
#include "gas/static_grid.hpp"
#include "gas/subdomain.hpp"
#include "state/packed_impacts.hpp"
#include "state/state.hpp"

namespace carom {

/// What a step adds to the Tally.
struct GasTally {
  double bounds_impulse = 0;
  double lost_in_impacts = 0;
  double lost_to_friction = 0;
  double lost_to_drag = 0;
  double virial = 0;
};

/// Whether a body that is neither fixed, linked nor grabbed may be part of a gas.
inline bool flies_freely(const Matter& matter, const History& history) {
  return !matter.driven && history.crowded_for == 0 && history.batch == kNoBatch &&
         matter.material.static_friction <= matter.material.friction &&
         matter.material.rolling_resistance == 0;
}

/// A gas, or one subdomain of it, and where its results go.
struct GasTask {
  State* state = nullptr;  // Its own bodies get their previous poses.
  const StaticGrid* static_grid = nullptr;
  const GasForces* forces = nullptr;
  Extent area;                       // In which nearly all of its discs start.
  std::size_t own_rows = 0;          // How many of the solver's rows are not of the halo.
  Motion* ends = nullptr;            // By row. They may be the state's, if the gas is in one piece.
  PackedImpacts* impacts = nullptr;  // If null, they go to the state's list.
  Subdomain subdomain{};
  GasTally tally{};
};

}  // namespace carom
