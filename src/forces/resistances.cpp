#include "forces/resistances.hpp"

#include <carom/limits.hpp>

#include <algorithm>
#include <cmath>

#include "base/room.hpp"
#include "dynamics/thresholds.hpp"
#include "forces/fields.hpp"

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
  restart_all(interval.arena, bodies_, places_, media_);
  const std::span<const Stiffness::Body> stiff = interval.fields.stiffness().bodies();
  if (!stiff.empty()) places_.resize(interval.movers.count(), Movers::kNone);
  for (const Stiffness::Body& each : stiff) {
    const std::uint32_t mover = interval.neighbours.movers_by_row()[each.row];
    places_[mover] = static_cast<std::uint32_t>(bodies_.size());
    bodies_.push_back({mover});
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
    list_media(interval, body.mover, {path.arc.position + travel / 2, path.radius, travel}, 0);
    const Relaxation ahead = relax(media_, path.arc.velocity, path.arc.acceleration + body.reaction,
                                   duration, KickKind::kMiddle);
    const Vec2 next_travel = gripped(ahead.velocity, ahead.grip) * duration;
    const double abrupt = largest_component(next_travel - travel) /
                          (kMostMisplaced * std::max(path.radius, largest_component(next_travel)));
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
  for (const auto& [id, acceleration] : state.reactions) {
    const auto row = state.bodies.find(id);
    Body* const body = row ? find(interval.neighbours.movers_by_row()[*row]) : nullptr;
    if (body == nullptr) continue;
    body->reaction = acceleration;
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
    body.has_company |= !interval.state.links.at(interval.movers.id[body.mover]).empty();
  }
}

void Resistances::list_media(const Interval& interval, std::uint32_t mover, const Sweep& sweep,
                             double time) {
  const State& state = interval.state;
  const Matter& matter = state.bodies.matter[interval.movers.mover[mover].row];
  interval.budget.spend(state.forces.all.entries().size() / kForcesPerWork);
  media_.clear();
  interval.fields.media().for_each(
      state, matter, sweep.center, time,
      [&](const auto& def) { return exposure(def, matter, sweep, interval.wrapping); },
      [&](const Medium& medium) { media_.push_back(medium); });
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
    const Vec2 middle = bodies.all[slot].position + velocity * (kick.duration / 2 - kick.lag);
    list_media(interval, body->mover,
               {middle, interval.movers.path[body->mover].radius, velocity * kick.duration},
               kick.time);
    body->others = bodies.applied[slot].linear;
    body->relaxation =
        relax(media_, velocity, body->others + body->reaction, kick.substep, kind_of(kick));
    // Only absurd forces take more rounds than were planned for, and may do so in every kick.
    constexpr int kUsualRounds = 16;
    if (body->relaxation.rounds > kUsualRounds)
      interval.budget.spend(std::uint64_t{4} * body->relaxation.rounds);
  }
  // In a loop of its own, so that no body waits for the roots and divisions of the one before.
  for (Body* const body : by_rung_[kick.rung]) {
    const std::uint32_t slot = interval.movers.mover[body->mover].slot;
    const Vec2 velocity = bodies.velocities[slot].linear;
    // On a guess, constant drag would spend itself on a weight that a floor is about to carry.
    const bool waits = !body->has_reaction && velocity == Vec2{};
    const Vec2 after = gripped(body->relaxation.velocity, waits ? 0 : body->relaxation.grip);
    body->taken = body->relaxation.velocity - after;
    // Set and not added, as it may be below the rounding of the forces that cancel in it.
    bodies.applied[slot].linear = (after - velocity) / kick.duration - body->reaction;
  }
}

void Resistances::hold(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  for (Body* const body : by_rung_[kick.rung]) {
    const std::uint32_t slot = interval.movers.mover[body->mover].slot;
    const Vec2 velocity = bodies.velocities[slot].linear;
    body->reaction = (velocity - bodies.velocities_before[slot].linear) / kick.duration -
                     bodies.applied[slot].linear;
    body->has_reaction = true;
    if (kick.drift == 0)
      interval.state.reactions.push_back({interval.movers.id[body->mover], body->reaction});

    // It only ever shortens the velocity that contacts left, which no wall objects to.
    const Vec2 held = gripped(velocity + body->taken, body->relaxation.grip);
    if (held == Vec2{} || body->taken == Vec2{}) {
      body->taken += velocity - held;
      bodies.velocities[slot].linear = held;
      bodies.applied[slot].linear += (held - velocity) / kick.duration;
    }
    body->pull = bodies.applied[slot].linear - body->others;
  }
}

void Resistances::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  for (const Body* const body : by_rung_[kick.rung]) {
    const std::uint32_t slot = interval.movers.mover[body->mover].slot;
    const Vec2 mean = bodies.mean_velocities()[slot].linear;
    // At either end of the interval the body truly travels at the velocity of its substep. What the
    // steady forces do on the difference is work that the media took or gave.
    Vec2 unseen;
    if (kick.lag == 0) unseen = mean - bodies.velocities[slot].linear;
    if (kick.drift == 0) unseen = mean - bodies.velocities_before[slot].linear;
    book(interval, *body, mean * kick.duration,
         dot(interval.movers.free_acceleration(body->mover), unseen) * kick.duration);
  }
}

void Resistances::account_detour(const Interval& interval, std::uint32_t mover, Vec2 detour) {
  if (const Body* const body = find(mover)) book(interval, *body, detour, 0);
}

/// `more_work` is for each unit of mass.
void Resistances::book(const Interval& interval, const Body& body, Vec2 travel, double more_work) {
  const Relaxation& law = body.relaxation;
  const double work = dot(body.pull, travel) + more_work;
  const double lifting = dot(law.lift, travel);
  const double viscous = work - lifting + dot(body.taken, travel) * law.grip_rate;
  const double driving = lifting + law.driving_share * viscous + dot(law.driving_bias, travel);
  const double mass = interval.movers.mover[body.mover].mass();
  interval.state.tally.added_energy += mass * driving;
  interval.state.tally.lost.drag -= mass * (work - driving);
}

}  // namespace carom
