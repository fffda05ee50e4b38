#include "wide/manifold_kernel.hpp"

#include "dynamics/soft_contact.hpp"
#include "dynamics/thresholds.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wide/manifold_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "wide/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

struct Law {
  double leak;
  double baumgarte;
  /// How far its bodies may close, slide and swing in all on one linearization, in thicknesses.
  double leeway;
};

constexpr Law kBetweenBodies{kLeak, kSoftBaumgarte, 0.15};
// It gives a two-hundredth as much.
constexpr Law kOnSurface{5e-4, 0.05, 0.05};

constexpr double kFarthestPoint = 1e9;

using PerPoint = std::array<Singles, 2>;

/// How far each pair has moved since it was linearized.
struct Drift {
  Points apart;
  Singles rim_a;
  Singles rim_b;
};

class ManifoldPairs : public WidePairs {
 public:
  HWY_INLINE ManifoldPairs(ManifoldBlock& block, std::size_t lane)
      : WidePairs(block, lane), block_(block) {}

  [[nodiscard]] HWY_INLINE Drift drift(const WideColumns& columns) const {
    const Freedoms a = gather(columns.position, block_.a);
    const Freedoms b = gather(columns.position, block_.b);
    return {a.linear - b.linear - Points{get(block_.apart_x), get(block_.apart_y)},
            a.rim - get(block_.rim_a), b.rim - get(block_.rim_b)};
  }

  [[nodiscard]] HWY_INLINE bool any_stale(const Drift& drift) const {
    return any((hn::Abs(drift.apart.x) + hn::Abs(drift.apart.y)) +
                   (hn::Abs(drift.rim_a) + hn::Abs(drift.rim_b)) >
               get(block_.leeway));
  }

  [[nodiscard]] HWY_INLINE PerPoint gaps_after(const Drift& drift) const {
    const Singles along = dot(drift.apart, normal());
    const auto gap_of = [&](const ManifoldBlock::Point& point) HWY_ATTR {
      return get(point.first_gap) + at(point, along, drift.rim_a, drift.rim_b);
    };
    return {gap_of(block_.points[0]), gap_of(block_.points[1])};
  }
  [[nodiscard]] HWY_INLINE PerPoint last_gaps() const {
    return {get(block_.points[0].gap), get(block_.points[1].gap)};
  }

  HWY_INLINE void read_velocities(const WideColumns& columns) {
    a_ = gather(columns.guess, block_.a);
    b_ = gather(columns.guess, block_.b);
  }
  HWY_INLINE void write_velocities(const WideColumns& columns) const {
    scatter(a_, columns.guess, block_.a);
    scatter(b_, columns.guess, block_.b);
  }
  /// Lets all of their forces act on those.
  HWY_INLINE void apply(Singles duration) {
    push({forces()[0] * duration, forces()[1] * duration});
    rub(get(block_.tangent_force) * duration);
  }

  /// Gives them as much leeway as there is between their circles, less a substep's travel.
  HWY_INLINE void rest_apart(const ManifoldStart& start, const WideColumns& columns) const {
    note_pose(columns);
    const Points between =
        get(block_.apart_x, block_.apart_y) + get(start.offset_x, start.offset_y);
    const Points velocity = gather_offset(columns.velocity);
    const Singles reach =
        records(columns.frame, block_.a).third + records(columns.frame, block_.b).third;
    const Singles gap =
        hn::Sqrt(dot(between, between)) - reach - (hn::Abs(velocity.x) + hn::Abs(velocity.y));
    put(block_.leeway, hn::IfThenElseZero(get(block_.mass) > every(0), gap));
  }

