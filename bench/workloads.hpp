// docs/performance.md describes each of these.
#pragma once

#include <cstddef>

#include "workload.hpp"

namespace carom::bench {

using MakeWorkload = Workload (*)();

// Of discs, in workloads_discs.cpp.
Workload gas_1k();
Workload gas_5k();
Workload gas_10k();
Workload gas_100k();
Workload gas_1m();
/// Such a gas, for `World::scatter` to make.
ScatterDef gas_to_scatter(std::size_t count);
Workload wrap_10k();
Workload wrap_100k();
Workload wrap_1m();
Workload mixed_10k();
Workload mixed_1m();
Workload gas_with_drag();
Workload gas_with_spring();
Workload gas_with_giant();
Workload gas_with_strays();
Workload gas_with_segments();
Workload pile_10k();
Workload heap_awake();
Workload heap_asleep();
Workload cloth_10k();
Workload cloth_struck();
Workload cloth_lossless();
Workload cloth_under_fire();
Workload billiards();
Workload galaxy_2k();
Workload galaxy_20k();
Workload plasma_2k();
Workload plasma_20k();
Workload atoms_2k();
Workload atoms_20k();

// Of polygons, in workloads_polygons.cpp.
Workload polygon_gas_10k();
Workload polygon_pile_5k();
Workload pyramid_5k();
Workload tumbler_2k();
Workload snakes_5k();
Workload boxes_5k();
Workload boxes_50k();
Workload bowl_of_boxes();
Workload ragdolls();

}  // namespace carom::bench
