#include "impacts/impulses.hpp"

#include <algorithm>
#include <cmath>

#include "dynamics/batches.hpp"
#include "dynamics/contact_shape.hpp"
#include "dynamics/free_body_notes.hpp"
#include "dynamics/participants.hpp"
#include "dynamics/rolling.hpp"
#include "impacts/touches.hpp"
#include "joints/joint_load.hpp"
#include "joints/link_load.hpp"
#include "joints/link_shape.hpp"

namespace carom {
namespace {

// A share of the fastest speed.
constexpr double kSpeedRounding = 2e-14;
// Rows that make a blow this many times as hard as it would be on free bodies leave it no way to
// go. A driven body, which stops for nothing, would fling its target well before that.
constexpr double kLocked = 1e7;
constexpr double kLockedAgainstDriver = 1e4;
// Rods whose own wavering drives this share of a blow would act like a driven bat.
constexpr double kMostDriveOfRods = 0.25;
constexpr std::uint64_t kWorkOfBody = 10;

bool is_of_rope(const Interval& interval, const Event& event) {
  return event.kind == Event::Kind::kLimit && !interval.graph.is_joint(event.b);
}

bool is_reeled(const Interval& interval, std::uint32_t tie) {
  return !interval.graph.is_joint(tie) && !interval.state.links.load[tie].is_reeled_in;
}

void add_load(const Interval& interval, std::uint32_t tie, const Row& row) {
  if (interval.graph.is_joint(tie)) {
    add_reaction(interval, joint_load_at(interval, tie), JointShape::reaction_to(row, row.impulse));
  } else {
    add_tension(interval, tie, row.impulse, interval.state.links.load[tie].reeled);
    note_pull(interval, tie, row, row.impulse);
  }
}

}  // namespace

void ImpulseSolver::restart(Arena& arena) {
  solver_.restart(arena);
  gatherer_.restart(arena);
  restart_all(arena, points_, ties_, articulations_, incoming_, before_);
}

ImpactLosses ImpulseSolver::solve(const Interval& interval, Batches& batches, std::span<Hit> hits,
                                  double now) {
  solver_.clear();
  gatherer_.begin(interval.movers, solver_.bodies);
  points_.clear();
  ties_.clear();
  articulations_.clear();
  rod_restitution_ = 1;
  for (Hit& hit : hits) {
    if (hit.shapes) {
      add_touches(interval, hit, now);
    } else {
      add_hit(interval, hit, now);
    }
  }
  first_rod_ = solver_.rows.size();
  for (const Hit& hit : hits) {
    for (const std::uint32_t mover : hit.movers()) add_linkage(interval, batches, mover, now);
  }

  solver_.is_ordered = points_.size() <= 2;  // Those come first, and then the rods in their order.

  stop(interval);
  limit_restitutions();
  // Friction at a corner changes the closing speed too, so it cannot wait until after the bounce.
  const bool is_coupled =
      std::ranges::any_of(
          hits, [](const Hit& hit) { return hit.is_off_center && hit.material.friction > 0; }) &&
      std::ranges::none_of(hits, &Hit::snaps);
  std::optional<ImpactLosses> losses;
  if (is_coupled)
    losses = points_.size() == 1 && points_[0].rolling_row == 0 ? strike_point() : strike_faces();
  if (!losses) {
    losses = bounce();
    losses->friction = rub(interval);
  }
  book(interval, hits);
  return *losses;
}

/// Those that do not close take part too, or the ends of a face would hand a blow back and forth.
void ImpulseSolver::add_touches(const Interval& interval, Hit& hit, double now) {
  const std::uint32_t a = gatherer_.body_of(hit.event.a);
  const std::uint32_t b = hit.is_with_surface() ? kGround : gatherer_.body_of(hit.event.b);
  const auto add_row = [&](const ManifoldPoint& point, Vec2 direction) -> Row& {
    Row& row = solver_.rows.emplace_back();
    row.add_term(a, direction, point.arm_a);
    row.add_term(b, -direction, point.arm_b);
    return row;
  };
  const Participants both(interval, hit.kind(), hit.event.pair());
  const ShapePair pair(interval, hit.event.pair(), hit.is_with_surface(), now);
  for_each_touch(interval, hit.event, pair, [&](const Touch& touch) {
    points_.push_back({&hit, static_cast<std::uint32_t>(solver_.rows.size()), touch.point.arm_a});
    add_row(touch.point, touch.point.normal);
    if (hit.material.friction > 0) {
      Row& tangent = add_row(touch.point, perpendicular(touch.point.normal));
      tangent.target = tangent.drive =
          both.belt_speed(interval, pair.a.position + touch.point.arm_a, touch.point.normal);
    }
    const double lever = rolling_radius(touch.features, touch.parts.shapes);
    if (hit.material.rolling_resistance * lever == 0) return;
    Row& rolling = add_rolling_row();
    rolling.add_term(a, {{}, lever});
    rolling.add_term(b, {{}, -lever});
  });
}

void ImpulseSolver::add_hit(const Interval& interval, Hit& hit, double now) {
  points_.push_back({&hit, static_cast<std::uint32_t>(solver_.rows.size())});
  const Event& event = hit.event;
  if (event.kind == Event::Kind::kLimit) {
    add_limit(interval, event.b, now);
    return;
  }
  const ContactShape shape(interval, hit.kind(), event.pair(), gatherer_);
  ContactPoint point = shape.locate(solver_.bodies, 0);
  point.normal = hit.meeting.normal;
  shape.linearize(solver_.bodies, point, point.normal, solver_.rows.emplace_back());
  if (hit.material.friction > 0) {
    Row& tangent = solver_.rows.emplace_back();
    shape.linearize(solver_.bodies, point, perpendicular(point.normal), tangent);
    tangent.target = tangent.drive =
        Participants(interval, hit.kind(), event.pair())
            .belt_speed(interval, shape.place_of(solver_.bodies, point), point.normal);
  }
  if (hit.material.rolling_resistance > 0 && shape.can_roll(solver_.bodies))
    shape.linearize_rolling(solver_.bodies, point, add_rolling_row());
}

/// To the last point.
Row& ImpulseSolver::add_rolling_row() {
  Point& point = points_.back();
  point.rolling_row = static_cast<std::uint32_t>(solver_.rows.size());
  return solver_.rows.emplace_back(Row{.after_normal = point.rolling_row - point.row});
}

/// Bounds the point's friction and rolling resistance by its normal, where until now they were
/// held at 0. Returns whether it has either.
bool ImpulseSolver::let_rub(const Point& point) {
  const Material& material = point.hit->material;
  if (material.friction > 0) solver_.rows[point.row + 1].friction = material.friction;
  const bool rolls = point.rolling_row != 0 && solver_.rows[point.rolling_row].inverse_mass > 0;
  if (rolls) solver_.rows[point.rolling_row].friction = material.rolling_resistance;
  return material.friction > 0 || rolls;
}

/// Takes the present velocities as those that energy is measured from, and that rods keep to.
void ImpulseSolver::begin_phase() {
  incoming_.resize(solver_.bodies.count());
  std::ranges::copy(solver_.bodies.velocities, incoming_.begin());
  for (Row& row : rod_rows()) row.target = solver_.speed(row) + row.compliance * row.impulse;
}

/// Finds the impulses that just stop every pair from closing.
void ImpulseSolver::stop(const Interval& interval) {
  begin_phase();
  double fastest = 0;
  for (std::uint32_t body = 1; body < solver_.bodies.count(); ++body) {
    const double radius = interval.movers.path[moved()[body - 1]].radius;
    fastest = std::max(fastest, largest_component(incoming_[body].linear) +
                                    std::abs(incoming_[body].angular) * radius);
  }
  for (Row& row : solver_.rows) row.tolerance = kSpeedRounding * (fastest + std::abs(row.drive));
  for (Row& row : std::span(solver_.rows).first(first_rod_)) row.bound(0, 0);
  for (const Point& point : points_) {
    const Event& event = point.hit->event;
    solver_.rows[point.row].most =
        is_of_rope(interval, event)
            ? spare_impulse(interval.state, event.b) / (1 + point.hit->restitution())
            : Row::kUnbounded;
  }
  solver_.warm_start();
  solver_.solve(kMostIterations);

  if (drop_overloaded(interval)) solve_anew();
  settle_limits();
  const double by_hits = -energy_of(std::span(solver_.rows).first(first_rod_)).slope;
  const bool wavers = std::abs(energy_of(rod_rows()).slope) > kMostDriveOfRods * by_hits;
  if (!ties_.empty() && (wavers || is_locked() || drop_overloaded(interval))) {
    for (Row& row : rod_rows()) row.bound(0, 0);
    solve_anew();
  }
  if (points_.size() > 1 && is_locked()) {  // Crushed. One at a time, the collapse guard ends that.
    const auto speed = [&](const Point& point) {
      return std::pair(point.hit != points_[0].hit, solver_.rows[point.row].speed(incoming_));
    };
    const std::uint32_t kept = std::ranges::min_element(points_, {}, speed)->row;
    for (const Point& point : points_) {
      if (point.row != kept) solver_.rows[point.row].most = 0;
    }
    solve_anew();
  }
}

void ImpulseSolver::solve_anew() {
  solver_.take_back(incoming_);
  solver_.solve(kMostIterations);
}

/// How many times as much energy stopping the pairs takes as it would if each were alone.
double ImpulseSolver::stiffening() const {
  double together = 0;
  double alone = 0;
  for (const Point& point : points_) {
    const Row& row = solver_.rows[point.row];
    if (row.impulse == 0) continue;
    const double closing = -row.speed(incoming_);
    together += row.impulse * closing;
    alone += square(closing) / solver_.inverse_mass(row);
  }
  return alone > 0 ? together / alone : 1;
}

bool ImpulseSolver::is_locked() const {
  const bool has_driver = !std::all_of(solver_.bodies.all.begin() + 1, solver_.bodies.all.end(),
                                       [](const RigidBody& body) { return body.is_free(); });
  return stiffening() > (has_driver ? kLockedAgainstDriver : kLocked);
}

/// For multiples of these rows' impulses, from the velocities that the phase began with.
EnergyParabola ImpulseSolver::energy_of(std::span<const Row> rows) const {
  EnergyParabola energy;
  for (const Row& row : rows) {
    const double before = row.speed(incoming_);
    energy.slope += row.impulse * (before - row.drive);
    energy.curvature += row.impulse * (solver_.speed(row) - before);
  }
  return energy;
}

void ImpulseSolver::scale_impulses(double factor) {
  for (std::size_t at = 0; at < solver_.rows.size(); ++at)
    solver_.set_impulse(at, solver_.rows[at].impulse * factor);
}

/// Dead rods give back none of their part in a blow, which is what they stiffen it by.
void ImpulseSolver::limit_restitutions() {
  const double liveliest = rod_restitution_ == 1 ? 1 : std::max(rod_restitution_, 1 / stiffening());
  for (const Point& point : points_) {
    Hit& hit = *point.hit;
    hit.snaps = hit.event.kind == Event::Kind::kLimit &&
                solver_.rows[point.row].impulse == solver_.rows[point.row].most;
    if (!hit.snaps) hit.material.restitution = std::min(hit.material.restitution, liveliest);
  }
}

/// Gives each pair its restitution's share more.
ImpactLosses ImpulseSolver::bounce() {
  bool breaks = false;
  bool is_elastic = true;
  for (const Point& point : points_) {
    Row& row = solver_.rows[point.row];
    breaks = breaks || point.hit->snaps;
    is_elastic = is_elastic && point.hit->restitution() == 1;
    solver_.set_impulse(point.row, row.impulse * (1 + point.hit->restitution()));
    row.bound(row.impulse, row.impulse);
  }
  solver_.solve(kMostIterations);  // For the rods.

  const EnergyParabola energy = energy_of(solver_.rows);
  const double loss = -energy.at(1);
  if (breaks) return {.breaks = loss};
  if (!is_elastic && loss >= 0) return {.impacts = loss};
  // This loses nothing, to rounding. Unequal restitutions could otherwise gain energy.
  if (energy.curvature > 0) scale_impulses(energy.multiple_for(0));
  return {};
}

/// Stops the slip and the rolling, as far as the normals allow. Returns the heat.
double ImpulseSolver::rub(const Interval& interval) {
  bool any = false;
  for (const Point& point : points_) {
    Row& normal = solver_.rows[point.row];
    normal.bound(normal.impulse, normal.impulse);
    if (normal.impulse != 0) any |= let_rub(point);
  }
  if (!any) return 0;

  begin_phase();
  const auto work = [&](const Row& row, double impulse) {
    return impulse * ((row.speed(incoming_) + solver_.speed(row)) / 2 - row.drive);
  };
  before_.clear();
  for (const Row& row : solver_.rows) before_.push_back(row.impulse);
  solver_.solve(kMostIterations);
  double heat = 0;
  for (std::size_t at = 0; at < solver_.rows.size(); ++at) {
    const double done = work(solver_.rows[at], solver_.rows[at].impulse - before_[at]);
    // A rod that is being reeled drives what rubs on it, as a belt would.
    if (at >= first_rod_ && is_reeled(interval, ties_[at - first_rod_])) {
      interval.state.tally.added_energy += done;
    } else {
      heat -= done;
    }
  }
  return heat;
}

void ImpulseSolver::book(const Interval& interval, std::span<Hit> hits) {
  State& state = interval.state;
  for (Hit& hit : hits) hit.impulse = hit.friction_impulse = 0;
  for (const Point& point : points_) {
    Hit& hit = *point.hit;
    const Row& normal = solver_.rows[point.row];
    CAROM_ASSERT(!(normal.impulse < 0));
    hit.impulse += normal.impulse;
    if (hit.material.friction > 0) hit.friction_impulse += solver_.rows[point.row + 1].impulse;
    if (hit.shapes && normal.impulse > 0) {  // Its point is the centre of pressure.
      const Vec2 shift = (point.arm - hit.shapes->arm_a) * (normal.impulse / hit.impulse);
      hit.shapes->arm_a += shift;
      hit.shapes->arm_b += shift;
    }
    if (hit.event.kind == Event::Kind::kLimit) add_load(interval, hit.event.b, normal);
    if (!hit.snaps) continue;
    const double to_stop = hit.meeting.closing / solver_.inverse_mass(normal);
    snap(state, hit.event.b, (1 + hit.restitution()) * to_stop - hit.impulse);
  }
  for (std::size_t at = 0; at < ties_.size(); ++at) add_load(interval, ties_[at], rod_rows()[at]);
  for (const Row& row : solver_.rows) {
    state.tally.added_energy -=
        row.impulse * (solver_.bodies.driven_speed(row, solver_.bodies.velocities) - row.drive);
  }

  for (std::uint32_t body = 1; body < solver_.bodies.count(); ++body) {
    const std::uint32_t mover = moved()[body - 1];
    const Twist& velocity = solver_.bodies.velocities[body];
    interval.movers.path[mover].arc.velocity = velocity.linear;
    interval.movers.mover[mover].rotation.spin = velocity.angular;
  }
  interval.budget.spend(kWorkOfBody * ties_.size() + solver_.take_work());
}

}  // namespace carom