  /// Takes up new points, which keep the loads and the compressions of the old `gaps`.
  HWY_INLINE void linearize(const Law& law, const ManifoldStart& start, const FoundPoints& found,
                            PerPoint gaps, bool recovers, const WideColumns& columns) {
    const Singles zero = every(0);
    note_pose(columns);
    put(block_.leeway,
        greater(get(found.separation), zero) + get(start.thickness) * every(law.leeway));
    put(block_.normal_x, get(found.normal_x));
    put(block_.normal_y, get(found.normal_y));

    // See ContactManifold::have_swapped().
    PerPoint loads = forces();
    const Choice second_is_nearer = get(found.points[1].gap) < get(found.points[0].gap);
    const Choice swaps = hn::And(hn::Xor(loads[0] > zero, loads[1] > zero),
                                 hn::Xor(loads[1] > zero, second_is_nearer));
    loads = {choose(swaps, loads[1], loads[0]), choose(swaps, loads[0], loads[1])};
    gaps = {choose(swaps, gaps[1], gaps[0]), choose(swaps, gaps[0], gaps[1])};

    const Singles per_radius_a = every(1) / records(columns.frame, block_.a).third;
    const Singles per_radius_b = every(1) / records(columns.frame, block_.b).third;
    for (std::size_t index = 0; index < 2; ++index) {
      ManifoldBlock::Point& point = block_.points[index];
      const Singles gap = get(found.points[index].gap);
      // A body that has left is parked so far away that its levers would overflow.
      const Choice is_there = gap < every(kFarthestPoint);
      loads[index] = hn::IfThenElseZero(is_there, loads[index]);
      const Singles compression =
          hn::IfThenElseZero(loads[index] > zero, greater(hn::Neg(gaps[index]), zero));
      const Singles recovery = clamped(hn::Neg(gap + compression) * every(kSoftRecovery), zero,
                                       recovers ? get(start.most_recovery) : zero);
      const Singles first_gap =
          greater(hn::Neg(compression + recovery), gap - get(start.spare) * compression);
      put(point.first_gap, first_gap);
      put(point.gap, first_gap);
      put(point.force, loads[index]);
      put(point.lever_a,
          hn::IfThenElseZero(is_there, get(found.points[index].lever_a) * per_radius_a));
      put(point.lever_b,
          hn::IfThenElseZero(is_there, get(found.points[index].lever_b) * per_radius_b));
    }

    // Friction acts at the centre of pressure.
    const Singles load = loads[0] + loads[1];
    const Singles to_second = choose(load > zero, loads[1] * reciprocal(load),
                                     hn::IfThenElseZero(second_is_nearer, every(1)));
    const auto blend = [&](WideBlock::Lanes FoundPoints::Point::* field) HWY_ATTR {
      return hn::IfThenElseZero(get(found.separation) < every(kFarthestPoint),
                                get(found.points[0].*field) * (every(1) - to_second) +
                                    get(found.points[1].*field) * to_second);
    };
    const Singles height_a = blend(&FoundPoints::Point::height_a);
    const Singles height_b = blend(&FoundPoints::Point::height_b);
    put(block_.tangent_lever_a, height_a * per_radius_a);
    put(block_.tangent_lever_b, height_b * per_radius_b);
    put(block_.tangent_force, hn::IfThenElseZero(load > zero, get(block_.tangent_force)));
    if (&law == &kBetweenBodies) put(block_.tallied, get(block_.mass) * (height_b - height_a));
    weigh(law);
  }

  /// How far they can go before any solving is needed. It is 0 unless they are well apart.
  [[nodiscard]] HWY_INLINE Singles slack(const Law& law, const ManifoldStart& start,
                                         const FoundPoints& found) const {
    const Points velocity = a_.linear - b_.linear;
    const Singles speed =
        hn::Abs(velocity.x) + hn::Abs(velocity.y) + hn::Abs(a_.rim) + hn::Abs(b_.rim);
    const Singles room = get(found.separation) - speed;
    return hn::IfThenElseZero(
        hn::And(load() == every(0), room >= get(start.thickness) * every(law.leeway)), room);
  }

  /// The speed that each point must have. It has none to keep if it lets go, or is struck.
  struct Targets {
    PerPoint speeds;
    Choice struck;
  };

