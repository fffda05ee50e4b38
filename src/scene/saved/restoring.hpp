// Puts the things of a saved run back, under the ids that they had. What no world could hold throws
// an `Error` that names its place in the file.
#pragma once

#include <carom/world.hpp>

#include "scene/saved/records.hpp"

namespace carom {

/// In this order, into a new world.
void restore_fixtures(const SavedRun& run, World& world);
void restore_bodies(const SavedRun& run, World& world);
void restore_links(const SavedRun& run, World& world);
void restore_joints(const SavedRun& run, World& world);

}  // namespace carom
