#include "dynamics/contact_rows.hpp"

#include <algorithm>
#include <cmath>

#include "base/assert.hpp"
#include "dynamics/free_body_notes.hpp"
#include "dynamics/overlap_tolerance.hpp"
#include "dynamics/participants.hpp"
#include "dynamics/static_friction.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {
namespace {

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
// Shares of the inverse masses, for a link. A driven body may crush what it meets, so that must
// yield. A peg may touch a link right beside a pin, where a rigid contact would fling the other
// end.
constexpr double kDriverCompliance = 0.04;
constexpr double kPegCompliance = 2e-4;
// A normal that turns by more than this cosine in a drift has passed through the other side.
constexpr double kSameSide = 0.5;

double compliance_on_link(const Interval& interval, const Contact& contact) {
  double inverse_masses = 0;
  double share = contact.link_pair(interval).other().moves() ? 0 : kPegCompliance;
  contact.for_each_mover(interval, [&](std::uint32_t mover) {
    inverse_masses += interval.movers.mover[mover].inverse_mass;
    if (interval.movers.mover[mover].is_driven()) share = kDriverCompliance;
  });
  return share * inverse_masses;
}

}  // namespace

ContactRows::ContactRows(const Interval& interval, Contact& contact, const ContactShape& shape,
                         double substep, const RigidBodies& bodies, ArenaList<Row>& rows)
    : contact_(&contact),
      row_(static_cast<std::uint32_t>(rows.size())),
      material_(contact.material(interval)),
      damps_(interval.damps(material_)),
      may_be_solved_roughly_(interval.movers.mover[contact.pair.a].crowded &&
                             (contact.manifold == nullptr || damps_) && !has_static_friction()),
      rolls_(material_.rolling_resistance > 0 && shape.can_roll(bodies)),
      has_belt_(has_friction() && Participants(interval, contact).has_belt(interval)),
      is_one_way_(Participants(interval, contact).has_one_way(interval)),
      radius_(contact.radius(interval)),
      rounding_(touch_tolerance(radius_, interval.movers.path[contact.pair.a].arc.position)),
      hair_(touch_tolerance(kHair * radius_, interval.movers.path[contact.pair.a].arc.position)),
      bounce_speed_(contact.bounce_speed_in(interval, substep)),
      point_(shape.locate(bodies, 0)),
      normal_force_(contact.load.normal_force),
      tangent_force_(has_friction() ? contact.load.tangent_force : 0),
      rolling_force_(rolls_ ? contact.load.rolling_force : 0),
      shape_(shape) {
  contact.for_each_mover(interval,
                         [&](std::uint32_t mover) { damps_ |= interval.movers.mover[mover].limp; });
  rows.push_back({.least = 0});
  if (has_friction()) rows.push_back({.friction = material_.most_friction()});
  if (rolls_) rows.push_back({.after_normal = rolling_row() - row_, .least = 0, .most = 0});
  linearize(bodies, rows);
  guess(1, rows);

  if (contact.kind == Contact::Kind::kSurface) {
    is_on_bounds_ =
        interval.neighbours.surface(contact.pair.b).target.kind == Target::Kind::kBounds;
  } else if (contact.kind == Contact::Kind::kLink) {
    is_on_bounds_ = is_on_bounds(interval, contact.link_pair(interval));
    rows[row_].compliance = compliance_on_link(interval, contact);
    contact.link_pair(interval).bounce_speed = bounce_speed_;
    bounce_speed_ *= 2;  // So that the impact loop is sure to take what is left to it.
  }
}

void ContactRows::linearize(const RigidBodies& bodies, std::span<Row> rows) const {
  shape_.linearize(bodies, point_, point_.normal, rows[row_]);
  if (has_friction())
    shape_.linearize(bodies, point_, perpendicular(point_.normal), rows[row_ + 1]);
  if (!rolls_) return;
  Row& rolling = rows[rolling_row()];
  const bool is_round = shape_.linearize_rolling(bodies, point_, rolling);
  rolling.friction = is_round ? material_.rolling_resistance : 0;
}

double ContactRows::recovery(const Interval& interval) const {
  if (point_.gap >= 0 || !point_.facing) return point_.facing ? -point_.gap : -radius_;
  // Any other overlap is left to the OverlapRepair.
  const bool recovers =
      contact_->kind == Contact::Kind::kLink ||
      (contact_->kind == Contact::Kind::kBodies && is_in_pile(interval, contact_->pair));
  if (!recovers || -point_.gap < 2 * kLeftOverlap * radius_) return 0;
  return std::min(kRecovery * (-point_.gap - kLeftOverlap * radius_), kMostRecovery * radius_);
}

/// Before a drift it is speculative: it lets the gap close, and no more.
inline bool ContactRows::touches(const Kick& kick) const {
  return kick.drift > 0 ||
         (point_.facing &&
          point_.gap <= (normal_force_ > 0 ? kStillTouching * radius_ : 2 * rounding_));
}