  [[nodiscard]] HWY_INLINE Targets aim(const Law& law, const PerPoint& gaps,
                                       const ManifoldStart& start, Singles slow_release) const {
    const Singles zero = every(0);
    const PerPoint openings = opening();
    Targets targets{{}, hn::MaskFromVec(zero)};
    for (std::size_t index = 0; index < 2; ++index) {
      ManifoldBlock::Point& point = block_.points[index];
      const Singles gap = gaps[index];
      const Singles closing = hn::Neg(openings[index]);
      const Singles slow = get(block_.slow_parting) + hn::Abs(gap) * slow_release;
      Choice lets_go = hn::And(gap - get(point.gap) > slow, hn::Or(zero > gap, zero > closing));
      if (&law == &kOnSurface) lets_go = hn::MaskFromVec(zero);
      put(point.gap, gap);
      if (const Choice is_fast = closing > get(block_.bounce_speed); HWY_UNLIKELY(any(is_fast))) {
        // See is_struck() and Contact::can_bounce().
        const Choice struck =
            hn::And(hn::And(is_fast, get(point.force) == zero),
                    hn::And(closing > gap, gap > get(start.thickness) * every(-kNear)));
        lets_go = hn::Or(lets_go, struck);
        targets.struck = hn::Or(targets.struck, struck);
      }
      targets.speeds[index] = choose(lets_go, every(-FoundPoints::kNoPoint),
                                     hn::Neg(greater(gap, gap * every(law.baumgarte))));
    }
    return targets;
  }

  /// Solves both points at once, or they would rock their bodies. Of two unknowns that may not be
  /// negative, the second's free solution tells enough to find the first.
  HWY_INLINE void relax_points(const Law& law, const PerPoint& targets, Singles duration) {
    const Singles zero = every(0);
    const Singles kept = every(1 - law.leak);
    const PerPoint old = forces();
    const PerPoint openings = opening();
    const Singles first_share = get(block_.points[0].share);
    const Singles second_share = get(block_.points[1].share);
    const Singles coupling = get(block_.coupling);
    // What each would bear if the other bore nothing.
    const Singles first_alone =
        (old[0] + (targets[0] - openings[0] + coupling * old[1]) * first_share) * kept;
    const Singles second_alone =
        (old[1] + (targets[1] - openings[1] + coupling * old[0]) * second_share) * kept;
    const Singles first_relief = coupling * first_share * kept;
    const Singles second_relief = coupling * second_share * kept;

    const Singles second_free = (second_alone - second_relief * first_alone) * get(block_.pivot);
    const Singles first = greater(first_alone - first_relief * greater(second_free, zero), zero);
    const Singles second = greater(second_alone - second_relief * first, zero);
    put(block_.points[0].force, first);
    put(block_.points[1].force, second);
    push({(first - old[0]) * duration, (second - old[1]) * duration});
  }

  /// Returns the power of friction, over the reduced mass.
  HWY_INLINE Singles relax_friction(Singles duration) {
    const Singles slip =
        cross(normal(), a_.linear - b_.linear) +
        (get(block_.tangent_lever_a) * a_.rim - get(block_.tangent_lever_b) * b_.rim);
    const Singles old = get(block_.tangent_force);
    const Singles limit = get(block_.friction) * load();
    const Singles share = get(block_.tangent_share);
    const Singles to_stick = old - share * slip;
    const Singles force = clamped(to_stick, hn::Neg(limit), limit);
    put(block_.tangent_force, force);
    rub((force - old) * duration);
    return force * (force - to_stick) / share;
  }

  [[nodiscard]] HWY_INLINE Singles load() const { return forces()[0] + forces()[1]; }

 private:
  HWY_INLINE void note_pose(const WideColumns& columns) const {
    const Freedoms a = gather(columns.position, block_.a);
    const Freedoms b = gather(columns.position, block_.b);
    put(block_.apart_x, block_.apart_y, a.linear - b.linear);
    put(block_.rim_a, a.rim);
    put(block_.rim_b, b.rim);
  }

