// The rows that rods and joints add to a blow.
#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/runs.hpp"
#include "dynamics/batches.hpp"
#include "impacts/impulses.hpp"
#include "impacts/limits.hpp"
#include "joints/joint_load.hpp"
#include "joints/link_load.hpp"
#include "joints/link_shape.hpp"

namespace carom {
namespace {

// A share of compliance, so that rods in a straight line bear a finite impulse.
constexpr double kLoopCompliance = 4e-8;
// A joint rests on a limit if it is within this share of its size, and stays so for a substep.
constexpr double kResting = 1e-4;

/// Turning counts at the joint's size, so that every row of a blow has a speed.
double scale_of(const Interval& interval, std::uint32_t tie, Freedom freedom) {
  return freedom == Freedom::kTurn ? size_of(interval.movers, interval.graph[tie]) : 1;
}

}  // namespace

void ImpulseSolver::add_limit(const Interval& interval, std::uint32_t tie, double now) {
  if (!interval.graph.is_joint(tie)) {
    const LinkShape rope(interval, tie, gatherer_);
    rope.linearize(solver_.bodies, solver_.rows.emplace_back());
    return;
  }
  const JointShape joint(interval, tie, gatherer_);
  const Freedom travel = travel_of(joint_at(interval, tie));
  const double side = room_in_joint(interval, tie, now).is_low_nearer() ? 1 : -1;
  joint.linearize(joint.locate(solver_.bodies, 0), travel, side * scale_of(interval, tie, travel),
                  solver_.rows.emplace_back());
}

/// That of the mover's articulation. Ropes take no part: they snap taut as hits of their own.
/// Wherever rows are left out, the body takes the blow alone, and they answer in the next kick.
void ImpulseSolver::add_linkage(const Interval& interval, Batches& batches, std::uint32_t mover,
                                double now) {
  const Articulation* const articulation = batches.articulations().sharing_blows(interval, mover);
  if (articulation == nullptr || std::ranges::count(articulations_, articulation) > 0) return;
  articulations_.push_back(articulation);
  const auto waits = [&](std::uint32_t member) { return interval.movers.mover[member].stalled; };
  if (std::ranges::any_of(articulation->members, waits)) return;

  rod_restitution_ = std::min(rod_restitution_, articulation->links_restitution);
  const std::uint8_t rung = interval.movers.mover[mover].batch;
  const std::size_t first = solver_.rows.size();
  for (const std::uint32_t tie : articulation->ordered) {
    const bool is_joint = interval.graph.is_joint(tie);
    if (is_joint ? joint_load_at(interval, tie).has_snapped
                 : interval.state.links.all[tie].type != LinkType::kRod ||
                       has_snapped(interval.state, tie))
      continue;
    for (const End& end : interval.graph[tie]) {
      if (!end.moves() || gatherer_.has(end.mover)) continue;
      batches.batch(rung).publish(interval, end.mover);
      interval.movers.advance(end.mover, now);
    }
    if (is_joint) {
      add_joint(interval, tie, interval.duration / kSubstepLadder[rung], now);
    } else {
      const LinkShape rod(interval, tie, gatherer_);
      rod.linearize(solver_.bodies, solver_.rows.emplace_back());
    }
    ties_.resize(solver_.rows.size() - first_rod_, tie);
  }
  if (articulation->loops() == 0) return;
  for (Row& row : std::span(solver_.rows).subspan(first))
    row.compliance = kLoopCompliance * solver_.inverse_mass(row);
}

/// A spring, or a motor with a torque, gives no impulse in an instant.
void ImpulseSolver::add_joint(const Interval& interval, std::uint32_t tie, double substep,
                              double now) {
  const Joint& joint = joint_at(interval, tie);
  const JointShape shape(interval, tie, gatherer_);
  const JointPose pose = shape.locate(solver_.bodies, 0);
  const auto add_row = [&](Freedom freedom, double side) -> Row& {
    Row& row = solver_.rows.emplace_back();
    shape.linearize(pose, freedom, side * scale_of(interval, tie, freedom), row);
    return row;
  };
  for (const Freedom freedom : kFreedoms) {
    if (locks(joint, freedom)) {
      add_row(freedom, 1);
    } else if (has_unlimited_motor(joint) && freedom == drive_of(joint)) {
      Row& row = add_row(freedom, 1);
      row.drive = solver_.speed(row);
    } else if (joint.limits && freedom == travel_of(joint)) {
      const auto is_hit = [&](const Point& point) {
        return point.hit->event.kind == Event::Kind::kLimit && point.hit->event.b == tie;
      };
      const LimitRoom room = room_in_joint(interval, tie, now);
      const Quadratic& nearer = room.is_low_nearer() ? room.low : room.high;
      const double near = kResting * size_of(interval.movers, interval.graph[tie]);
      if (nearer.value <= near && std::abs(nearer.slope) * substep <= near &&
          std::ranges::none_of(points_, is_hit))
        add_row(freedom, room.is_low_nearer() ? 1 : -1).least = 0;
    }
  }
}

/// A limit that the blow presses on holds both ways for the rest of it, and any other lets go. The
/// response to the blow is then linear, as the laws of impact assume.
void ImpulseSolver::settle_limits() {
  for (Row& row : rod_rows()) {
    if (row.least != 0) continue;
    const double most = row.impulse > 0 ? Row::kUnbounded : 0;
    row.bound(-most, most);
  }
}

/// What the blow would break does not pass it on. Returns whether there is any.
bool ImpulseSolver::drop_overloaded(const Interval& interval) {
  if (!interval.state.links.any_breakable && !interval.state.joints.any_breakable) return false;
  bool any = false;
  std::size_t first = 0;
  for_each_run(std::span(ties_), std::identity{}, [&](std::span<const std::uint32_t> run) {
    const std::span<Row> rows =
        rod_rows().subspan(std::exchange(first, first + run.size()), run.size());
    if (interval.graph.is_joint(run[0])) {
      Twist reaction;
      for (const Row& row : rows) reaction += JointShape::reaction_to(row, 2 * row.impulse);
      if (strain_after(interval, run[0], reaction) <= 1) return;
    } else if (2 * rows[0].impulse <= spare_impulse(interval.state, run[0])) {
      return;
    }
    for (Row& row : rows) row.bound(0, 0);
    any = true;
  });
  return any;
}

}  // namespace carom
