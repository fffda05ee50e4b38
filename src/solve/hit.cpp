#include "solve/hit.hpp"

#include <algorithm>

#include "solve/thresholds.hpp"

namespace carom {

Hit::Hit(const Leg& leg, const Event& predicted, double now)
    : event(predicted),
      a_(&leg.movers.mover[event.a]),
      velocity_a_(&leg.movers.path[event.a].arc.velocity) {
  Movers& movers = leg.movers;
  movers.advance(event.a, now);
  const double radius = movers.path[event.a].radius;
  bool is_in_crowd = a_->crowded;

  if (is_with_surface()) {
    const Surface& surface = leg.neighbours.surface(event.b);
    meeting = encounter(surface.shape, leg.arc_by_surface(event.pair(), now), radius);
    material = combined(a_->material, surface.material);
  } else {
    movers.advance(event.b, now);
    b_ = &movers.mover[event.b];
    velocity_b_ = &movers.path[event.b].arc.velocity;
    meeting = encounter(movers.path[event.a]
                            .arc.relative_to(movers.path[event.b].arc)
                            .relative_to(leg.wrapping.offset(event.image)),
                        radius + movers.path[event.b].radius);
    material = combined(a_->material, b_->material);
    is_in_crowd = is_in_crowd && b_->crowded;
  }

  // Paths in a crowd are chords, which hide what presses its bodies together.
  const double pressing =
      is_in_crowd && a_->is_sliced()
          ? std::max(meeting.pressing, length(movers.free_acceleration(event.a)))
          : meeting.pressing;
  comes_to_rest = meeting.closing <= rest_speed(material.restitution, pressing, leg.duration) ||
                  meeting.is_still(leg.duration);
}

}  // namespace carom
