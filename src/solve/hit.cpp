#include "solve/hit.hpp"

#include <algorithm>
#include <utility>

#include "solve/ladder.hpp"
#include "solve/links/link_encounter.hpp"
#include "solve/thresholds.hpp"

namespace carom {
namespace {

/// A limp node that bounced off something heavier would be thrown back at it by its rods, harder
/// each time. So the restitution is at most the ratio of the masses, and cloth lands dead. The same
/// goes for a strained frame.
double liveliest(const Leg& leg, const Hit& hit) {
  double node_mass = 0;
  double other_lightness = 0;
  for (const std::uint32_t mover : hit.movers()) {
    const Mover& body = leg.movers.mover[mover];
    if (body.limp || body.strained) {
      node_mass = std::max(node_mass, body.mass());
    } else {
      other_lightness += body.inverse_mass;
    }
  }
  return node_mass > 0 ? node_mass * other_lightness : 1;
}

}  // namespace

Hit::Hit(const Leg& leg, const Event& predicted, double now)
    : event(predicted),
      all_(&leg.movers),
      a_(&leg.movers.mover[event.a]),
      velocity_a_(&leg.movers.path[event.a].arc.velocity) {
  meet(leg, now);
  const double restitution =
      std::exchange(material.restitution, std::min(material.restitution, liveliest(leg, *this)));
  bool is_in_crowd = true;
  double patience = leg.duration;
  for (const std::uint32_t mover : movers()) {
    is_in_crowd = is_in_crowd && leg.movers.mover[mover].crowded;
    is_deadened = is_deadened || (leg.movers.mover[mover].strained && restitution == 1 &&
                                  material.restitution < 1);
    patience = std::min(patience, patience_of(leg, leg.movers.mover[mover]));
  }

  // Paths in a crowd are chords, which hide what presses its bodies together.
  const double pressing =
      is_in_crowd && a_->is_sliced()
          ? std::max(meeting.pressing, length(leg.movers.free_acceleration(event.a)))
          : meeting.pressing;
  comes_to_rest = meeting.closing <= rest_speed(material.restitution, pressing, patience) ||
                  meeting.is_still(patience);
}

inline void Hit::involve(std::uint32_t mover, double now) {
  all_->advance(mover, now);
  movers_[mover_count_++] = mover;
}

inline void Hit::meet(const Leg& leg, double now) {
  const std::vector<Path>& paths = leg.movers.path;
  if (event.kind == Event::Kind::kBodies) {
    involve(event.a, now);
    involve(event.b, now);
    b_ = &leg.movers.mover[event.b];
    velocity_b_ = &leg.movers.path[event.b].arc.velocity;
    meeting = encounter(paths[event.a]
                            .arc.relative_to(paths[event.b].arc)
                            .relative_to(leg.wrapping.offset(event.image)),
                        paths[event.a].radius + paths[event.b].radius);
    material = combined(a_->material, b_->material);
  } else if (event.kind == Event::Kind::kSurface) {
    involve(event.a, now);
    const Surface& surface = leg.neighbours.surface(event.b);
    meeting =
        encounter(surface.shape, leg.arc_by_surface(event.pair(), now), paths[event.a].radius);
    material = combined(a_->material, surface.material);
  } else if (event.kind == Event::Kind::kLink) {
    const LinkPair& pair = leg.link_neighbours.pairs()[event.b];
    for_each_mover(leg, pair, [&](std::uint32_t mover) { involve(mover, now); });
    meeting = encounter(segment_of(leg, pair, now), clearance_of(leg, pair));
    material = material_of(leg, pair);
  } else {
    for (const End& end : leg.rigging[event.b]) {
      if (end.moves()) involve(end.mover, now);
    }
    meeting = encounter_inside(span_from(leg.rigging[event.b], leg.movers, now),
                               leg.state.links.load[event.b].reeled);
    material = {leg.state.links.link[event.b].material.restitution, 0};
  }
}

}  // namespace carom
