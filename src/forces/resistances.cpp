#include "forces/resistances.hpp"

#include <carom/limits.hpp>

#include <algorithm>
#include <cmath>

#include "base/room.hpp"
#include "dynamics/free_body_notes.hpp"
#include "dynamics/thresholds.hpp"
#include "forces/fields.hpp"
#include "state/geometry.hpp"

namespace carom {
namespace {

// A kick is exact for a steady law, so a body alone needs only enough to see its law change.
constexpr double kSubstepsAlone = 16;
// Unless its velocity changes abruptly. A substep may then misplace it by this share of its radius,
// or of the way that it goes on to travel in an interval.
constexpr double kMostMisplaced = 0.01;
// Contacts and rods see only a body's own mass, so they learn of its resistance rate × substep²
// seconds late. This is the share of the interval that they may.
constexpr double kMostLag = 1e-3;
// The kicks that all of the bodies may ask for in an interval, beyond what each has alone.
constexpr double kMostResistedKicks = 2e6;
// Weighing this many forces on a body costs about as much as a look at a neighbour.
constexpr std::size_t kForcesPerWork = 8;
// In radii of gyration, squared. A shorter arm is the rounding of none.
constexpr double kLeastArmSquared = 1e-24;

KickKind kind_of(const Kick& kick) {
  if (kick.drift == 0) return KickKind::kLast;
  return kick.lag == 0 ? KickKind::kFirst : KickKind::kMiddle;
}

/// What the media would do to the body if something stopped it.
Vec2 pressure_of(std::span<const Medium> media) {
  Vec2 sum;
  for (const Medium& medium : media) sum += medium.lift + medium.velocity * medium.rate_at({});
  return sum / std::max(1.0, largest_component(sum) / limits::kMaxMagnitude);
}

}  // namespace

Resistances::Body* Resistances::find(std::uint32_t mover) {
  return mover < places_.size() && places_[mover] < bodies_.size() ? &bodies_[places_[mover]]
                                                                   : nullptr;
}

void Resistances::enrol(const Interval& interval, Islands& islands) {
  restart_all(interval.arena, bodies_, places_, media_, spin_media_);
  const std::span<const Stiffness::Body> stiff = interval.fields.stiffness().bodies();
  if (!stiff.empty()) places_.resize(interval.movers.count(), Movers::kNone);
  for (const Stiffness::Body& each : stiff) {
    const std::uint32_t mover = interval.neighbours.movers_by_row()[each.row];
    places_[mover] = static_cast<std::uint32_t>(bodies_.size());
    const Bodies& all = interval.state.bodies;
    const bool feels_torque = all.geometry[each.row] || all.traits[each.row].spin_drag > 0;
    bodies_.push_back({mover, feels_torque && interval.movers.mover[mover].inverse_inertia > 0});
  }
  recall_reactions(interval);
  if (stiff.empty()) return;
  find_company(interval);

  const double duration = interval.duration;
  const double most =
      std::max(kMostResistedKicks / static_cast<double>(stiff.size()), kSubstepsAlone);
  for (std::size_t place = 0; place < stiff.size(); ++place) {
    const auto& [row, viscous, dry, paced] = stiff[place];
    const Body& body = bodies_[place];
    Path& path = interval.movers.path[body.mover];
    const Vec2 travel = path.arc.velocity * duration;
    list_media(interval, body.mover, {.position = path.arc.position + travel / 2},
               velocity_of(interval.movers, body.mover), duration, 0);
    const Relaxation ahead =
        relax(media_, path.arc.velocity, path.arc.acceleration + body.linear.reaction, duration,
              KickKind::kMiddle);
    const Vec2 next_travel = gripped(ahead.velocity, ahead.grip) * duration;
    const Geometry* const geometry = interval.state.bodies.geometry[row].get();
    const double size = geometry != nullptr ? geometry->thickness : path.radius;
    const double abrupt = largest_component(next_travel - travel) /
                          (kMostMisplaced * std::max(size, largest_component(next_travel)));
    const double stops = viscous * Stiffness::kMostChange;  // Rate × duration.
    const double coupled = body.has_company ? std::min(stops, std::sqrt(stops / kMostLag)) : 0;
    const double wanted =
        std::max({std::min(viscous + dry, kSubstepsAlone), coupled,
                  std::min(std::max(std::min(viscous, abrupt), paced), most_substeps(interval))});
    islands.tether(interval, body.mover, std::min(wanted, most));
    path.arc.acceleration += pressure_of(media_);
  }
}

void Resistances::recall_reactions(const Interval& interval) {
  State& state = interval.state;
  for (const auto& [id, acceleration, angular_acceleration] : state.reactions) {
    const auto row = state.bodies.find(id);
    Body* const body = row ? find(interval.neighbours.movers_by_row()[*row]) : nullptr;
    if (body == nullptr) continue;
    body->linear.reaction = acceleration;
    body->angular.reaction.x = angular_acceleration;
    body->has_reaction = true;
  }
  state.reactions.clear();
  if (!bodies_.empty()) make_room(state.reactions, state.bodies.rows());
}

void Resistances::find_company(const Interval& interval) {
  const std::vector<Path>& paths = interval.movers.path;
  const auto meet = [&](std::uint32_t mover, Vec2 other_velocity) {
    Body* const body = find(mover);
    if (body == nullptr) return;
    const Arc& arc = paths[mover].arc;
    body->has_company |= length(arc.velocity - other_velocity) >
                         rest_speed(1, length(arc.acceleration), interval.duration);
  };
  for (const Pair& pair : interval.neighbours.body_pairs()) {
    meet(pair.a, paths[pair.b].arc.velocity);
    meet(pair.b, paths[pair.a].arc.velocity);
  }
  for (const Pair& pair : interval.neighbours.surface_pairs()) meet(pair.a, {});
  for (Body& body : bodies_) {
    body.has_company |= interval.state.is_joined(interval.movers.id[body.mover]);
  }
}

/// For a way of `duration` seconds, in whose middle the body has this pose.
void Resistances::list_media(const Interval& interval, std::uint32_t mover, const RigidBody& pose,
                             const Twist& velocity, double duration, double time) {
  const State& state = interval.state;
  const std::uint32_t row = interval.movers.mover[mover].row;
  const Geometry* const geometry = state.bodies.geometry[row].get();
  const std::size_t parts = geometry != nullptr ? geometry->parts.size() : 0;
  interval.budget.spend(state.forces.all.entries().size() / kForcesPerWork + parts);
  const Sweep sweep{pose.position, interval.movers.path[mover].radius, velocity.linear * duration,
                    geometry, state.bodies.motion[row].angle + pose.angle};
  media_.clear();
  interval.fields.media().for_each(
      state, state.bodies.traits[row],
      {state.bodies.matter[row], sweep, velocity.linear, velocity.angular, time},
      [&](const Medium& medium) { media_.push_back(medium); });
}

/// After its velocity, and from the new one. That order stays stable however stiff the fluid is.
void Resistances::relax_spin(const Interval& interval, const Kick& kick, SolverBodies& bodies,
                             Body& body) {
  const Mover& mover = interval.movers.mover[body.mover];
  const double unit_inertia = interval.state.bodies.matter[mover.row].unit_inertia;
  const double spin = bodies.velocities[mover.slot].angular;
  const Vec2 velocity = gripped(body.linear.relaxation.velocity, body.linear.relaxation.grip);
  spin_media_.clear();
  for (const Medium& medium : media_) {
    spin_media_.push_back({.linear = medium.spin_linear,
                           .quadratic = medium.spin_quadratic,
                           .lift = {cross(medium.arm, medium.lift) / unit_inertia, 0},
                           .drives = medium.drives});
    const double arm_squared = length_squared(medium.arm);
    if (arm_squared <= kLeastArmSquared * unit_inertia) continue;
    // The force at the arm draws the spin toward that at which it would have no moment.
    const double neutral = spin + cross(medium.arm, medium.velocity - velocity) / arm_squared;
    spin_media_.push_back({.velocity = {neutral, 0},
                           .linear = medium.rate_at(velocity) * arm_squared / unit_inertia,
                           .drives = medium.drives});
  }
  Freedom& turning = body.angular;
  double& applied = bodies.applied[mover.slot].angular;
  turning.others.x = applied;
  turning.relaxation =
      relax(spin_media_, {spin, 0}, turning.others + turning.reaction, kick.substep, kind_of(kick));
  applied = (turning.relaxation.velocity.x - spin) / kick.duration - turning.reaction.x;
  turning.pull.x = applied - turning.others.x;
}

/// The media are solved together. So each is taken at the velocity that came of that, and whichever
/// depends on it the most gets the rest once the kick is over.
void Resistances::note_media(const Interval& interval, const Kick& kick, Body& body) const {
  const Vec2 velocity = gripped(body.linear.relaxation.velocity, body.linear.relaxation.grip);
  body.noted = {};
  double top_rate = -1;
  for (const Medium& medium : media_) {
    body.noted +=
        medium.note(interval.state, interval.movers.mover[body.mover].row, velocity, kick.duration);
    const double rate = medium.constant > 0 ? kNever : medium.rate_at(velocity);
    if (rate <= top_rate) continue;
    top_rate = rate;
    body.stiffest = medium.type;
  }
}

bool Resistances::load(const Interval& interval, std::uint8_t rung) {
  by_rung_[rung].restart(interval.arena);
  for (Body& body : bodies_) {
    if (interval.movers.mover[body.mover].batch == rung) by_rung_[rung].push_back(&body);
  }
  interval.budget.plan(std::uint64_t{3} * by_rung_[rung].size() * kSubstepLadder[rung]);
  return !by_rung_[rung].empty();
}

void Resistances::accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  for (Body* const body : by_rung_[kick.rung]) {
    const std::uint32_t slot = interval.movers.mover[body->mover].slot;
    const Vec2 velocity = bodies.velocities[slot].linear;
    // The kicks' stretches of the way join up, so that a fast body skips no part of a region.
    RigidBody middle = bodies.all[slot];
    middle.move_by(bodies.velocities[slot] * (kick.duration / 2 - kick.lag));
    list_media(interval, body->mover, middle, bodies.velocities[slot], kick.duration, kick.time);
    body->linear.others = bodies.applied[slot].linear;
    body->linear.relaxation = relax(media_, velocity, body->linear.others + body->linear.reaction,
                                    kick.substep, kind_of(kick));
    // Only absurd forces take more rounds than were planned for, and may do so in every kick.
    constexpr int kUsualRounds = 16;
    if (body->linear.relaxation.rounds > kUsualRounds)
      interval.budget.spend(std::uint64_t{4} * body->linear.relaxation.rounds);
    if (is_measured(interval, body->mover)) note_media(interval, kick, *body);
    if (body->turns) relax_spin(interval, kick, bodies, *body);
  }
  // In a loop of its own, so that no body waits for the roots and divisions of the one before.
  for (Body* const body : by_rung_[kick.rung]) {
    const std::uint32_t slot = interval.movers.mover[body->mover].slot;
    const Vec2 velocity = bodies.velocities[slot].linear;
    // On a guess, constant drag would spend itself on a weight that a floor is about to carry.
    const bool waits = !body->has_reaction && velocity == Vec2{};
    const Vec2 after =
        gripped(body->linear.relaxation.velocity, waits ? 0 : body->linear.relaxation.grip);
    body->linear.taken = body->linear.relaxation.velocity - after;
    // Set and not added, as it may be below the rounding of the forces that cancel in it.
    bodies.applied[slot].linear = (after - velocity) / kick.duration - body->linear.reaction;
  }
}

