#include "events/event_tracker.hpp"

#include <algorithm>
#include <vector>

#include "events/sensing.hpp"

namespace carom {
namespace {

bool exists(const State& state, Party party) {
  const Target target = party.target();
  return target.kind == Target::Kind::kBounds || state.bodies.find(target.body) ||
         state.walls.find(target.wall) != nullptr || state.links.find(target.link);
}

bool any_sensors(const State& state) {
  const Bodies& bodies = state.bodies;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    if (!bodies.is_hole(row) && has_sensor(bodies, row)) return true;
  }
  return std::ranges::any_of(state.emitters.roster.entries(), [](const auto& entry) {
    const EmitterDef& def = entry.def.def;
    return def.sensor || std::ranges::any_of(def.shapes, &ShapeDef::sensor);
  });
}

}  // namespace

void EventTracker::begin_step(State& state) {
  list_.restart(time_of(state), time_of(state, 1));
  const auto end_those_of_removed = [&](std::vector<Pairing>& pairings, EventType type) {
    std::erase_if(pairings, [&](const Pairing& pairing) {
      if (exists(state, pairing.a) && exists(state, pairing.b)) return false;
      list_.add(type, pairing, list_.start());
      return true;
    });
  };
  end_those_of_removed(state.events.touching, EventType::kRelease);
  end_those_of_removed(state.events.overlapping, EventType::kExit);
  state.waypoints.are_wanted = any_sensors(state);
  bodies_before_births_ = state.bodies.count();
}

void EventTracker::end_step(State& state, ContactIndexes& indexes, Workers& workers) {
  add_impacts_and_breaks(state);
  overlaps_.update(state, bodies_before_births_, list_);
  state.waypoints.are_wanted = false;
  state.waypoints.all.clear();
  indexes.refresh(state);
  touches_.update(state, indexes, workers, list_);
  list_.list_in_time_order(state.events.last);
}

void EventTracker::add_impacts_and_breaks(const State& state) {
  for (const Impact& impact : state.impacts.in_order()) {
    list_.add({EventType::kImpact, impact.a, impact.b, impact.time, impact.point, impact.normal,
               impact.impulse});
  }
  for (const Break& broken : state.breaks) {
    list_.add({.type = EventType::kBreak,
               .a = {.kind = broken.link ? Target::Kind::kLink : Target::Kind::kJoint,
                     .link = broken.link,
                     .joint = broken.joint},
               .time = broken.time,
               .point = broken.point,
               .impulse = broken.tension / state.settings.rate});
  }
}

}  // namespace carom
