#pragma once

#include <carom/reports.hpp>

#include "base/prefetch.hpp"
#include "dynamics/interval.hpp"
#include "impacts/hit.hpp"
#include "joints/link_encounter.hpp"

namespace carom {

/// Tells the user of an impact. The path of its first body must have `now` as its time 0.
[[gnu::always_inline]] inline void log_impact(const Interval& interval, const Hit& hit, double now,
                                              double impulse, double speed) {
  const Event& event = hit.event;
  Vec2 normal = hit.meeting.normal;
  // Copying this is quicker than the string instruction that GCC clears a new one with.
  static constexpr Impact kBlank;
  State& state = interval.state;
  ++state.tally.impacts;
  prefetch_end(state.impacts.list);
  state.impacts.list.push_back(kBlank);
  Impact& impact = state.impacts.list.back();

  const Path& path = interval.movers.path[event.a];
  impact.a.body = interval.movers.id[event.a];
  impact.time = interval.start_time + now;
  impact.point = path.arc.position - normal * path.radius;
  if (event.kind == Event::Kind::kBodies) {
    impact.b.body = interval.movers.id[event.b];
  } else if (event.kind == Event::Kind::kSurface) {
    impact.b = interval.neighbours.surface(event.b).target;
  } else {
    const LinkPair& pair = interval.link_neighbours.pairs()[event.b];
    const End& other = pair.other();
    impact.a = other.moves() ? Target{.body = interval.movers.id[other.mover]}
                             : interval.neighbours.surface(pair.surface).target;
    if (const Geometry* const geometry = geometry_of(interval, pair))
      impact.a.part = static_cast<int>(geometry->parts[pair.feature / Polygon::kMostCorners].shape);
    const Link& link = state.links.all[pair.link];
    impact.b = {.kind = Target::Kind::kLink, .link = state.links.identity[pair.link].id};
    const bool is_end = pair.kind != LinkPair::Kind::kAlong;
    impact.point = pair.disc.arc_from(interval.movers, now).position -
                   normal * (is_end ? link.thickness / 2 : pair.radius);
    if (is_end) normal = -normal;
  }
  if (hit.shapes) {
    const auto shape_of = [&](std::uint32_t mover, std::uint32_t part) {
      const Geometry* const geometry = interval.movers.geometry_of(mover);
      return geometry != nullptr ? static_cast<int>(geometry->parts[part].shape) : 0;
    };
    impact.point = path.arc.position + hit.shapes->arm_a;
    impact.a.part = shape_of(event.a, hit.shapes->part_a);
    if (!hit.is_with_surface()) impact.b.part = shape_of(event.b, hit.shapes->part_b);
  }
  if (interval.wrapping.is_on()) impact.point += interval.wrapping.way_home(impact.point);
  impact.normal = normal;
  impact.impulse = impulse;
  impact.speed = speed;
}

}  // namespace carom
