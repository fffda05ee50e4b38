// Taking hold of bodies. The pulling is the step's.
#include "world/grabs.hpp"

#include <algorithm>
#include <cstdint>

#include "base/trigonometry.hpp"
#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"

namespace carom {
namespace {

/// Null if the body is not held.
Grab* grab_on(State& state, BodyId body) {
  const auto found = std::find_if(state.grabs.begin(), state.grabs.end(),
                                  [&](const Grab& grab) { return grab.body == body; });
  return found == state.grabs.end() ? nullptr : &*found;
}

/// A disc is held by its centre, unless it has a joint: a crank is turned by its rim. Any other
/// body is held by the point under the pointer, or from outside its circle, by the nearest point of
/// that.
Grab grab_at(const State& state, std::uint32_t row, Vec2 pointer) {
  const Motion& motion = state.bodies.motion[row];
  const BodyId body = state.bodies.identity[row].id;
  const Vec2 offset = wrap_offset(state.settings, motion.position - pointer);
  if (!state.bodies.geometry[row] && state.joints.at(body).empty()) return {body, pointer, offset};
  const double radius = state.bodies.matter[row].radius;
  const Vec2 arm = offset * -(radius / std::max(length(offset), radius));
  return {body, pointer, offset + arm, rotated(arm, unit(-motion.angle))};
}

}  // namespace

void let_go(State& state, BodyId body) {
  std::erase_if(state.grabs, [&](const Grab& grab) { return grab.body == body; });
}

void World::grab(BodyId body, Vec2 pointer) {
  State& state = data_->state;
  if (!data_->matter(body).is_free()) {
    throw Error("body", fixed(body) ? "is fixed, so it cannot be grabbed"
                                    : "is driven, so it cannot be grabbed");
  }
  check_magnitude("pointer", pointer);
  let_go(state, body);
  state.grabs.push_back(grab_at(state, data_->row(body), pointer));
}

void World::set_pointer(BodyId body, Vec2 pointer) {
  Grab* grab = grab_on(data_->state, data_->identity(body).id);
  if (grab == nullptr) throw Error("body", "is not grabbed");
  check_magnitude("pointer", pointer);
  grab->pointer = pointer;
}

void World::release(BodyId body) { let_go(data_->state, data_->identity(body).id); }

std::optional<Vec2> World::pointer(BodyId body) const {
  const Grab* grab = grab_on(data_->state, data_->identity(body).id);
  if (grab == nullptr) return std::nullopt;
  return grab->pointer;
}

std::vector<BodyId> World::grabbed() const {
  std::vector<BodyId> held;
  held.reserve(data_->state.grabs.size());
  for (const Grab& grab : data_->state.grabs) held.push_back(grab.body);
  return held;
}

}  // namespace carom