  [[nodiscard]] HWY_INLINE Points normal() const {
    return {get(block_.normal_x), get(block_.normal_y)};
  }
  [[nodiscard]] HWY_INLINE PerPoint forces() const {
    return {get(block_.points[0].force), get(block_.points[1].force)};
  }
  /// A point's row, times a motion whose part along the normal is known.
  [[nodiscard]] HWY_INLINE Singles at(const ManifoldBlock::Point& point, Singles along,
                                      Singles rim_a, Singles rim_b) const {
    return along + (get(point.lever_a) * rim_a - get(point.lever_b) * rim_b);
  }
  [[nodiscard]] HWY_INLINE PerPoint opening() const {
    const Singles along = dot(a_.linear - b_.linear, normal());
    return {at(block_.points[0], along, a_.rim, b_.rim),
            at(block_.points[1], along, a_.rim, b_.rim)};
  }

  HWY_INLINE void push(const PerPoint& impulses) {
    const auto& [first, second] = block_.points;
    impel(a_, b_, normal() * (impulses[0] + impulses[1]),
          get(first.lever_a) * impulses[0] + get(second.lever_a) * impulses[1],
          get(first.lever_b) * impulses[0] + get(second.lever_b) * impulses[1]);
  }
  HWY_INLINE void rub(Singles impulse) {
    impel(a_, b_, perpendicular(normal()) * impulse, get(block_.tangent_lever_a) * impulse,
          get(block_.tangent_lever_b) * impulse);
  }

  HWY_INLINE void weigh(const Law& law) const {
    using Field = const WideBlock::Lanes&;
    const auto response = [&](Field one_a, Field one_b, Field other_a, Field other_b) HWY_ATTR {
      return every(1) + get(block_.rim_share_a) * get(one_a) * get(other_a) +
             get(block_.rim_share_b) * get(one_b) * get(other_b);
    };
    const auto share = [&](Field lever_a, Field lever_b) HWY_ATTR {
      return every(1) / response(lever_a, lever_b, lever_a, lever_b);
    };
    auto& [first, second] = block_.points;
    put(first.share, share(first.lever_a, first.lever_b));
    put(second.share, share(second.lever_a, second.lever_b));
    put(block_.tangent_share, share(block_.tangent_lever_a, block_.tangent_lever_b));
    const Singles coupling = response(first.lever_a, first.lever_b, second.lever_a, second.lever_b);
    put(block_.coupling, coupling);
    const Singles kept = coupling * every(1 - law.leak);
    put(block_.pivot, every(1) / (every(1) - kept * get(first.share) * kept * get(second.share)));
  }

  ManifoldBlock& block_;
  Freedoms a_;
  Freedoms b_;
};

/// The guesses hold the block's forces for `held` substeps, and will hold the new ones for
/// `to_hold`.
HWY_NOINLINE void linearize(const Manifolds& manifolds, std::size_t index, double held,
                            double to_hold, const WideColumns& columns) {
  const bool resumes = held == 0;
  const Law& law = manifolds.are_supports ? kOnSurface : kBetweenBodies;
  ManifoldBlock& block = manifolds.blocks[index];
  const ManifoldStart& start = manifolds.starts[index];
  FoundPoints found;
  manifolds.finder->find(index, found);
  alignas(WideBlock::kAlignment) WideBlock::Lanes slack;
  const bool has_rows = !resumes && !block.is_idle;
  block.is_idle = true;
  for (std::size_t lane = 0; lane < WideBlock::kLanes; lane += kFloatWidth) {
    ManifoldPairs pairs(block, lane);
    pairs.read_velocities(columns);
    if (has_rows) pairs.apply(every(-held));
    pairs.linearize(law, start, found,
                    has_rows ? pairs.gaps_after(pairs.drift(columns)) : pairs.last_gaps(), resumes,
                    columns);
    pairs.apply(every(to_hold));
    pairs.write_velocities(columns);
    pairs.put(slack, pairs.slack(law, start, found));
    block.is_idle = block.is_idle &&
                    !any(hn::And(pairs.get(slack) == every(0), pairs.get(block.mass) > every(0)));
  }
  if (block.is_idle) block.leeway = slack;
}

