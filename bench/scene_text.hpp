#pragma once

#include <string>

#include "workload.hpp"

namespace carom::bench {

/// As a scene in one line of plain JSON. A body that anything is joined to is named by its place.
std::string scene_text(const Workload& workload);

}  // namespace carom::bench
