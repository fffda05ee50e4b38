// From the definition of a joint to a row of the state, and out again.
#pragma once

#include <carom/joints.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

#include "state/state.hpp"
#include "world/names.hpp"

namespace carom {

/// Throws unless the field means something to this type of joint.
void check_belongs(std::string_view field, JointType type, bool belongs);
void check_limits(JointType type, std::optional<Range> limits);
void check_motor(JointType type, const std::optional<Motor>& motor);
void check_ratio(JointType type, double ratio);
/// Throws if `more` joints would be too many.
void check_room(std::string_view field, const Joints& joints, std::uint64_t more);

/// Checks and converts the fields that do not depend on where the bodies stand. That leaves out
/// the ends, the axis and the spring.
Joint joint_like(const State& state, JointType type, const JointDef& def);
/// Adds a joint that has passed the checks, with the name and the colour of its definition.
JointId insert_joint(State& state, Names& names, const Joint& joint, const JointDef& def);
/// Returns the energy that went with it, for the caller to book.
[[nodiscard]] double erase_joint(State& state, Names& names, std::uint32_t row);
/// Removes the joints that the last step loaded past their strength, and adds them to its breaks.
void break_overloaded_joints(State& state, Names& names);
/// After the user has turned a body. Its gears mesh anew, and whole turns are nothing to a weld or
/// a slider.
void realign_joints(State& state, BodyId body);

}  // namespace carom
