#pragma once

#include <carom/definitions.hpp>
#include <carom/forces.hpp>
#include <carom/links.hpp>

#include <optional>
#include <string>
#include <vector>

namespace carom::bench {

/// A scene that every engine can be given, and how long to run it. Discs have a density of 1, and
/// every surface has the world's material.
struct Workload {
  std::string name;
  int steps = 0;
  WorldDef world;
  std::vector<DiscDef> discs;
  std::vector<std::vector<Vec2>> polylines;
  std::optional<GravitationDef> gravitation{};
  std::optional<SpringDef> spring{};  ///< Its second end is the last disc.
};

/// Elastic discs of radius 2 to 4 and speed 60 to 180, covering 30% of a square box.
Workload gas_10k();
Workload gas_100k();
/// gas_10k(), with a disc in the middle on a spring of stiffness 1e6.
Workload gas_with_spring();
/// Fifty rows of lossy, rough discs that fall into a heap.
Workload pile_10k();
/// A turning disc of elastic bodies, which their own gravitation holds together. It is not
/// softened.
Workload galaxy_2k();
Workload galaxy_20k();

// gas_10k(), changed in the ways that upset a uniform grid.

/// One disc of 50 times the largest radius takes the place of those in the middle.
Workload gas_with_giant();
/// The box is a polyline in open space, and a few discs fly a million widths away.
Workload gas_with_strays();
/// The box is a polyline of 2,000 segments, and 2,500 short walls stand among the discs.
Workload gas_with_segments();

}  // namespace carom::bench
