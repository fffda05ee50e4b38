#include "joints/rod.hpp"

#include <algorithm>
#include <cmath>

#include "dynamics/free_body_notes.hpp"
#include "impacts/snapping.hpp"
#include "joints/link_load.hpp"

namespace carom {
namespace {

// A truss sags by the stretch of its rods times the square of its length, so one of more triangles
// than this is stiffer in proportion.
constexpr double kShortTruss = 4;

// A share of the length in an interval. A rope whose ends close by this is going slack, and needs
// no reel.
constexpr double kGoingSlack = 1e-3;
// Stretched by more than this share, a rope has missed the impact of snapping taut.
constexpr double kOverdue = 1e-3;

double shortening_speed(const LinkShape& shape, const RigidBodies& bodies) {
  Row row;
  shape.linearize(bodies, row);
  return row.speed(bodies.velocities);
}

}  // namespace

Rod::Rod(const Interval& interval, std::uint32_t link, std::size_t triangles,
         BodyGatherer& gatherer, DirectSolver& solver)
    : shape_(interval, link, gatherer),
      link_(link),
      row_(static_cast<std::uint32_t>(solver.rows.size())),
      is_rope_(interval.state.links.all[link].type == LinkType::kRope),
      least_yield_(square(kShortTruss / std::max(static_cast<double>(triangles), kShortTruss))),
      force_(interval.state.links.load[link].force) {
  const RigidBodies& bodies = solver.bodies;
  solver.rows.push_back({});
  LinkLoad& load = interval.state.links.load[link];
  load.slack = 0;  // Only a cloth has any, and this may have been torn from one.
  if (load.is_implicit) {
    spring_.emplace(interval.state.links.all[link], load);
    const double distance = shape_.distance(bodies, 0);
    is_adjusted_ =
        is_users_work(interval, load, was_placed(interval, link), distance != load.reeled);
    if (is_adjusted_) load.stretch = distance - load.reeled;
    reel_ = plan_reel(interval, link, distance - load.stretch, false);
  } else {
    start_reel(interval, bodies);
  }
  const Vec2 place = interval.movers.path[any_mover(interval.graph[link])].arc.position;
  rounding_ = kExact * reel_.end + touch_tolerance(0, place);
}

void Rod::start_reel(const Interval& interval, const RigidBodies& bodies) {
  LinkLoad& load = interval.state.links.load[link_];
  const double distance = shape_.distance(bodies, 0);
  const double own_length = interval.state.links.all[link_].length;
  bool is_placed = was_placed(interval, link_);
  // Lengths that were rounded would stress a truss, so a rod that nearly fits is held as it stands.
  if (is_placed && least_yield_ < 1 && std::abs(distance - own_length) <= kYielding * own_length) {
    load.reeled = distance;
    load.is_reeled_in = true;
    is_placed = false;
  }
  reel_ = plan_reel(interval, link_, distance, is_placed);
  if (is_rope_) force_ = std::max(force_, 0.0);  // It may have pushed while it was reeled.

  // A rope that only pulled would let its load fly on at the speed of the reel.
  if (is_rope_ && reel_.end < reel_.start) {
    is_rope_ = shortening_speed(shape_, bodies) * interval.duration >= kGoingSlack * reel_.start;
    if (is_rope_) {
      reel_.end = load.reeled = reel_.start;
      load.is_reeled_in = false;
    }
  }
  is_adjusted_ = is_users_work(interval, load, is_placed, reel_.turns());
}

bool Rod::is_set_going(const Interval& interval, const RigidBodies& bodies) const {
  return !is_rope_ && !spring_ &&
         std::abs(shortening_speed(shape_, bodies)) * interval.duration > kJerking * reel_.end;
}

void Rod::linearize(const RigidBodies& bodies, double duration, Row& row) {
  distance_ = shape_.linearize(bodies, row);
  row.impulse = force_ * duration;
}

void Rod::prepare(const Interval& interval, const Kick& kick, bool is_compliant,
                  const DirectSolver& solver, std::span<const Twist> accelerations, Row& row) {
  inverse_mass_ = solver.inverse_mass(row);
  double error = distance_ - reel_.at(kick.time / interval.duration);
  if (is_rope_) error = std::max(error, 0.0);
  if (spring_) error -= spring_->stretch();
  row.compliance =
      is_compliant ? loop_compliance(kick, inverse_mass_, error, reel_.end, least_yield_) : 0;
  next_length_ = reel_.at((kick.time + kick.drift) / interval.duration) + (1 - kBaumgarte) * error;
  if (kick.drift == 0) {
    steady_speed_ = row.compliance * force_ * kick.duration;  // Its stretch goes on bearing that.
  } else {
    steady_speed_ = is_rope_ ? std::min(distance_ - reel_.end, 0.0) / kick.drift : 0;
  }
  if (spring_) {
    const double unloaded = spring_->unloaded_stretch(kick);
    row.compliance += spring_->stretch_per_impulse(kick) / kick.substep;
    next_length_ += unloaded;
    steady_speed_ += (spring_->stretch() - unloaded) / kick.substep;
  }

  const bool is_slack =
      is_rope_ && force_ == 0 &&
      (kick.drift == 0 || is_about_to_snap(interval, kick, solver.bodies, accelerations, row));
  row.bound(is_rope_ ? 0 : -Row::kUnbounded, spare_impulse(interval.state, link_));
  if (is_slack || has_snapped(interval.state, link_)) row.bound(0, 0);
  row.impulse = std::clamp(row.impulse, row.least, row.most);
}

/// If so it is left to the impact loop.
bool Rod::is_about_to_snap(const Interval& interval, const Kick& kick, const RigidBodies& bodies,
                           std::span<const Twist> accelerations, const Row& row) const {
  const double opening = -row.speed(bodies.velocities);
  if (opening <= 0 || reels() || distance_ >= reel_.end * (1 + kOverdue)) return false;
  const double sideways_squared =
      length_squared(shape_.relative(bodies.velocities)) - square(opening);
  // Over pulleys, ends that fall alike pull on it too.
  const double pull =
      std::max(length(shape_.relative(accelerations)), std::abs(row.speed(accelerations))) +
      std::max(sideways_squared, 0.0) / reel_.end;
  // Twice what the impact loop asks for, so that it is sure to take the rope.
  return opening >
         2 * snapping_speed(interval, interval.state.links.all[link_], pull, kick.substep);
}

void Rod::aim(const RigidBodies& bodies, const Kick& kick, Aim aim, int iteration, Row& row) const {
  row.tolerance = tolerance_for(kick, iteration, row, reel_.end, rounding_);
  if (kick.drift == 0 || aim == Aim::kSpeed) {
    row.target = steady_speed_;
  } else {
    row.target = row.speed(bodies.velocities) +
                 (shape_.distance(bodies, kick.drift) - next_length_) / kick.drift;
  }
}

bool Rod::is_stable(const Kick& kick, const Row& row) const {
  return std::abs(row.impulse) * inverse_mass_ * kick.drift <=
         kUnstableStrain * std::max(reel_.end, distance_);
}

bool Rod::holds(const DirectSolver& solver, const Kick& kick, const Row& row) const {
  const double stretch = solver.shortfall(row) * kick.drift;
  return std::abs(stretch) <= kAcceptable * std::max(reel_.end, distance_) + rounding_ ||
         row.impulse == (stretch > 0 ? row.most : row.least);
}

void Rod::record(const Interval& interval, const Kick& kick, const DirectSolver& solver,
                 const Row& row) {
  total_impulse_ += row.impulse;
  add_tension(interval, link_, row.impulse, distance_);
  note_pull(interval, link_, row, row.impulse);
  if (row.impulse == row.most && row.least < row.most && solver.shortfall(row) > row.tolerance) {
    const double step_end = time_of(interval.state) + 1 / interval.state.settings.rate;
    const double time_left = step_end - (interval.start_time + kick.time + kick.drift / 2);
    snap(interval.state, link_, solver.shortfall(row) / inverse_mass_ + force_ * time_left);
  }
  force_ = row.impulse / kick.duration;
  if (kick.drift == 0)
    remember_force(interval.state.links.load[link_], force_, total_impulse_ / interval.duration);
}

}  // namespace carom
