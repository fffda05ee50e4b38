// How a batch and the impact loop hand bodies to each other.
#include <cmath>
#include <limits>
#include <utility>

#include "base/assert.hpp"
#include "dynamics/batch.hpp"

namespace carom {
namespace {

// Less than this share of its weight from contacts, and a body is falling freely.
constexpr double kUntouched = 1e-3;
// A share of its speed. Swinging or sliding round a curve changes it by less in a substep.
constexpr double kAbrupt = 0.05;

}  // namespace

SubstepMotion Batch::motion_of(const Interval& interval, std::uint32_t mover) const {
  const Mover& body = interval.movers.mover[mover];
  return is_resident(body) ? wide->bodies.motion_of(interval, mover) : bodies_.motion_of(body.slot);
}

/// Whether rods or contacts changed a body's velocity abruptly in the last kick.
bool Batch::is_jerked(const Mover& body, double radius) {
  if (body.articulated && blocks_.block_of(body)->linkage().were_jerked()) return true;
  const auto size_in = [&](const ArenaList<Twist>& column) {
    const auto [linear, angular] = column[body.slot];
    return largest_component(linear) + std::abs(angular) * radius;
  };
  return size_in(bodies_.accelerations) >
         2 * size_in(bodies_.applied) + kAbrupt * size_in(bodies_.velocities) / substep_;
}

Vec2 Batch::deflection_of(std::uint32_t mover) const {
  Vec2 sum;
  for (const SubstepForce* const force : forces_) sum += force->deflection_of(mover);
  return sum;
}

void Batch::publish(const Interval& interval, std::uint32_t mover) {
  Mover& body = interval.movers.mover[mover];
  if (ClothNodes* const keeper = cloths_.keeper_of(body)) {
    keeper->publish(interval, mover, substep_end_);
    return;
  }
  const std::size_t entry =
      is_resident(body) ? bodies_.count() + wide->bodies.place_of(mover) : body.slot;
  if (std::exchange(published_[entry], substeps_begun_) == substeps_begun_) return;

  const auto [arc, rotation] = path_of(interval, mover);
  body.rotation = rotation;
  interval.movers.path[mover].arc = arc;
  interval.movers.path[mover].since = substep_end_;
}

SubstepMotion Batch::path_of(const Interval& interval, std::uint32_t mover) {
  // A parabola keeps the energy of an impact exact. But a jerk, or the jolts in a crowd or a cloth,
  // say nothing about how a body accelerates between them, so there its path is the chord, unless
  // it is falling.
  const Mover& body = interval.movers.mover[mover];
  const Path& path = interval.movers.path[mover];
  const bool is_jolted =
      !body.is_driven() && (body.crowded || body.abuts || body.in_cloth ||
                            ((body.tethered || body.shaped) &&
                             (is_resident(body) || body.hinged || is_jerked(body, path.radius))));
  const SubstepMotion motion = motion_of(interval, mover);
  Vec2 acceleration = motion.arc.acceleration - deflection_of(mover);
  if (is_jolted) {
    const Vec2 free = interval.movers.free_acceleration(mover);
    const bool is_falling =
        largest_component(acceleration - free) < kUntouched * largest_component(free);
    acceleration = is_falling ? free : Vec2{};
  }
  Rotation rotation = motion.rotation;
  if (is_jolted) rotation.acceleration = 0;
  rotation.spin += rotation.acceleration * (substep_ / 2);
  return {{motion.arc.position, motion.arc.velocity + acceleration * (substep_ / 2), acceleration},
          rotation};
}

void Batch::add_waypoints(const Interval& interval, double now) {
  for (const std::uint32_t mover : members) {
    const Mover& body = interval.movers.mover[mover];
    if (!body.is_substepped() || body.exposed || cloths_.keeper_of(body) != nullptr) continue;
    const auto [arc, rotation] = path_of(interval, mover);
    interval.add_waypoint(mover, now, arc.from(now - substep_end_),
                          rotation.from(now - substep_end_));
  }
}

Twist Batch::velocity_change(const Interval& interval, std::uint32_t mover) const {
  const double middle = substep_end_ - substep_ / 2;
  const SubstepMotion before = motion_of(interval, mover);
  return {interval.movers.path[mover].from(middle).velocity - before.arc.velocity,
          interval.movers.rotation_from(mover, middle).spin - before.rotation.spin};
}

Vec2 Batch::direction_between(const Interval& interval, const Pair& pair) const {
  const Vec2 offset = motion_of(interval, pair.a).arc.position -
                      motion_of(interval, pair.b).arc.position -
                      interval.wrapping.offset(pair.image);
  return offset / (length(offset) + std::numeric_limits<double>::min());
}

void Batch::absorb(const Interval& interval, std::uint32_t mover) {
  const double early = substep_end_ - substep_ / 2 - interval.movers.path[mover].since;
  interval.movers.advance(mover, substep_end_);
  const Mover& body = interval.movers.mover[mover];
  if (ClothNodes* const keeper = cloths_.keeper_of(body)) {
    keeper->absorb(interval, mover);
    return;
  }
  const Arc& arc = interval.movers.path[mover].arc;
  const Twist acceleration{arc.acceleration, body.rotation.acceleration};
  const Twist velocity = velocity_of(interval.movers, mover) - acceleration * (substep_ / 2);
  if (is_resident(body)) {
    wide->bodies.set_motion(
        interval, mover,
        {{arc.position, velocity.linear, {}}, {body.rotation.angle, velocity.angular}});
    return;
  }
  RigidBody& solved = bodies_.all[body.slot];
  solved = rigid_body_of(interval.movers, mover);
  const Twist change = velocity - std::exchange(bodies_.velocities[body.slot], velocity);
  const Twist deflection{deflection_of(mover), 0};
  if (body.in_cloth || blocks_.block_of(body) != nullptr) {
    // The impact kept the energy of the path, which bends to the rows as well as to the forces.
    const Twist by_rows = acceleration - (bodies_.applied[body.slot] - deflection);
    owe(interval, body, -early * dot(solved.momentum_at(by_rows), change));
  }
  if (!body.tethered || forces_.empty()) return;
  kinks_.push_back({body.slot, change});
  // A chord bends to no force.
  if (arc.acceleration != (bodies_.accelerations[body.slot] - deflection).linear) return;
  for (SubstepForce* const force : forces_) force->account_detour(interval, mover, change * early);
}

/// For energy that the method took from a body between kicks.
void Batch::owe(const Interval& interval, const Mover& body, double energy) {
  if (body.in_cloth) {
    cloths_.cloth_of(body).take(energy);
  } else if (Block* const block = blocks_.block_of(body)) {
    block->linkage().owe(energy);
  } else if (interval.damps(body.material)) {
    interval.state.tally.lost.impacts += energy;
  }
}

void Batch::expose(const Interval& interval, std::uint32_t mover) {
  Mover& body = interval.movers.mover[mover];
  if (body.exposed) return;
  body.exposed = true;
  exposed_.push_back(mover);
  if (is_resident(body)) {
    wide->bodies.let_roam(interval, mover);
  } else if (cloths_.keeper_of(body) == nullptr) {
    ranges_[body.slot].reach = kAnywhere;
  }
  publish(interval, mover);
}

void Batch::pause(const Interval& interval, std::uint32_t mover) {
  const Mover& body = interval.movers.mover[mover];
  CAROM_ASSERT(body.batch == rung_ && body.tethered);
  // Otherwise its links would wind it up, kick after kick, while it goes nowhere.
  const double travelled = 1 - (substep_end_ - interval.movers.path[mover].since) / substep_;
  if (ClothNodes* const keeper = cloths_.keeper_of(body)) {
    keeper->pause(interval, mover, travelled);
  } else if (is_resident(body)) {
    const auto [arc, rotation] = motion_of(interval, mover);
    wide->bodies.set_motion(
        interval, mover,
        {{interval.movers.path[mover].arc.position, arc.velocity * travelled, {}},
         {body.rotation.angle, rotation.spin * travelled}});
    owe(interval, body, body.mass() * length_squared(arc.velocity) * (1 - square(travelled)) / 2);
  } else {
    const Vec2 velocity = bodies_.velocities[body.slot].linear;
    bodies_.all[body.slot] = rigid_body_of(interval.movers, mover);
    bodies_.velocities[body.slot].linear = velocity * travelled;
    if (body.shaped) bodies_.velocities[body.slot].angular *= travelled;
    owe(interval, body, body.mass() * length_squared(velocity) * (1 - square(travelled)) / 2);
  }
  paused_.push_back(mover);
  expose(interval, mover);
}

void Batch::release(const Interval& interval, std::uint32_t mover) {
  Mover& body = interval.movers.mover[mover];
  CAROM_ASSERT(body.batch == rung_ && !body.tethered);
  if (has_wide() && body.leans) wide->bodies.abandon(interval, mover);
  if (!is_resident(body)) {
    bodies_.abandon(body.slot);
    ranges_[body.slot].reach = kAnywhere;
  }
  body.batch = kNoBatch;
  interval.movers.let_fly(mover, interval.state.bodies);
}

}  // namespace carom
