#include "impacts/hit.hpp"

#include <algorithm>

#include "dynamics/ladder.hpp"
#include "dynamics/participants.hpp"
#include "dynamics/thresholds.hpp"
#include "impacts/limits.hpp"
#include "impacts/stronge.hpp"
#include "impacts/touches.hpp"
#include "joints/joint_shape.hpp"
#include "joints/link_encounter.hpp"

namespace carom {
namespace {

/// A node of a dead cloth that bounced off something heavier would be thrown back at it by its
/// threads, harder each time. So the restitution is at most the ratio of the masses.
double liveliest(const Interval& interval, const Hit& hit) {
  double node_mass = 0;
  double other_inverse_mass = 0;
  for (const std::uint32_t mover : hit.movers()) {
    const Mover& body = interval.movers.mover[mover];
    if (body.limp) {
      node_mass = std::max(node_mass, body.mass());
    } else {
      other_inverse_mass += body.inverse_mass;
    }
  }
  return node_mass > 0 ? node_mass * other_inverse_mass : 1;
}

}  // namespace

Hit::Hit(const Interval& interval, const Event& predicted, double now)
    : event(predicted),
      all_(&interval.movers),
      a_(&interval.movers.mover[event.a]),
      velocity_a_(&interval.movers.path[event.a].arc.velocity) {
  double patience = interval.duration;
  if (!event.involves_link() && has_shapes(interval, event.pair(), is_with_surface())) {
    is_off_center = true;
    patience = meet_shapes(interval, now);
  } else {
    meet(interval, now);
  }
  material.restitution = std::min(material.restitution, liveliest(interval, *this));
  bool is_in_crowd = true;
  bool is_resisted = false;
  for (const std::uint32_t mover : movers()) {
    is_in_crowd = is_in_crowd && interval.movers.mover[mover].crowded;
    is_resisted = is_resisted || interval.is_resisted(mover);
    patience = std::min(patience, patience_of(interval, interval.movers.mover[mover]));
  }

  // Paths in a crowd are chords, which hide what presses its bodies together.
  double pressing =
      shapes ? std::min(meeting.pressing, kMostLeverage * meeting.pull) : meeting.pressing;
  if (is_in_crowd && a_->is_substepped())
    pressing = std::max(pressing, length(interval.movers.free_acceleration(event.a)));
  comes_to_rest = meeting.closing <=
                      rest_speed(settling_restitution(material, is_resisted), pressing, patience) ||
                  meeting.is_still(patience);
}

bool Hit::is_plain(const Interval& interval) const {
  return !event.involves_link() && (!shapes || shapes->points == 1) &&
         material.rolling_resistance == 0 &&
         (material.friction == 0 ||
          !Participants(interval, kind(), event.pair()).has_belt(interval)) &&
         std::ranges::all_of(movers(), [&](std::uint32_t mover) {
           const Mover& body = all_->mover[mover];
           return (!body.articulated || body.limp) && !body.is_driven();
         });
}

ImpactLosses Hit::strike_corner(const Shapes& at) {
  const Vec2 normal = meeting.normal;
  const Vec2 tangent = perpendicular(normal);
  PointResponse response{inverse_mass(), 0, inverse_mass()};
  double slip = dot(tangent, velocity());
  const auto add_turning = [&](const Mover& body, Vec2 arm, double side) {
    response.normal += body.inverse_inertia * square(cross(arm, normal));
    response.coupling += body.inverse_inertia * cross(arm, normal) * cross(arm, tangent);
    response.tangent += body.inverse_inertia * square(cross(arm, tangent));
    slip += side * body.rotation.spin * cross(arm, tangent);
  };
  add_turning(*a_, at.arm_a, 1);
  if (b_ != nullptr) add_turning(*b_, at.arm_b, -1);

  const PointImpulse blow =
      strike(response, -meeting.closing, slip, restitution(), material.friction);
  impulse = blow.normal;
  friction_impulse = blow.tangent;
  const Vec2 whole = normal * impulse + tangent * friction_impulse;
  apply(whole);
  a_->rotation.spin += cross(at.arm_a, whole) * a_->inverse_inertia;
  if (b_ != nullptr) b_->rotation.spin -= cross(at.arm_b, whole) * b_->inverse_inertia;
  return {.impacts = blow.lost_along_normal, .friction = blow.lost_to_friction};
}

// A disc's normal goes through its centre, so Stronge's law comes apart into a bounce and a rub.
ImpactLosses Hit::bounce() {
  if (shapes) return strike_corner(*shapes);

  const double closing = std::max(meeting.closing, 0.0);
  const double to_stop = closing / inverse_mass();
  impulse = (1 + restitution()) * to_stop;
  apply(meeting.normal * impulse);
  const double lost = (1 - square(restitution())) * to_stop * closing / 2;
  const double limit = material.friction * impulse;
  if (limit <= 0) return {.impacts = lost};

  const double slip = cross(meeting.normal, velocity()) - a_->rotation.spin * radius_a() -
                      (b_ != nullptr ? b_->rotation.spin * radius_b() : 0);
  friction_impulse = std::clamp(-slip / inverse_slip_mass(), -limit, limit);
  apply(perpendicular(meeting.normal) * friction_impulse);
  a_->rotation.spin -= friction_impulse * radius_a() * a_->inverse_inertia;
  if (b_ != nullptr) b_->rotation.spin -= friction_impulse * radius_b() * b_->inverse_inertia;
  const double mean_slip = slip + friction_impulse * inverse_slip_mass() / 2;
  return {.impacts = lost, .friction = -friction_impulse * mean_slip};
}

inline void Hit::involve(std::uint32_t mover, double now) {
  all_->advance(mover, now);
  movers_[mover_count_++] = mover;
}

double Hit::meet_shapes(const Interval& interval, double now) {
  involve(event.a, now);
  if (!is_with_surface()) {
    involve(event.b, now);
    b_ = &interval.movers.mover[event.b];
    velocity_b_ = &interval.movers.path[event.b].arc.velocity;
  }

  const ShapePair pair(interval, event.pair(), is_with_surface(), now);
  Shapes& found = shapes.emplace(Shapes{});
  meeting.gap = kNever;
  material = pair.material;
  for_each_touch(interval, event, pair, [&](const Touch& touch) {
    ++found.points;
    if (-touch.gap.slope <= meeting.closing) return;
    meeting = encounter(touch.point.normal, touch.gap, pair.a.acceleration - pair.b.acceleration);
    material = touch.parts.material;
    found = {found.points, touch.parts.part_a, touch.parts.part_b, touch.point.arm_a,
             touch.point.arm_b};
  });
  return patience_of_shapes(pair, interval.duration);
}

inline void Hit::meet(const Interval& interval, double now) {
  const std::vector<Path>& paths = interval.movers.path;
  if (event.kind == Event::Kind::kBodies) {
    involve(event.a, now);
    involve(event.b, now);
    b_ = &interval.movers.mover[event.b];
    velocity_b_ = &interval.movers.path[event.b].arc.velocity;
    meeting = encounter(paths[event.a]
                            .arc.relative_to(paths[event.b].arc)
                            .relative_to(interval.wrapping.offset(event.image)),
                        paths[event.a].radius + paths[event.b].radius);
    material = combined(a_->material, b_->material);
  } else if (event.kind == Event::Kind::kSurface) {
    involve(event.a, now);
    const Surface& surface = interval.neighbours.surface(event.b);
    meeting =
        encounter(surface.shape, interval.arc_by_surface(event.pair(), now), paths[event.a].radius);
    material = combined(a_->material, surface.material);
  } else if (event.kind == Event::Kind::kLink) {
    const LinkPair& pair = interval.link_neighbours.pairs()[event.b];
    pair.for_each_mover([&](std::uint32_t mover) { involve(mover, now); });
    meeting = encounter(interval, pair, now);
    material = material_of(interval, pair);
    is_off_center = geometry_of(interval, pair) != nullptr;
  } else {
    for (const End& end : interval.graph[event.b]) {
      if (end.moves()) involve(end.mover, now);
    }
    meeting = encounter_at_limit(interval, event.b, now);
    material = {interval.graph.is_joint(event.b)
                    ? joint_at(interval, event.b).restitution
                    : interval.state.links.all[event.b].material.restitution};
  }
}

}  // namespace carom
