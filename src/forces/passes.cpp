#include "forces/passes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/random.hpp"
#include "base/sample.hpp"
#include "forces/kepler.hpp"
#include "forces/scope.hpp"
#include "state/geometry.hpp"

namespace carom {
namespace {

// Radians in a substep. The finest keeps the period of an orbit within a few parts in a million.
constexpr double kFinestTurn = 0.002;
constexpr double kCoarsestTurn = 0.2;
// Passes by a centre do not chain into islands, so they stay affordable at a finer one.
constexpr double kCoarsestTurnByCenter = 0.03;

// Each switch between a pass and the slow kick errs in energy by the square of the turn. So the
// turn grows by no more than the finest for this many masses, which keeps hundreds within 0.1%.
constexpr double kMassesPerTurn = 48;
// In cores. A third mass seldom shifts the end of a single pass by as much as the difference.
constexpr double kClearOfCore = 2;

// A crowd has more bodies than this. Each seeks its nearest neighbour among so many of them.
constexpr std::size_t kNeighboursDrawn = 48;
// Each sums every pull anew, so beyond this many, passes are the cheaper way.
constexpr double kMostPairIntervals = 16;
// On the median pace. Of bodies that are strewn at random, it leaves about a quarter in a pass.
constexpr double kPaceMargin = 2;

/// That of a body with one like it, as far away as its nearest neighbour is likely to be.
double pace_with_neighbour(const Bodies& bodies, const PairLaw& pairs, const InverseSquare& law,
                           std::size_t row) {
  const Matter& matter = bodies.matter[row];
  if (!matter.is_free() || !pairs.includes(bodies, row)) return 0;
  double nearest_squared = std::numeric_limits<double>::max();
  for (std::size_t draw = 0; draw < kNeighboursDrawn; ++draw) {
    const auto other =
        static_cast<std::size_t>(mix_bits((row + 1) * kNeighboursDrawn + draw) % bodies.rows());
    if (other == row) continue;
    const Vec2 offset = bodies.motion[other].position - bodies.motion[row].position;
    nearest_squared = std::min(nearest_squared, length_squared(law.nearest(offset)));
  }
  // In a plane, that square falls in proportion to the number of bodies.
  nearest_squared *= kNeighboursDrawn / static_cast<double>(bodies.rows());
  const double size = bodies.geometry[row] ? bodies.geometry[row]->thickness : matter.radius;
  if (matter.collides) nearest_squared = std::max(nearest_squared, square(2 * size));
  const double strength =
      std::abs(2 * pairs.strength_of(bodies, row) * pairs.response_of(bodies, row));
  return std::sqrt(strength * law.falloff(strength, nearest_squared));
}

}  // namespace

double intervals_for_pair_laws(const State& state) {
  const Bodies& bodies = state.bodies;
  if (!state.forces.has_pair_laws() || bodies.rows() <= kNeighboursDrawn) return 0;
  const double step = 1 / state.settings.rate;
  const double turn = PassGauge(state, step, bodies.rows()).turn();
  double intervals = 0;
  for_each_pair_law(state.forces, [&](const PairLaw& pairs) {
    const InverseSquare law(state, pairs.softening);
    const Sample paces(bodies.rows(), [&](std::size_t row) {
      return pace_with_neighbour(bodies, pairs, law, row);
    });
    intervals = std::max(intervals, kPaceMargin * paces.median() * step / turn);
  });
  return std::min(intervals, kMostPairIntervals);
}

double turn_in_field(std::size_t bodies) {
  return std::min(kFinestTurn * std::sqrt(static_cast<double>(bodies)), kCoarsestTurnByCenter);
}

PassGauge::PassGauge(const State& state, double duration, std::size_t bodies)
    : state_(state), duration_(duration), is_crowd_(bodies > 2) {
  const auto count = static_cast<double>(bodies);
  const double shared = kFinestTurn * std::sqrt(count);
  turn_ = std::min({shared, kFinestTurn * (1 + count / kMassesPerTurn), kCoarsestTurn});
  turn_by_center_ = turn_in_field(bodies);
}

Following PassGauge::weigh(const InverseSquare& law, const PointMass& a, const PointMass& b) const {
  const double strength = a.strength_with(b);
  const InverseSquare::Approach approach = approach_of(law, strength, a.row, b.row);
  Following following = weigh(law, strength, approach, turn_);
  // To trade the orbit for the core while inside that would change the energy. A third mass may
  // force such a trade, and upsets any forecast of a quick binary's phase.
  if (following.is_keplerian && is_crowd_) {
    const Orbit start{approach.offset, approach.velocity};
    const Vec2 end = orbit_after(start, strength, duration_).offset;
    const double nearest = std::min(length_squared(start.offset), length_squared(end));
    following.is_keplerian = !turns_within(start, strength, duration_) &&
                             !law.is_in_core(strength, nearest / square(kClearOfCore));
  }
  return following;
}

Following PassGauge::weigh(const Center& center, std::uint32_t row) const {
  const double strength = center.strength_on(state_.bodies, row);
  if (strength == 0) return {};
  Sweep reach = sweep_of(state_.bodies, row, 2 * duration_);
  reach.geometry = nullptr;  // It may turn any way.
  if (exposure(center.def, state_.bodies.matter[row], reach, Wrapping(state_.settings)) == 0)
    return {};
  const InverseSquare& law = center.law;
  const Motion& motion = state_.bodies.motion[row];
  InverseSquare::Approach approach{law.nearest(motion.position - center.def.position),
                                   motion.velocity};
  if (center.row) approach = approach_of(law, strength, row, *center.row);
  Following following = weigh(law, strength, approach, turn_by_center_);
  if (center.def.region || (center.row && state_.bodies.matter[*center.row].driven))
    following.is_keplerian = false;
  return following;
}

InverseSquare::Approach PassGauge::approach_of(const InverseSquare& law, double strength,
                                               std::size_t a, std::size_t b) const {
  const Bodies& bodies = state_.bodies;
  const Matter& first = bodies.matter[a];
  const Matter& second = bodies.matter[b];
  const bool collide = first.collides && second.collides && can_meet(first.filter, second.filter);
  const double reach = collide ? first.radius + second.radius : 0;
  // A shape's centre of mass may lie in a hollow, which anything can come into.
  const bool are_discs = !bodies.geometry[a] && !bodies.geometry[b];
  InverseSquare::Approach approach{
      law.nearest(bodies.motion[a].position - bodies.motion[b].position),
      bodies.motion[a].velocity - bodies.motion[b].velocity, reach, are_discs ? reach : 0};
  if (strength >= 0) return approach;
  const double turning = law.turning_distance(strength, approach);
  approach.contact = std::max(approach.contact, turning);
  if (turning > reach) approach.reach = 0;
  return approach;
}

Following PassGauge::weigh(const InverseSquare& law, double strength,
                           const InverseSquare::Approach& approach, double turn) const {
  const auto [pace, may_collide] = law.look_ahead(strength, approach, duration_);
  const double most = most_pass_substeps(state_.bodies);
  const double substeps = pace * duration_ / turn;
  if (substeps < most && square(pace) * law.core_time_squared() <= 1)
    return {substeps, false, pace};
  return {most, !may_collide && law.has_wide_orbit(strength, approach), pace};
}

}  // namespace carom
