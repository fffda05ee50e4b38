// The forces on named bodies.
#include <carom/error.hpp>
#include <carom/world.hpp>

#include <optional>

#include "world/data.hpp"

namespace carom {

std::vector<BodyForce> World::forces(BodyId body) const { return forces({&body, 1}).front(); }

std::vector<std::vector<BodyForce>> World::forces(std::span<const BodyId> bodies) const {
  std::optional<World> ahead;
  const auto acting_on = [&](BodyId body) {
    const std::span<const ActingForce> measured = data_->state.free_bodies.on(body);
    if (!measured.empty()) return measured;
    if (!ahead) {
      // An island wakes if its fingerprint is wrong, and only then are its forces solved for.
      for (SleepingIsland& island : ahead.emplace(*this).data_->state.sleepers.islands)
        ++island.fingerprint;
      ahead->step();
    }
    return ahead->data_->state.free_bodies.on(body);
  };

  std::vector<std::vector<BodyForce>> diagrams;
  diagrams.reserve(bodies.size());
  for (const BodyId body : bodies) {
    if (name(body).empty()) throw Error("body", "needs a name for its forces to be measured");
    std::vector<BodyForce>& diagram = diagrams.emplace_back();
    if (!data_->matter(body).is_free()) continue;
    for (const ActingForce& acting : acting_on(body)) {
      if (acting.force != Vec2{})
        diagram.push_back({acting.type, acting.force, center(body) + acting.arm});
    }
  }
  return diagrams;
}

}  // namespace carom
