#include "dynamics/overlap_repair.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>

#include "base/random.hpp"
#include "base/runs.hpp"
#include "dynamics/overlap_tolerance.hpp"
#include "dynamics/thresholds.hpp"
#include "forces/fields.hpp"
#include "forces/potential.hpp"
#include "state/link_geometry.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNobody = ~0U;
// Sweeps go on until the overlaps are gone, or until they have looked at this many pairs. That
// parts a rack in one step, and costs a large crowd no more than a substep of its contacts.
constexpr std::size_t kSweepWork = 16384;
constexpr std::size_t kFewestSweeps = 6;
constexpr std::size_t kMostSweeps = 512;
// A surface moves a body by this share of its range in a sweep, so that its neighbours can follow.
constexpr double kRangeInSweep = 0.25;
// A move below this share of the tolerance for touching is none.
constexpr double kSettledRounding = 0.01;
// Each at least halves the arc of a fine polyline that is still in question.
constexpr int kMostExchanges = 8;

// Bodies are stuck if one is this deep, in radii, and the repair leaves this share of their crush.
constexpr double kStuckDepth = 0.1;
constexpr double kStuckShare = 0.9999;
constexpr double kOpposed = 1.2;  // Normals that differ by this along an axis face each other.
constexpr double kJammingCover = 0.8;

/// The share of closed bounds that is needed by the bodies that all collide with each other.
double cover_of(const State& state) {
  if (state.settings.bounds.type == BoundsType::kOpen) return 0;
  double area = 0;
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    const Matter& matter = state.bodies.matter[row];
    const Geometry* const geometry = state.bodies.geometry[row].get();
    if (matter.is_free() && state.bodies.collides(row) && matter.filter.ignored_bits == 0 &&
        matter.filter.family == 0) {
      area += geometry != nullptr ? geometry->area : std::numbers::pi * square(matter.radius);
    }
  }
  return area / (state.settings.size.x * state.settings.size.y);
}

/// Between the centres of two discs, or the surfaces of other bodies.
Proximity distance_of(const Interval& interval, const Pair& pair) {
  if (has_shapes(interval, pair, false)) return ShapePair(interval, pair, false, 0).overlap();
  const Vec2 offset = interval.offset_at_start(pair);
  const double distance = length(offset);
  // Bodies with one centre part in a direction that is arbitrary, and the same in every run.
  return {
      distance > 0 ? offset / distance : Random(std::uint64_t{pair.a} << 32U | pair.b).heading(),
      distance};
}

/// The shortest move that clears two surfaces, of which the first is the deeper.
Vec2 way_out(const Proximity& first, const Proximity& second) {
  const Vec2 from_first = first.normal * -first.gap;
  if (second.gap + dot(from_first, second.normal) >= 0) return from_first;
  const double sine = cross(first.normal, second.normal);
  // Between parallel sides there is no way out, and the middle is the best place.
  if (std::abs(sine) < 1e-3) return (from_first - second.normal * second.gap) / 2;
  return (perpendicular(second.normal) * first.gap - perpendicular(first.normal) * second.gap) /
         sine;
}

Vec2 way_out_of_either(const Proximity& one, const Proximity& other) {
  return one.gap <= other.gap ? way_out(one, other) : way_out(other, one);
}

}  // namespace

void OverlapRepair::run(const Interval& interval, const ContactTable& contacts,
                        const Snags& snags) {
  if (contacts.overlapping().empty() && snags.moves().empty()) return;
  gather(interval, contacts);
  const Crush before = measure(interval);
  for (const auto& [mover, shift] : snags.moves()) {
    admit(interval, mover);
    interval.movers.path[mover].arc.position += shift;
    bodies_[place_of_[mover]].is_carried = true;
  }
  std::size_t work = gaps_.size() + bodies_.size();
  for (const std::span<const Pair> surfaces : surfaces_by_body_) work += surfaces.size();
  const std::size_t most = std::clamp(kSweepWork / work, kFewestSweeps, kMostSweeps);
  for (std::size_t sweeps = 0; sweeps < most; ++sweeps) {
    interval.budget.plan(work);
    if (!sweep(interval)) break;
  }

  for (const Body& moved : bodies_) {
    if (interval.movers.path[moved.mover].arc.position == moved.start) continue;
    Mover& body = interval.movers.mover[moved.mover];
    interval.state.bodies.history[body.row].was_placed = true;
    body.was_parted = interval.state.parting_spawns;
  }
  interval.budget.lacked_room |= before.is_deep && is_stuck(interval, before);
  book_work(interval);
}

