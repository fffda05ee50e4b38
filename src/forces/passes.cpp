#include "forces/passes.hpp"

#include <algorithm>
#include <cmath>

#include "forces/scope.hpp"

namespace carom {
namespace {

// Radians in a slice. The finest keeps the period of an orbit within a few parts in a million.
constexpr double kFinestTurn = 0.002;
constexpr double kCoarsestTurn = 0.2;
// Passes by a centre do not chain into islands, so they stay affordable at a finer one.
constexpr double kCoarsestTurnByCenter = 0.03;

InverseSquare::Approach approach_of(const State& state, const InverseSquare& law, std::size_t a,
                                    std::size_t b) {
  const Bodies& bodies = state.bodies;
  const Matter& first = bodies.matter[a];
  const Matter& second = bodies.matter[b];
  const bool collide = first.collides && second.collides && can_meet(first.filter, second.filter);
  return {law.nearest(bodies.motion[a].position - bodies.motion[b].position),
          bodies.motion[a].velocity - bodies.motion[b].velocity,
          collide ? first.radius + second.radius : 0};
}

double top_pace_by(const State& state, const Center& center, std::size_t row, double duration) {
  if (!state.bodies.matter[row].is_free() || exposure(center.def, state, row, 2 * duration) == 0) {
    return 0;
  }
  const Motion& motion = state.bodies.motion[row];
  const InverseSquare::Approach approach =
      center.row ? approach_of(state, center.law, row, *center.row)
                 : InverseSquare::Approach{
                       center.law.nearest(motion.position - center.def.position), motion.velocity};
  return center.law.top_pace(center.def.strength, approach, duration);
}

double slices_at(const State& state, const InverseSquare& law, double pace, double slices) {
  const double most = most_pass_slices(state.bodies);
  return square(pace) * law.core_time_squared() > 1 ? most : std::min(slices, most);
}

}  // namespace

double turn_per_slice(std::size_t bodies) {
  return std::min(kFinestTurn * std::sqrt(static_cast<double>(bodies)), kCoarsestTurn);
}

double slices_for_pair(const State& state, const InverseSquare& law, const PointMass& a,
                       const PointMass& b, double turn, double duration) {
  const double pace =
      law.top_pace(a.strength + b.strength, approach_of(state, law, a.row, b.row), duration);
  return slices_at(state, law, pace, pace * duration / turn);
}

void find_center_passes(const State& state, std::span<const Center> centers, double duration,
                        std::vector<CenterPass>& passes) {
  const auto free_bodies = std::count_if(state.bodies.matter.begin(), state.bodies.matter.end(),
                                         [](const Matter& matter) { return matter.is_free(); });
  const double turn =
      std::min(turn_per_slice(static_cast<std::size_t>(free_bodies)), kCoarsestTurnByCenter);
  passes.clear();
  for (std::uint32_t index = 0; index < centers.size(); ++index) {
    const Center& center = centers[index];
    for (std::uint32_t row = 0; row < state.bodies.rows(); ++row) {
      const double pace = top_pace_by(state, center, row, duration);
      const double slices = slices_at(state, center.law, pace, pace * duration / turn);
      if (slices > 1) passes.push_back({row, index, slices, center.pull_on(state, row, duration)});
    }
  }
}

}  // namespace carom