void resume_manifolds_lanes(const Manifolds& manifolds, const WideColumns& columns) {
  for (std::size_t index = 0; index < manifolds.blocks.size(); ++index) {
    ManifoldBlock& block = manifolds.blocks[index];
    block.bounce_speed = manifolds.starts[index].bounce_speed;
    if (!manifolds.are_far) {
      linearize(manifolds, index, 0, 0.5, columns);
      continue;
    }
    block.is_idle = true;
    for (std::size_t lane = 0; lane < WideBlock::kLanes; lane += kFloatWidth)
      ManifoldPairs(block, lane).rest_apart(manifolds.starts[index], columns);
  }
}

template <const Law& kLaw>
HWY_INLINE WideTotals sweep(const Manifolds& manifolds, const WidePass& pass,
                            const WideColumns& columns, ArenaList<std::uint32_t>& struck) {
  constexpr std::size_t kVectors = WideBlock::kLanes / kFloatWidth;
  const WideColumns at = columns;
  const Singles duration = every(pass.duration);
  const Singles slow_release = every(pass.slow_release);
  const bool drifts = pass.drifts;
  WideBlock::Lanes friction_power{};
  WideBlock::Lanes tally{};
  for (std::size_t index = 0; index < manifolds.blocks.size(); ++index) {
    ManifoldBlock& block = manifolds.blocks[index];
    // A whole block is linearized at once, however wide the vectors are.
    std::array<PerPoint, kVectors> gaps;
    bool is_stale = false;
    for (std::size_t vector = 0; vector < kVectors; ++vector) {
      const ManifoldPairs pairs(block, vector * kFloatWidth);
      const Drift drift = pairs.drift(at);
      is_stale |= pairs.any_stale(drift);
      if (!block.is_idle) gaps[vector] = pairs.gaps_after(drift);
    }
    if (HWY_UNLIKELY(is_stale)) linearize(manifolds, index, pass.duration, pass.duration, columns);
    if (block.is_idle) continue;

    for (std::size_t vector = 0; vector < kVectors; ++vector) {
      ManifoldPairs pairs(block, vector * kFloatWidth);
      if (HWY_UNLIKELY(is_stale)) gaps[vector] = pairs.last_gaps();
      pairs.read_velocities(at);
      const auto [targets, are_struck] =
          pairs.aim(kLaw, gaps[vector], manifolds.starts[index], slow_release);
      pairs.relax_points(kLaw, targets, duration);
      const Singles power = pairs.relax_friction(duration);
      if (&kLaw == &kOnSurface) pairs.relax_points(kLaw, targets, duration);
      pairs.write_velocities(at);
      pairs.add(friction_power, power * pairs.get(block.mass));
      pairs.add(tally, pairs.load() * pairs.get(block.tallied));
      if (drifts) pairs.list(are_struck, index, struck);
    }
  }
  WideTotals totals{-sum_of(friction_power) * pass.duration};
  (manifolds.are_supports ? totals.bounds_impulse : totals.virial) = sum_of(tally) * pass.duration;
  return totals;
}

WideTotals solve_manifolds_lanes(const Manifolds& manifolds, const WidePass& pass,
                                 const WideColumns& columns, ArenaList<std::uint32_t>& struck) {
  return manifolds.are_supports ? sweep<kOnSurface>(manifolds, pass, columns, struck)
                                : sweep<kBetweenBodies>(manifolds, pass, columns, struck);
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(resume_manifolds_lanes);
HWY_EXPORT(solve_manifolds_lanes);

void resume_manifolds(const Manifolds& manifolds, const WideColumns& columns) {
  HWY_DYNAMIC_DISPATCH(resume_manifolds_lanes)(manifolds, columns);
}

WideTotals solve_manifolds(const Manifolds& manifolds, const WidePass& pass,
                           const WideColumns& columns, ArenaList<std::uint32_t>& struck) {
  return HWY_DYNAMIC_DISPATCH(solve_manifolds_lanes)(manifolds, pass, columns, struck);
}

}  // namespace carom
#endif
