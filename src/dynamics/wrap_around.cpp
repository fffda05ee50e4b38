#include "dynamics/wrap_around.hpp"

#include <carom/limits.hpp>

#include <cmath>
#include <cstdint>
#include <optional>

#include <algorithm>
#include "state/wrapping.hpp"

namespace carom {
namespace {

// Two things that are each this many tiles from home may be too far apart to see each other.
constexpr double kFarthestSeenInTiles = limits::kMaxWraps / 2.0;

}  // namespace

void bring_home(State& state, Shortfalls& shortfalls) {
  const Wrapping wrapping(state.settings);
  const Bodies& bodies = state.bodies;
  const auto way_home = [&](std::optional<std::uint32_t> row) {
    return row && !bodies.matter[*row].fixed ? wrapping.way_home(bodies.motion[*row].position)
                                             : Vec2{};
  };
  const auto carry = [&](auto& link) {
    link.shift += way_home(bodies.find(link.from.body)) - way_home(bodies.find(link.to.body));
  };
  std::ranges::for_each(state.links.all, carry);
  std::ranges::for_each(state.joints.all, carry);
  const Vec2 farthest = wrapping.tile() * kFarthestSeenInTiles;
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    const Vec2 shift = way_home(row);
    if (shift == Vec2{}) continue;
    shortfalls.lost_sight |= std::abs(shift.x) > farthest.x || std::abs(shift.y) > farthest.y;
    move_by_tiles(state, row, shift);
  }
}

void tally_flight(State& state, double duration) {
  const Bodies& bodies = state.bodies;
  double mass = 0;
  double twice_kinetic = 0;
  Vec2 momentum;
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (!bodies.matter[row].is_free()) continue;
    const Motion& motion = bodies.motion[row];
    mass += bodies.matter[row].mass;
    momentum += motion.velocity * bodies.matter[row].mass;
    twice_kinetic += length_squared(motion.velocity) * bodies.matter[row].mass;
  }
  if (mass == 0) return;
  state.tally.virial += (twice_kinetic - dot(momentum, momentum / mass)) / 2 * duration;
}

}  // namespace carom
