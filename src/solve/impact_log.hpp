#pragma once

#include <carom/reports.hpp>

#include "base/prefetch.hpp"
#include "solve/event_queue.hpp"
#include "solve/leg.hpp"

namespace carom {

/// Tells the user of an impact. The path of its first body must have `now` as its time 0.
[[gnu::always_inline]] inline void log_impact(const Leg& leg, const Event& event, double now,
                                              Vec2 normal, double impulse, double speed) {
  // Copying this is quicker than the string instruction that GCC clears a new one with.
  static constexpr Impact kBlank;
  State& state = leg.state;
  ++state.tally.impacts;
  prefetch_end(state.impacts.list);
  state.impacts.list.push_back(kBlank);
  Impact& impact = state.impacts.list.back();

  const Path& path = leg.movers.path[event.a];
  impact.a.body = leg.movers.id[event.a];
  impact.time = leg.start_time + now;
  impact.point = path.arc.position - normal * path.radius;
  if (event.kind == Event::Kind::kBodies) {
    impact.b.body = leg.movers.id[event.b];
  } else if (event.kind == Event::Kind::kSurface) {
    impact.b = leg.neighbours.surface(event.b).target;
  } else {
    const LinkPair& pair = leg.link_neighbours.pairs()[event.b];
    if (!pair.disc.moves()) impact.a = leg.neighbours.surface(pair.surface).target;
    impact.b = {.kind = Target::Kind::kLink, .link = state.links.identity[pair.link].id};
    impact.point = pair.disc.arc_from(leg.movers, now).position - normal * pair.radius;
  }
  if (leg.wrapping.is_on()) impact.point += leg.wrapping.way_home(impact.point);
  impact.normal = normal;
  impact.impulse = impulse;
  impact.speed = speed;
}

}  // namespace carom
