#include "joints/joint_rows.hpp"

#include <algorithm>
#include <cmath>

#include "dynamics/thresholds.hpp"
#include "impacts/snapping.hpp"
#include "joints/link_load.hpp"

namespace carom {
namespace {

// A joint carries its load as a lever does, which would magnify any give into a sag.
constexpr double kLeastYield = 1e-3;
// Joints are made where their bodies stand, and so seldom disagree. They yield at this many times
// the error that a rod does.
constexpr double kLateYield = 50;
// Shares of the size. A greater error than the first is reeled in, since mending it by speed would
// fling the bodies. So is one above the second, if a body was put there.
constexpr double kSlightError = 1e-3;
constexpr double kPlacedError = 1e-8;
// A reel takes in this share of the error in a step, or else this share of the size.
constexpr double kReelShare = 0.25;
constexpr double kLeastReel = 0.5;
// One that leaves more than this share is stuck.
constexpr double kStuck = 0.99;
// A motor that has less than this share of its speed may be jammed.
constexpr double kStalled = 0.1;

}  // namespace

JointRows::JointRows(const Interval& interval, std::uint32_t tie, bool is_damped,
                     BodyGatherer& gatherer, DirectSolver& solver)
    : joint_(&joint_at(interval, tie)),
      load_(&joint_load_at(interval, tie)),
      shape_(interval, tie, gatherer),
      first_row_(static_cast<std::uint32_t>(solver.rows.size())),
      tie_(tie),
      is_damped_(is_damped),
      size_(carom::size_of(interval.movers, interval.graph[tie])),
      swing_(swing_of(interval, tie)),
      rounding_(
          kExact * size_ +
          touch_tolerance(0, interval.movers.path[any_mover(interval.graph[tie])].arc.position)),
      pose_(shape_.locate(solver.bodies, 0)) {
  list_parts();
  plan_reels(interval, solver.bodies);
  const auto forces = std::exchange(load_->row_forces, {});
  solver.rows.resize(first_row_ + count_, {});
  for_each_row(*this, solver.rows, [&](const Part& part, Row& row) {
    if (part.role != JointRole::kMotor && !part.is_locked) row.least = 0;
    force_in(*load_, part.role) = std::max(forces[static_cast<std::size_t>(part.role)], row.least);
  });
}

void JointRows::list_parts() {
  const Freedom travel = travel_of(*joint_);
  const bool is_pinned = locks(*joint_, travel);
  const auto& limits = joint_->limits;
  for (const Freedom freedom : kFreedoms) {
    const bool is_travel = freedom == travel;
    if (!locks(*joint_, freedom) && !(is_travel && load_->is_implicit)) continue;
    parts_[count_++] = {.role = lock_of(freedom),
                        .freedom = freedom,
                        .is_locked = true,
                        .rest = is_travel && is_pinned && limits ? limits->low : 0};
  }
  if (const auto& motor = joint_->motor; motor && !locks(*joint_, drive_of(*joint_))) {
    motor_ = &*motor;
    parts_[count_++] = {.role = JointRole::kMotor, .freedom = drive_of(*joint_)};
  }
  if (limits && !is_pinned) {
    parts_[count_++] = {.role = JointRole::kLowLimit, .freedom = travel, .rest = limits->low};
    parts_[count_++] = {
        .role = JointRole::kHighLimit, .freedom = travel, .sign = -1, .rest = limits->high};
  }
}

/// A reel stops as the interval ends, so it leaves the bodies no speed.
void JointRows::plan_reels(const Interval& interval, const RigidBodies& bodies) {
  const bool is_placed = any_end_was_placed(interval, tie_);
  const bool is_users = load_->was_adjusted || (is_placed && interval.state.parting_spawns);
  if (load_->is_implicit) {
    spring_.emplace(*joint_, *load_);
    if (is_users) load_->stretch = pose_[travel_of(*joint_)];
  }

  const std::span<Part> parts = std::span(parts_).first(count_);
  double worst = 0;
  for (Part& part : parts) {
    const double error = part.error(pose_) - (is_sprung(part) ? load_->stretch : 0);
    // A limit that only pushed would let the bodies fly on at the speed of the reel.
    if (part.role > JointRole::kMotor && error < -kSlightError * size_of(part))
      part.is_locked = speed_of(part, bodies) * interval.duration < -kReelShare * error;
    if (!part.is_locked) continue;
    part.reel = {error, error};
    worst = std::max(worst, std::abs(error) / size_of(part));
  }

  const bool reels = worst > (is_placed ? kPlacedError : kSlightError);
  const double steps = interval.duration * interval.state.settings.rate;
  const double left =
      reels ? 1 - std::min(std::max(kReelShare, kLeastReel / worst) * steps, 1.0) : 0;
  for (Part& part : parts) part.reel = {reels ? part.reel.start : 0, part.reel.start * left};
  first_error_ = worst;
  reeled_ = reels ? worst * (1 - left) * size_ : 0;
  is_adjusted_ = is_users && (reels || (spring_ && load_->stretch != 0));
  load_->was_adjusted = is_users && left > 0;
}

double JointRows::speed_of(const Part& part, const RigidBodies& bodies) const {
  Row row;
  shape_.linearize(shape_.locate(bodies, 0), part.freedom, part.sign, row);
  return row.speed(bodies.velocities);
}

bool JointRows::is_set_going(const Interval& interval, const RigidBodies& bodies) const {
  return std::any_of(parts_.begin(), parts_.begin() + count_, [&](const Part& part) {
    return part.is_locked && !is_sprung(part) &&
           std::abs(speed_of(part, bodies)) * interval.duration > kJerking * size_of(part);
  });
}

bool JointRows::has_free_limits() const {
  const auto is_free_limit = [](const Part& part) {
    return part.role > JointRole::kMotor && !part.is_locked;
  };
  return std::ranges::count_if(parts_, is_free_limit) == 2 && !is_driven_to_limits(*joint_);
}

void JointRows::linearize(DirectSolver& solver, double duration) {
  pose_ = shape_.locate(solver.bodies, 0);
  for_each_row(*this, solver.rows, [&](const Part& part, Row& row) {
    shape_.linearize(pose_, part.freedom, part.sign, row);
    row.impulse = force_in(*load_, part.role) * duration;
  });
}

void JointRows::prepare(const Interval& interval, const Kick& kick, bool is_compliant,
                        const KickColumns& columns, DirectSolver& solver) {
  for_each_row(*this, solver.rows, [&](Part& part, Row& row) {
    if (part.is_locked) {
      prepare_lock(interval, kick, is_compliant ? solver.inverse_mass(row) : 0, part, row);
    } else if (part.role == JointRole::kMotor) {
      prepare_motor(interval, kick, columns, solver.bodies, part, row);
    } else {
      prepare_limit(interval, kick, columns, part, row);
    }
    if (load_->has_snapped) row.bound(0, 0);
    row.impulse = std::clamp(row.impulse, row.least, row.most);
  });
}

/// `inverse_mass` is the row's if it is to be compliant, and else 0.
void JointRows::prepare_lock(const Interval& interval, const Kick& kick, double inverse_mass,
                             Part& part, Row& row) const {
  const double error = part.error(pose_) - part.reel.at(kick.time / interval.duration) -
                       (is_sprung(part) ? load_->stretch : 0);
  const double reeling = (part.reel.end - part.reel.start) / interval.duration;
  row.compliance =
      loop_compliance(kick, inverse_mass, error / kLateYield, size_of(part), kLeastYield);
  // As the interval ends, its give goes on bearing its force.
  part.steady_speed =
      kick.drift == 0 ? row.compliance * force_in(*load_, part.role) * kick.duration : reeling;
  part.speed = reeling - kBaumgarte * error / kick.substep;
  if (!is_sprung(part)) return;
  const double relaxing = (spring_->unloaded_stretch(kick) - spring_->stretch()) / kick.substep;
  row.compliance += spring_->stretch_per_impulse(kick) / kick.substep;
  part.speed += relaxing;
  part.steady_speed += relaxing;
}

/// Before a drift it is speculative: it lets the room close, and no more.
void JointRows::prepare_limit(const Interval& interval, const Kick& kick,
                              const KickColumns& columns, Part& part, Row& row) const {
  const double room = part.error(pose_);
  const double slight = kSlightError * size_of(part);
  const bool is_loaded = force_in(*load_, part.role) > 0;
  bool is_held = true;
  if (kick.drift == 0) {
    is_held = room <= (is_loaded ? slight : kToleratedRounding * rounding_of(part));
    part.speed = 0;
  } else {
    part.speed = (room > 0 ? -room : kBaumgarte * std::min(-room, slight)) / kick.drift;
    // Twice what the impact loop asks for, so that it is sure to take the limit.
    const double pull = std::abs(row.speed(columns.last));
    is_held = is_loaded || room < -slight || joint_->restitution == 0 || !has_free_limits() ||
              -row.speed(columns.incoming) <= 2 * snapping_speed(interval, joint_->restitution,
                                                                 size_of(part), pull, kick.substep);
  }
  part.steady_speed = std::min(part.speed, 0.0);
  row.bound(0, is_held ? Row::kUnbounded : 0);
}

void JointRows::prepare_motor(const Interval& interval, const Kick& kick,
                              const KickColumns& columns, const RigidBodies& bodies, Part& part,
                              Row& row) const {
  const bool is_limited = part.freedom == travel_of(*joint_);
  part.speed = part.steady_speed = wanted_speed(*motor_, is_limited ? joint_->limits : std::nullopt,
                                                pose_[part.freedom], servo_inertia_, kick.substep);
  const auto is_reeled = [&](const Part& limit) {
    return limit.role > JointRole::kMotor && limit.is_locked;
  };
  double most = 0;
  if (!is_limited || std::ranges::none_of(parts_, is_reeled)) {
    const auto effort = effort_of(*motor_);
    most = effort
               ? *effort * kick.duration
               : motor_load(bodies).stalling_impulse(kick, columns, part.speed, interval.duration);
  }
  row.bound(-most, most);
}

MotorLoad JointRows::motor_load(const RigidBodies& bodies) const {
  if (drive_of(*joint_) != Freedom::kTurn) return {bodies, std::nullopt};
  return {bodies, bodies.locate(shape_.ends()[1], 0).seen_from({})};
}

void JointRows::weigh_servo(DirectSolver& solver, std::span<double> scratch) {
  std::ranges::fill(scratch, 0);
  for_each_row(*this, scratch, [&](const Part& part, double& change) {
    if (part.role != JointRole::kMotor) return;
    change = 1;
    solver.respond(scratch);
    // Another motor on the same motion makes it seem endless.
    servo_inertia_ = std::min(change, motor_load(solver.bodies).inertia());
  });
}

void JointRows::aim(const Kick& kick, Aim aim, int iteration, DirectSolver& solver) const {
  const bool follows_curve = aim == Aim::kPosition && kick.drift > 0;
  const JointPose next = follows_curve ? shape_.locate(solver.bodies, kick.drift) : pose_;
  for_each_row(*this, solver.rows, [&](const Part& part, Row& row) {
    row.tolerance = tolerance_for(kick, iteration, row, size_of(part), rounding_of(part));
    row.target = follows_curve ? part.speed : part.steady_speed;
    if (follows_curve && part.freedom != Freedom::kTurn)
      row.target += solver.speed(row) - (part.error(next) - part.error(pose_)) / kick.drift;
  });
}

Twist JointRows::reaction(const DirectSolver& solver) const {
  Twist sum;
  for_each_row(*this, solver.rows, [&](const Part& /*part*/, const Row& row) {
    sum += JointShape::reaction_to(row, row.impulse);
  });
  return sum;
}

bool JointRows::is_stable(const Kick& kick, const DirectSolver& solver) const {
  return largest_component(reaction(solver).linear) * swing_ * kick.drift <= 2 * kUnstableStrain;
}

bool JointRows::holds(const Kick& kick, const DirectSolver& solver) const {
  bool all = true;
  for_each_row(*this, solver.rows, [&](const Part& part, const Row& row) {
    if (!part.is_locked || row.mass == 0 || load_->has_snapped) return;
    all = all && std::abs(solver.shortfall(row)) * kick.drift <=
                     kAcceptable * size_of(part) + rounding_of(part);
  });
  return all;
}

double JointRows::strain(const Interval& interval, const DirectSolver& solver) const {
  if (load_->has_snapped || joint_->strength == Joint{}.strength) return 0;
  return strain_after(interval, tie_, reaction(solver));
}

void JointRows::snap(const Interval& interval, DirectSolver& solver) {
  const double before = std::min(strain_after(interval, tie_, {}), 1.0);
  const double share = (1 - before) / (strain(interval, solver) - before);
  // It reports all that was asked of it.
  add_reaction(interval, *load_, reaction(solver) * (1 - share));
  load_->has_snapped = true;
  for (std::uint32_t at = first_row_; at < first_row_ + count_; ++at) {
    const double impulse = solver.rows[at].impulse * share;
    solver.rows[at].bound(impulse, impulse);
    solver.set_impulse(at, impulse);
  }
}

double JointRows::advance_spring(const Kick& kick, const DirectSolver& solver, double& heat) {
  double taken = 0;
  for_each_row(*this, solver.rows, [&](const Part& part, const Row& row) {
    // A stretch pulls back, against the row.
    if (is_sprung(part) && spring_)
      taken = spring_->advance(kick, -row.impulse, load_->has_snapped, heat);
  });
  return taken;
}

void JointRows::add_work(const DirectSolver& solver, std::span<const Twist> velocities,
                         Work& work) const {
  for_each_row(*this, solver.rows, [&](const Part& part, const Row& row) {
    const double done = work.of(row, solver.bodies, velocities);
    if (part.role == JointRole::kMotor) {
      work.by_drivers += done;
    } else if (load_->has_snapped) {
      work.lost.breaks -= done;
    } else if (is_lossy(part)) {
      work.lost.impacts -= done;
    } else {
      work.lossless += done;
    }
  });
}

void JointRows::leave_out_lossy(std::span<double> by_row) const {
  for_each_row(*this, by_row, [&](const Part& part, double& value) {
    if (is_lossy(part)) value = 0;
  });
}

bool JointRows::is_powered(const DirectSolver& solver) const {
  bool any = false;
  for_each_row(*this, solver.rows, [&](const Part& part, const Row& row) {
    if (part.role != JointRole::kMotor || part.speed == 0) return;
    any = std::abs(row.impulse) < row.most || has_unlimited_motor(*joint_) ||
          std::abs(solver.speed(row)) < kStalled * std::abs(part.speed);
  });
  return any;
}

void JointRows::record(const Interval& interval, const Kick& kick, const DirectSolver& solver) {
  const Twist impulse = reaction(solver);
  add_reaction(interval, *load_, impulse);
  total_impulse_ += impulse.linear;
  double worst = 0;
  for_each_row(*this, solver.rows, [&](const Part& part, const Row& row) {
    force_in(*load_, part.role) = row.impulse / kick.duration;
    if (kick.drift > 0 || !part.is_locked || is_sprung(part) || load_->has_snapped) return;
    worst = std::max(worst, std::abs(part.error(pose_)) / size_of(part));
  });
  if (kick.drift > 0) return;
  // A jerk may open it, but the next interval must begin to close it.
  interval.budget.strained_joints |=
      std::min(worst, first_error_) > Reel::kLagging && worst > kStuck * first_error_;
  load_->peak =
      std::max({load_->peak * (is_damped_ ? kDampedPeakKept : kPeakKept),
                length(impulse.linear) / kick.duration, length(total_impulse_) / interval.duration,
                std::abs(force_in(*load_, JointRole::kTurn)) / size_});
}

}  // namespace carom
