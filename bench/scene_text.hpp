#pragma once

#include <string>

#include "workloads.hpp"

namespace carom::bench {

/// The world, discs and rods of a walled workload, as a scene in one line of plain JSON.
std::string scene_text(const Workload& workload);

}  // namespace carom::bench
