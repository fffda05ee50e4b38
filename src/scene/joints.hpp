// How joints are written in a scene. They name bodies, so reading them takes a world.
#pragma once

#include <carom/joints.hpp>
#include <carom/world.hpp>

#include "scene/fields.hpp"

namespace carom {

Words words_for(JointType type);
Fields fields_of(Motor& motor);
/// Those that hold as they are given, wherever the joint and its bodies stand.
Fields joint_fields(JointDef& def);

/// A body that is left out, or is null, stays a null id.
void read(json5::Value value, const World& world, JointDef& out);

}  // namespace carom