bool ContactRows::prepare(const Interval& interval, const Kick& kick, const RigidBodies& bodies,
                          std::span<const Twist> velocities, std::span<Row> rows,
                          StruckContacts& struck) {
  const Pair& pair = contact_->pair;
  const Contact::Kind kind = contact_->kind;
  const Mover& a = interval.movers.mover[pair.a];
  const Mover& b = kind == Contact::Kind::kBodies ? interval.movers.mover[pair.b] : a;
  Row& normal = rows[row_];
  const double closing = -normal.speed(velocities);
  // A disc that a blow disturbs is set free, but a shape only loses its load.
  if (contact_->manifold != nullptr && (a.was_struck || b.was_struck) && closing > bounce_speed_)
    normal_force_ = tangent_force_ = rolling_force_ = 0;
  // A blow may have set one of its bodies flying free.
  is_held_ = a.is_substepped() && b.is_substepped() && touches(kick) &&
             (!is_one_way_ ||
              Participants(interval, *contact_).may_push(interval, point_.normal, kick.time));

  // Finding the time of a corner's impact takes long enough to look first whether it is near.
  const double distance = contact_->manifold != nullptr ? point_.gap / 2 : -kNever;
  const bool is_blow =
      is_held_ && is_struck(normal_force_, closing, bounce_speed_, kick.drift, distance);
  // The impacts of links are always predicted.
  if (is_blow && kind == Contact::Kind::kLink) {
    is_held_ = false;
  } else if (is_blow && contact_->can_bounce(interval, point_.gap)) {
    is_held_ = false;
    struck.push_back(contact_);
  }
  normal.most = is_held_ ? Row::kUnbounded : 0;
  normal.target = 0;
  if (has_belt_) {
    rows[row_ + 1].target = rows[row_ + 1].drive =
        Participants(interval, *contact_)
            .belt_speed(interval, shape_.place_of(bodies, point_), point_.normal);
  }
  return is_held_;
}

void ContactRows::choose_friction(const Interval& interval, const Kick& kick,
                                  std::span<const Twist> incoming,
                                  std::span<const Twist> accelerations, std::span<Row> rows) const {
  Row& tangent = rows[row_ + 1];
  const double slip = tangent.speed(incoming) - tangent.drive;
  const Rubbing rubbing{normal_force_, tangent_force_, slip,
                        slip + tangent.speed(accelerations) * kick.duration};
  tangent.friction = rubbing.friction(material_, kToleratedRounding * rounding_ / kick.substep,
                                      contact_->sure_slip(interval));
  tangent.bound(0, 0);  // For when that is 0.
}

void ContactRows::aim(const Kick& kick, int iteration, const RigidBodies& bodies,
                      std::span<Row> rows) const {
  // Friction in a churning pile converges slowly, and goes on from where it is in the next kick.
  const double error =
      iteration == 0
          ? hair_
          : rounding_ + (may_be_solved_roughly_ ? kRoughlySolved * radius_ * square(iteration) : 0);
  for (Row& row : own(rows)) row.tolerance = error / kick.substep;
  Row& normal = rows[row_];
  normal.most = is_held_ ? Row::kUnbounded : 0;
  if (!is_held_ || kick.drift == 0) return;

  // Aiming a hair outward keeps what the solver tolerates from adding up.
  const double least_gap = std::min(point_.gap + hair_, 0.0);
  normal.target = (least_gap - point_.gap) / kick.drift;
  if (is_linear()) return;
  const ContactPoint next = shape_.locate(bodies, kick.drift);
  if (!point_.facing && (!next.facing || point_.gap < -kDeepestIntoSurface * radius_)) {
    normal.most = 0;
  } else if ((contact_->manifold != nullptr || next.normal != point_.normal) &&
             dot(next.normal, point_.normal) > kSameSide) {
    normal.target = normal.speed(bodies.velocities) + (least_gap - next.gap) / kick.drift;
  }
}

void ContactRows::record(const Interval& interval, const Kick& kick, std::span<const Row> rows) {
  const double impulse = rows[row_].impulse;
  CAROM_ASSERT(!(impulse < 0));
  const double per_duration = 1 / kick.duration;
  normal_force_ = impulse * per_duration;
  if (has_friction()) tangent_force_ = rows[row_ + 1].impulse * per_duration;
  if (rolls_) rolling_force_ = rows[rolling_row()].impulse * per_duration;
  if (has_belt_ && tangent_force_ * rows[row_ + 1].drive != 0)
    keep_awake(interval, contact_->pair.a);

  if (interval.state.free_bodies.any()) {
    note_contact(interval, contact_->kind, contact_->pair,
                 {point_.normal, impulse, tangent_force_ * kick.duration, point_.arm_a,
                  point_.arm_b, point_.share});
  }

  Tally& tally = interval.state.tally;
  if (is_on_bounds_) tally.bounds_impulse += impulse;
  if (contact_->kind == Contact::Kind::kBodies) {
    const std::vector<Path>& paths = interval.movers.path;
    const double distance = contact_->manifold != nullptr
                                ? dot(point_.arm_b - point_.arm_a, point_.normal)
                                : paths[contact_->pair.a].radius + paths[contact_->pair.b].radius;
    tally.virial += impulse * distance / 2;
  }
  if (kick.drift > 0) return;
  contact_->load = {normal_force_};
  if (normal_force_ == 0) return;
  contact_->load.tangent_force = tangent_force_;
  contact_->load.rolling_force = rolling_force_;
}

}  // namespace carom