/// Unless the user made the overlaps, the work gives back what was lost by sinking into them.
void OverlapRepair::book_work(const Interval& interval) {
  State& state = interval.state;
  // Only bodies that were born together move so far that a pull changes on the way.
  const bool sums_fields =
      state.parting_spawns && (state.forces.has_attraction() || state.forces.has_substep_forces());
  if (sums_fields) interval.budget.plan(2 * interval.fields.attraction().work());
  const bool may_store = !interval.graph.springs().empty() || !interval.graph.joints().empty();
  double work = sums_fields || may_store ? gain_in_store(interval, sums_fields) : 0;

  const std::span<const Vec2> fields = interval.fields.accelerations();
  for (const Body& moved : bodies_) {
    const Mover& body = interval.movers.mover[moved.mover];
    // Not the acceleration of its path, which rods, grabs and constant drag change.
    Vec2 pull = state.gravity_on(body.row);
    if (!fields.empty())
      pull += sums_fields ? interval.fields.working_on(state, body.row) : fields[body.row];
    const Vec2 electric = sums_fields ? state.electric_force_on(body.row) : Vec2{};
    work -= dot(pull * body.mass() + state.bodies.push[body.row].force + electric,
                interval.movers.path[moved.mover].arc.position - moved.start);
  }
  if (state.parting_spawns) {
    state.tally.added_energy += work;
  } else if (state.tally.lost.impacts > 0) {
    state.tally.lost.impacts -= std::min(work, state.tally.lost.impacts);
  }
}

bool OverlapRepair::is_stuck(const Interval& interval, const Crush& before) const {
  const double cover = cover_of(interval.state);
  // On a floor or in a corner there is always a way out.
  const Vec2 spread = before.normals.high - before.normals.low;
  const bool is_hemmed_in = std::max(spread.x, spread.y) > kOpposed || cover > kJammingCover;
  return cover > 1 || (is_hemmed_in && measure(interval).total > kStuckShare * before.total);
}

/// Of springs and the gas in blobs, and maybe of fields.
double OverlapRepair::gain_in_store(const Interval& interval, bool with_fields) {
  State& state = interval.state;
  const auto store = [&] {
    return stored_energy(state) + (with_fields ? field_energy(state, meter_) : 0);
  };
  const double before = store();
  const auto position_of = [&](const Body& moved) -> Vec2& {
    return state.bodies.motion[interval.movers.mover[moved.mover].row].position;
  };
  for (const Body& each : bodies_)
    position_of(each) = interval.movers.path[each.mover].arc.position;
  const double after = store();
  for (const Body& each : bodies_) position_of(each) = each.start;
  return after - before;
}

OverlapRepair::Crush OverlapRepair::measure(const Interval& interval) const {
  Crush crush;
  const auto add = [&](double depth, double radius) {
    crush.total += square(std::max(depth, 0.0));
    crush.is_deep = crush.is_deep || depth > kStuckDepth * radius;
  };
  for (const Gap& gap : gaps_) {
    const Pair& pair = gap.pair;
    add(gap.least_distance - distance_of(interval, pair).gap,
        std::min(interval.movers.thickness(pair.a), interval.movers.thickness(pair.b)));
  }
  for (const std::span<const Pair> surfaces : surfaces_by_body_) {
    for (const Pair& pair : surfaces) {
      const double radius = interval.movers.thickness(pair.a);
      const Proximity near = proximity(interval, pair, 0);
      if (!near.facing || near.gap > kNear * radius) continue;
      add(-near.gap, radius);
      crush.normals.include({near.normal, near.normal});
    }
  }
  return crush;
}

void OverlapRepair::gather(const Interval& interval, const ContactTable& contacts) {
  restart_all(interval.arena, bodies_, gaps_, surfaces_by_body_);
  place_of_.restart(interval.arena, interval.movers.count(), kNobody);
  for (const std::uint32_t mover : contacts.overlapping()) admit(interval, mover);

  // Their neighbours give way too. If those then overlap others, the next step sees to it.
  const std::size_t overlapping = bodies_.size();
  const auto consider = [&](const Pair& pair, double compression) {
    if (place_of_[pair.a] >= overlapping && place_of_[pair.b] >= overlapping) return;
    const double tolerated = tolerated_overlap(interval, pair);
    if (tolerated == kNever) return;
    admit(interval, pair.a);
    admit(interval, pair.b);
    const double reach = interval.movers.thickness(pair.a) + interval.movers.thickness(pair.b);
    // Aim inside what is tolerated, or past touching if that is nothing, so that the repair ends.
    const double rounding = touch_tolerance(reach, interval.movers.path[pair.a].arc.position);
    const double leeway = (tolerated - (kToleratedRounding + 1) * rounding) / 2;
    gaps_.push_back({pair, (has_shapes(interval, pair, false) ? 0 : reach) - compression - leeway});
  };
  for (const Contact& contact : contacts.of(Contact::Kind::kBodies)) {
    if (!has_shapes(interval, contact.pair, false))
      consider(contact.pair, contact.load.compression);
  }
  for (const Pair& pair : interval.neighbours.body_pairs()) {
    if (!pair.held || has_shapes(interval, pair, false)) consider(pair, 0);
  }

  for_each_run(interval.neighbours.surface_pairs(), first_of, [&](std::span<const Pair> surfaces) {
    if (place_of_[surfaces[0].a] != kNobody) surfaces_by_body_.push_back(surfaces);
  });
}

void OverlapRepair::admit(const Interval& interval, std::uint32_t mover) {
  if (place_of_[mover] != kNobody) return;
  place_of_[mover] = static_cast<std::uint32_t>(bodies_.size());
  const Path& path = interval.movers.path[mover];
  bodies_.push_back({mover, path.arc.position});
}

