#pragma once

#include <carom/error.hpp>
#include <carom/world.hpp>

#include <cstdint>
#include <memory>

#include "base/workers.hpp"
#include "broad/lazy_index.hpp"
#include "state/state.hpp"
#include "state/wrapping.hpp"
#include "world/emission.hpp"
#include "world/names.hpp"
#include "world/obstacles.hpp"
#include "world/step.hpp"

namespace carom {

class ContactIndexes;
class EventTracker;

struct World::Data {
  Data();
  Data(const Data&) = delete;
  Data& operator=(const Data&) = delete;
  ~Data();

  State state;
  Names names;
  Workers workers;
  Stepper stepper;
  Births births;
  Obstacles obstacles;
  QueryIndexes indexes;  // Those who read the world fill these.
  // Hidden, so that the API compiles without the solver's headers.
  std::unique_ptr<ContactIndexes> contact_indexes;
  std::unique_ptr<EventTracker> events;  // Only while they are asked for.

  /// Throws for a stale id.
  [[nodiscard]] std::uint32_t row(BodyId body) const {
    if (const auto found = state.bodies.find(body)) return *found;
    throw Error("body", "is not in this world");
  }
  [[nodiscard]] std::uint32_t row(LinkId link) const {
    if (const auto found = state.links.find(link)) return *found;
    throw Error("link", "is not in this world");
  }

  [[nodiscard]] std::uint32_t row(JointId joint) const {
    if (const auto found = state.joints.find(joint)) return *found;
    throw Error("joint", "is not in this world");
  }
  [[nodiscard]] const Motion& motion(BodyId body) const { return state.bodies.motion[row(body)]; }
  [[nodiscard]] const Matter& matter(BodyId body) const { return state.bodies.matter[row(body)]; }
  /// Null for a disc.
  [[nodiscard]] const Geometry* geometry(BodyId body) const {
    return state.bodies.geometry[row(body)].get();
  }
  [[nodiscard]] Identity& identity(BodyId body) { return state.bodies.identity[row(body)]; }
  [[nodiscard]] Link& link(LinkId link) { return state.links.all[row(link)]; }
  [[nodiscard]] LinkIdentity& identity(LinkId link) { return state.links.identity[row(link)]; }
  [[nodiscard]] Joint& joint(JointId joint) { return state.joints.all[row(joint)]; }
  [[nodiscard]] JointIdentity& identity(JointId joint) { return state.joints.identity[row(joint)]; }
};

}  // namespace carom
