#include "dynamics/rigid_contact.hpp"

#include <algorithm>

#include "dynamics/overlap_tolerance.hpp"
#include "dynamics/thresholds.hpp"
#include "joints/link_encounter.hpp"

namespace carom {
namespace {

using Kind = ContactShape::Kind;

// The share of an overlap that is undone in each interval, and the most that is, in radii.
constexpr double kRecovery = 0.2;
constexpr double kMostRecovery = 0.05;
// Undoing less, in radii, would only keep an island from falling quiet.
constexpr double kLeftOverlap = 1e-3;
// As a share of what counts as touching: the error that is too small to correct at all, so that a
// body at rest stays still.
constexpr double kHair = 1e-3;
// The error in radii that a crowd may be left with in a substep, after one iteration. It grows with
// each.
constexpr double kRoughlySolved = 1e-5;
// Shares of the inverse masses. A driven body may crush what it meets, so its contacts must yield.
// A peg may touch a link right beside a pin, where a rigid contact would fling the other end.
constexpr double kDriverCompliance = 0.04;
constexpr double kPegCompliance = 2e-4;
// A normal that turns by more than this cosine in a drift has passed through the other side.
constexpr double kSameSide = 0.5;

}  // namespace

RigidContact::RigidContact(const Interval& interval, Kind kind, Contact& contact, double substep,
                           BodyGatherer& gatherer, DirectSolver& solver)
    : shape_(interval, kind, contact.pair, gatherer),
      material_(interval.movers.mover[contact.pair.a].material),
      contact_(&contact),
      mover_(contact.pair.a),
      radius_(shape_.radius()),
      bounce_speed_(contact.bounce_speed_in(interval, substep)) {
  const Pair& pair = contact.pair;
  if (kind == Kind::kBodies) {
    material_ = combined(material_, interval.movers.mover[pair.b].material);
    radius_ = std::min(radius_, interval.movers.path[pair.b].radius);
    damps_ = interval.movers.mover[pair.a].limp || interval.movers.mover[pair.b].limp;
  } else {
    material_ = combined(material_, interval.neighbours.surface(pair.b).material);
    key_ = ContactMemory::key_of_surface(interval, pair);
  }
  // Any other overlap is left to the OverlapRepair.
  if (kind == Kind::kBodies && is_in_heap(interval, pair)) most_recovery_ = kMostRecovery * radius_;
  add_rows(interval, contact.load, solver);
}

RigidContact::RigidContact(const Interval& interval, LinkPair& pair, double substep,
                           BodyGatherer& gatherer, DirectSolver& solver)
    : shape_(interval, pair, gatherer),
      material_(material_of(interval, pair)),
      key_(memory_key(interval, pair)),
      mover_(first_mover(interval, pair)),
      radius_(pair.radius),
      most_recovery_(kMostRecovery * pair.radius) {
  // The solver sees even a pair at rest close by one substep's fall.
  pair.bounce_speed = std::max(pair.bounce_speed, pair.pressing * substep);
  bounce_speed_ = 2 * pair.bounce_speed;  // So that the impact loop is sure to take what is left.
  add_rows(interval, ContactMemory::recall(interval.state, key_), solver);

  double inverse_masses = 0;
  double compliance = pair.disc.moves() ? 0 : kPegCompliance;
  for_each_mover(interval, pair, [&](std::uint32_t mover) {
    inverse_masses += interval.movers.mover[mover].inverse_mass;
    damps_ |= interval.movers.mover[mover].limp;
    if (interval.movers.mover[mover].is_driven()) compliance = kDriverCompliance;
  });
  solver.rows[row_].compliance = compliance * inverse_masses;
}

void RigidContact::add_rows(const Interval& interval, const ContactLoad& load,
                            DirectSolver& solver) {
  row_ = static_cast<std::uint32_t>(solver.rows.size());
  rounding_ = touch_tolerance(radius_, interval.movers.path[mover_].arc.position);
  hair_ = touch_tolerance(kHair * radius_, interval.movers.path[mover_].arc.position);
  damps_ |= interval.damps(material_);
  is_crowded_ = interval.movers.mover[mover_].crowded;
  normal_force_ = load.normal_force;
  solver.rows.push_back({.least = 0});
  if (!has_friction()) return;
  tangent_force_ = load.tangent_force;
  solver.rows.push_back({.friction = material_.friction});
}

void RigidContact::linearize(DirectSolver& solver, double duration) {
  point_ = shape_.locate(solver.bodies, 0);
  shape_.linearize(solver.bodies, point_, point_.normal, solver.rows[row_]);
  solver.rows[row_].impulse = normal_force_ * duration;
  if (!has_friction()) return;
  shape_.linearize(solver.bodies, point_, perpendicular(point_.normal), solver.rows[row_ + 1]);
  solver.rows[row_ + 1].impulse = tangent_force_ * duration;
}

double RigidContact::recovery() const {
  if (point_.gap >= 0 || !point_.facing) return point_.facing ? -point_.gap : -radius_;
  if (-point_.gap < 2 * kLeftOverlap * radius_) return 0;
  return std::min(kRecovery * (-point_.gap - kLeftOverlap * radius_), most_recovery_);
}

/// Whether a blow has set one of its bodies flying free.
bool RigidContact::is_released(const Interval& interval) const {
  const auto flies = [&](std::uint32_t mover) {
    return !interval.movers.mover[mover].is_substepped();
  };
  return flies(mover_) || (shape_.kind() == Kind::kBodies && flies(contact_->pair.b));
}

void RigidContact::prepare(const Interval& interval, const Kick& kick,
                           std::span<const Twist> incoming, DirectSolver& solver,
                           StruckPairs& struck) {
  Row& normal = solver.rows[row_];
  is_held_ = !is_released(interval);
  if (kick.drift == 0) {
    is_held_ = is_held_ && point_.facing &&
               point_.gap <= (normal_force_ > 0 ? kStillTouching * radius_ : 2 * rounding_);
  } else if (is_held_ && normal_force_ == 0 && -normal.speed(incoming) > bounce_speed_) {
    // Impacts have failed for bodies that are collapsing.
    const bool is_collapsing = interval.movers.mover[mover_].is_collapsing();
    if (shape_.kind() == Kind::kSurface) {
      is_held_ = is_collapsing;
      if (!is_held_) struck.surfaces.push_back(contact_->pair);
    } else if (shape_.kind() == Kind::kBodies) {
      is_held_ = is_collapsing && interval.movers.mover[contact_->pair.b].is_collapsing();
      if (!is_held_) struck.bodies.push_back(contact_->pair);
    } else {
      is_held_ = false;  // The impacts of links are always predicted.
    }
  }
  for (Row& row : rows_in(solver)) {
    if (!is_held_) row.impulse = 0;
  }
}

void RigidContact::aim(const Kick& kick, int iteration, DirectSolver& solver) const {
  // Friction in a churning pile converges slowly, and goes on from where it is in the next kick.
  const double error =
      iteration == 0 ? hair_
                     : rounding_ + (is_crowded_ ? kRoughlySolved * radius_ * square(iteration) : 0);
  for (Row& row : rows_in(solver)) row.tolerance = error / kick.substep;
  Row& normal = solver.rows[row_];
  normal.target = 0;
  normal.most = is_held_ ? Row::kUnbounded : 0;
  if (!is_held_ || kick.drift == 0) return;

  const ContactPoint next = shape_.locate(solver.bodies, kick.drift);
  if (!point_.facing && (!next.facing || point_.gap < -kDeepestIntoSurface * radius_))
    normal.most = 0;
  // Aiming a hair outward keeps what the solver tolerates from adding up.
  const double least_gap = std::min(point_.gap + hair_, 0.0);
  const bool is_curved =
      next.normal != point_.normal && dot(next.normal, point_.normal) > kSameSide;
  normal.target = is_curved ? solver.speed(normal) + (least_gap - next.gap) / kick.drift
                            : (least_gap - point_.gap) / kick.drift;
}

void RigidContact::record(const Interval& interval, const Kick& kick, const DirectSolver& solver) {
  const double impulse = solver.rows[row_].impulse;
  CAROM_ASSERT(!(impulse < 0));
  normal_force_ = impulse / kick.duration;
  if (has_friction()) tangent_force_ = solver.rows[row_ + 1].impulse / kick.duration;
  if (impulse == 0 || contact_ == nullptr) return;

  Tally& tally = interval.state.tally;
  const Pair& pair = contact_->pair;
  if (shape_.kind() == Kind::kBodies) {
    tally.virial += impulse * (shape_.radius() + interval.movers.path[pair.b].radius) / 2;
  } else if (interval.neighbours.surface(pair.b).target.kind == Target::Kind::kBounds) {
    tally.bounds_impulse += impulse;
  }
}

void RigidContact::store(const Interval& interval, ContactMemory& memory) const {
  const ContactLoad load{normal_force_, normal_force_ > 0 ? tangent_force_ : 0};
  if (shape_.kind() == Kind::kBodies) {
    contact_->load = load;  // Those of the soft contacts are noted along with it.
  } else if (normal_force_ > 0) {
    memory.note(key_, load);
    if (shape_.kind() == Kind::kLink) interval.movers.mover[mover_].crowding = kCrowded;
  }
}

}  // namespace carom