/// Every pair is parted from the same positions, so their order cannot tell. Returns whether any
/// body moved by more than rounding.
bool OverlapRepair::sweep(const Interval& interval) {
  for (Body& moved : bodies_) {
    const Path& path = interval.movers.path[moved.mover];
    moved.last = path.arc.position;
    moved.shift = {};
    moved.depth = 0;
    moved.range = std::max(
        kRepairRange * interval.movers.thickness(moved.mover) - length(moved.last - moved.start),
        0.0);
  }
  for (Gap& gap : gaps_) measure_gap(interval, gap);
  for (const Gap& gap : gaps_) {
    if (gap.depth > 0) part(interval, gap);
  }
  for (const Body& moved : bodies_) interval.movers.path[moved.mover].arc.position += moved.shift;
  for (const std::span<const Pair> surfaces : surfaces_by_body_) {
    keep_sides(interval, surfaces);
    if (bodies_[place_of_[surfaces[0].a]].is_carried) continue;
    push_out(interval, surfaces);
    keep_sides(interval, surfaces);
  }
  return std::ranges::any_of(bodies_, [&](const Body& moved) {
    const Path& path = interval.movers.path[moved.mover];
    return largest_component(path.arc.position - moved.last) >
           kSettledRounding * touch_tolerance(interval.movers.thickness(moved.mover), moved.last);
  });
}

void OverlapRepair::measure_gap(const Interval& interval, Gap& gap) {
  const Proximity near = distance_of(interval, gap.pair);
  gap.depth = std::max(gap.least_distance - near.gap, 0.0);
  gap.normal = near.normal;
  bodies_[place_of_[gap.pair.a]].depth += gap.depth;
  bodies_[place_of_[gap.pair.b]].depth += gap.depth;
}

/// A body's mass and its range are split among its overlaps, so that together they never overshoot.
/// The split goes by depth: a count would jump with the rounding of a pair that just touches.
void OverlapRepair::part(const Interval& interval, const Gap& gap) {
  Body& a = bodies_[place_of_[gap.pair.a]];
  Body& b = bodies_[place_of_[gap.pair.b]];
  const double inverse_a = interval.movers.mover[gap.pair.a].inverse_mass;
  const double inverse_b = interval.movers.mover[gap.pair.b].inverse_mass;
  const double split_a = inverse_a * (a.depth / gap.depth);
  const double split_b = inverse_b * (b.depth / gap.depth);
  const double shove =
      std::min({gap.depth / (split_a + split_b), a.range / split_a, b.range / split_b});
  a.shift += gap.normal * (shove * inverse_a);
  b.shift -= gap.normal * (shove * inverse_b);
}

/// By the shortest move that clears every surface. Two of them decide it, so it takes in the one
/// that is left deepest for as long as that lengthens the move.
void OverlapRepair::push_out(const Interval& interval, std::span<const Pair> surfaces) {
  Path& path = interval.movers.path[surfaces[0].a];
  const double thickness = interval.movers.thickness(surfaces[0].a);
  Proximity first;
  Proximity second;
  Vec2 move;
  for (int round = 0; round < kMostExchanges; ++round) {
    Proximity worst;
    double least_gap = -kSettledRounding * touch_tolerance(thickness, path.arc.position);
    for (const Pair& pair : surfaces) {
      const Proximity near = proximity(interval, pair, 0);
      const double gap = near.gap + dot(move, near.normal);
      if (!near.facing || near.gap >= 0 || gap >= least_gap) continue;
      worst = near;
      least_gap = gap;
    }
    if (worst.gap == 0) break;
    const auto with = [&](const Proximity& other) { return way_out_of_either(worst, other); };
    if (round > 1 && length_squared(with(second)) > length_squared(with(first))) first = second;
    if (round > 1 && length_squared(with(first)) <= length_squared(move)) break;
    move = with(first);
    second = std::exchange(first, worst);
  }
  const double farthest = kRangeInSweep * kRepairRange * thickness;
  path.arc.position += length(move) > farthest ? move * (farthest / length(move)) : move;
}

/// Cuts a move short so that the centre goes at most half of the way to any surface.
void OverlapRepair::keep_sides(const Interval& interval, std::span<const Pair> surfaces) {
  // Its centre may lie outside it, and its range is too short to cross a wall.
  if (interval.movers.is_shaped(surfaces[0].a)) return;
  Path& path = interval.movers.path[surfaces[0].a];
  const Vec2 start = bodies_[place_of_[surfaces[0].a]].start;
  for (const Pair& pair : surfaces) {
    const Shape& shape = interval.neighbours.surface(pair.b).shape;
    const Vec2 from = start - interval.wrapping.offset(pair.image);
    const Proximity near = proximity(shape, from, 0);
    const Vec2 move = path.arc.position - start;
    const double room = std::max(near.gap + shape.padding, 0.0) / 2;
    const double toward = -dot(move, near.normal);
    if (toward > room && (near.facing || proximity(shape, from + move, 0).facing)) {
      path.arc.position = start + move * (room / toward);
    }
  }
}

}  // namespace carom
