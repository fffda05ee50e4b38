#pragma once

#include <carom/world.hpp>

#include <string>
#include <vector>

namespace carom::app {

/// The joints that `--joint` asks for, each once, or all of them if it asks for none. Throws
/// `UsageError` for a label that no joint has.
std::vector<JointId> wanted_joints(const std::vector<std::string>& labels, const World& world);

}  // namespace carom::app