void Resistances::hold(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  for (Body* const body : by_rung_[kick.rung]) {
    const std::uint32_t slot = interval.movers.mover[body->mover].slot;
    const Vec2 velocity = bodies.velocities[slot].linear;
    const Twist change = bodies.velocities[slot] - bodies.velocities_before[slot];
    body->linear.reaction = change.linear / kick.duration - bodies.applied[slot].linear;
    if (body->turns)
      body->angular.reaction.x = change.angular / kick.duration - bodies.applied[slot].angular;
    body->has_reaction = true;
    if (kick.drift == 0) {
      interval.state.reactions.push_back(
          {interval.movers.id[body->mover], body->linear.reaction, body->angular.reaction.x});
    }

    // It only ever shortens the velocity that contacts left, which no wall objects to.
    const Vec2 held = gripped(velocity + body->linear.taken, body->linear.relaxation.grip);
    if (held == Vec2{} || body->linear.taken == Vec2{}) {
      body->linear.taken += velocity - held;
      bodies.velocities[slot].linear = held;
      bodies.applied[slot].linear += (held - velocity) / kick.duration;
    }
    body->linear.pull = bodies.applied[slot].linear - body->linear.others;
  }
}

void Resistances::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  for (const Body* const body : by_rung_[kick.rung]) {
    const std::uint32_t slot = interval.movers.mover[body->mover].slot;
    const Twist mean = bodies.mean_velocities()[slot];
    // At either end of the interval the body truly travels at the velocity of its substep. What the
    // steady forces do on the difference is work that the media took or gave.
    Twist unseen;
    if (kick.lag == 0) unseen = mean - bodies.velocities[slot];
    if (kick.drift == 0) unseen = mean - bodies.velocities_before[slot];
    book(interval, *body, mean * kick.duration, unseen * kick.duration);
    if (!is_measured(interval, body->mover)) continue;
    const Mover& mover = interval.movers.mover[body->mover];
    interval.state.free_bodies.add(
        mover.row, body->stiffest,
        (body->linear.pull * kick.duration - body->noted) * mover.mass());
  }
}

