// Which bodies are worth following, when nobody has said.
#pragma once

#include <carom/world.hpp>

#include <algorithm>
#include <vector>

namespace carom::draw {

/// Whether it moves by the laws of motion.
inline bool is_free(const World& world, BodyId body) {
  return !world.fixed(body) && !world.driven(body);
}

/// The bodies that can move. If there are more than `most`, the first of them that have names, or
/// failing any, the first of all.
inline std::vector<BodyId> leading_bodies(const World& world, std::size_t most) {
  std::vector<BodyId> moving = world.bodies();
  std::erase_if(moving, [&](BodyId body) { return world.fixed(body); });
  if (moving.size() <= most) return moving;
  const auto unnamed = [&](BodyId body) { return world.name(body).empty(); };
  if (!std::all_of(moving.begin(), moving.end(), unnamed)) std::erase_if(moving, unnamed);
  moving.resize(std::min(moving.size(), most));
  return moving;
}

}  // namespace carom::draw
