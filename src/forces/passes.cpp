#include "forces/passes.hpp"

#include <algorithm>
#include <cmath>

#include "forces/scope.hpp"

namespace carom {
namespace {

// Radians in a substep. The finest keeps the period of an orbit within a few parts in a million.
constexpr double kFinestTurn = 0.002;
constexpr double kCoarsestTurn = 0.2;
// Passes by a centre do not chain into islands, so they stay affordable at a finer one.
constexpr double kCoarsestTurnByCenter = 0.03;
// Errors in flight cancel, but those of impacts add up. So a pair that may collide gets finer ones.
constexpr double kFinerInImpact = 6;

}  // namespace

PassGauge::PassGauge(const State& state, double duration, std::size_t bodies)
    : state_(state),
      duration_(duration),
      turn_(std::min(kFinestTurn * std::sqrt(static_cast<double>(bodies)), kCoarsestTurn)) {}

double PassGauge::substeps(const InverseSquare& law, const PointMass& a, const PointMass& b) const {
  const double strength = a.strength + b.strength;
  return substeps(law, law.look_ahead(strength, approach_of(law, a.row, b.row), duration_), turn_);
}

double PassGauge::substeps(const Center& center, std::uint32_t row) const {
  if (exposure(center.def, state_, row, 2 * duration_) == 0) return 0;
  const InverseSquare& law = center.law;
  const Motion& motion = state_.bodies.motion[row];
  InverseSquare::Approach approach{law.nearest(motion.position - center.def.position),
                                   motion.velocity};
  if (center.row) approach = approach_of(law, row, *center.row);
  return substeps(law, law.look_ahead(center.def.strength, approach, duration_),
                  std::min(turn_, kCoarsestTurnByCenter));
}

InverseSquare::Approach PassGauge::approach_of(const InverseSquare& law, std::size_t a,
                                               std::size_t b) const {
  const Bodies& bodies = state_.bodies;
  const Matter& first = bodies.matter[a];
  const Matter& second = bodies.matter[b];
  const bool collide = first.collides && second.collides && can_meet(first.filter, second.filter);
  return {law.nearest(bodies.motion[a].position - bodies.motion[b].position),
          bodies.motion[a].velocity - bodies.motion[b].velocity,
          collide ? first.radius + second.radius : 0};
}

double PassGauge::substeps(const InverseSquare& law, const InverseSquare::Outlook& outlook,
                           double turn) const {
  const double most = most_pass_substeps(state_.bodies);
  if (square(outlook.pace) * law.core_time_squared() > 1) return most;
  if (outlook.may_collide) turn = std::max(turn / kFinerInImpact, kFinestTurn);
  return std::min(outlook.pace * duration_ / turn, most);
}

}  // namespace carom