void Resistances::account_detour(const Interval& interval, std::uint32_t mover,
                                 const Twist& detour) {
  if (const Body* const body = find(mover)) book(interval, *body, detour, {});
}

void Resistances::book(const Interval& interval, const Body& body, const Twist& travel,
                       const Twist& unseen) {
  State& state = interval.state;
  const Mover& mover = interval.movers.mover[body.mover];
  body.linear.book(state.tally, mover.mass(), travel.linear,
                   dot(interval.movers.free_acceleration(body.mover), unseen.linear));
  if (!body.turns) return;
  body.angular.book(state.tally, 1 / mover.inverse_inertia, {travel.angular, 0},
                    state.bodies.push[mover.row].torque * mover.inverse_inertia * unseen.angular);
}

/// `more_work` is for each unit of mass.
void Resistances::Freedom::book(Tally& tally, double mass, Vec2 travel, double more_work) const {
  const Relaxation& law = relaxation;
  const double work = dot(pull, travel) + more_work;
  const double lifting = dot(law.lift, travel);
  const double viscous = work - lifting + dot(taken, travel) * law.grip_rate;
  const double driving = lifting + law.driving_share * viscous + dot(law.driving_bias, travel);
  tally.added_energy += mass * driving;
  tally.lost.drag -= mass * (work - driving);
}

}  // namespace carom
