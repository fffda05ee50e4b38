// Which bodies and joints are worth following, when nobody has said.
#pragma once

#include <carom/world.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace carom::draw {

/// Whether it moves by the laws of motion.
inline bool is_free(const World& world, BodyId body) {
  return !world.fixed(body) && !world.driven(body);
}

inline bool slides(const World& world, JointId joint) {
  return world.type(joint) == JointType::kSlider || world.type(joint) == JointType::kWheel;
}

/// If there are more than `most`, the first of them that have names, or failing any, the first of
/// all.
template <typename IdType>
std::vector<IdType> leading(const World& world, std::vector<IdType> ids, std::size_t most) {
  if (ids.size() <= most) return ids;
  const auto unnamed = [&](IdType id) { return world.name(id).empty(); };
  if (!std::all_of(ids.begin(), ids.end(), unnamed)) std::erase_if(ids, unnamed);
  ids.resize(std::min(ids.size(), most));
  return ids;
}

/// Of those that can move.
inline std::vector<BodyId> leading_bodies(const World& world, std::size_t most) {
  std::vector<BodyId> moving = world.bodies();
  std::erase_if(moving, [&](BodyId body) { return world.fixed(body); });
  return leading(world, std::move(moving), most);
}

inline std::vector<JointId> leading_joints(const World& world, std::size_t most) {
  return leading(world, world.joints(), most);
}

}  // namespace carom::draw
