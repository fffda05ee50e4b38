#include "dynamics/rescue.hpp"

#include <carom/limits.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/duo.hpp"
#include "collide/extent.hpp"
#include "dynamics/wrap_around.hpp"
#include "state/wrapping.hpp"

namespace carom {
namespace {

// Whole tiles can be taken off a position this far out, and leave it a millionth of one to err by.
constexpr double kFarthestInTiles = 0x1p30;

/// Where centres may be.
Extent pen_for(const WorldDef& world, bool is_free) {
  if (world.bounds.type == BoundsType::kWalls && is_free) return {{}, world.size};
  if (world.bounds.type != BoundsType::kWrap) return Extent::around({}, limits::kMaxMagnitude);
  return {world.size * -kFarthestInTiles, world.size * kFarthestInTiles};
}

/// Written so that a NaN fails too.
[[gnu::always_inline]] inline bool is_in_range(const Motion& motion, const Extent& pen) {
  const auto& [position, velocity, angle, spin] = motion;
  const auto by_axis = (duo(position) >= duo(pen.low)) & (duo(position) <= duo(pen.high)) &
                       (magnitudes(duo(velocity)) <= limits::kMaxMagnitude) &
                       (magnitudes(Duo{angle, spin}) <=
                        Duo{std::numeric_limits<double>::max(), limits::kMaxMagnitude});
  return (by_axis[0] & by_axis[1]) != 0;
}

bool is_finite(const Tally& tally) {
  const auto& [impacts, friction, drag, damping, breaks] = tally.lost;
  return std::isfinite(tally.added_energy + impacts + friction + drag + damping + breaks +
                       tally.bounds_impulse + tally.virial);
}

/// Any of what the solver learned in the interval may have come from a runaway.
void forget_all_loads(State& state) {
  state.contacts.clear();
  state.reactions.clear();
  for (History& history : state.bodies.history) {
    history = {.sleeps_in = history.sleeps_in};
  }
  for (LinkLoad& load : state.links.load)
    load = {.stretch = load.stretch, .is_implicit = load.is_implicit};
  for (JointLoad& load : state.joints.load)
    load = {.force = {}, .stretch = load.stretch, .is_implicit = load.is_implicit};
  state.parting_spawns = true;
}

}  // namespace

void stop_runaways(State& state, const Checkpoint& checkpoint, Workers& workers,
                   Shortfalls& shortfalls) {
  Bodies& bodies = state.bodies;
  const Extent of_free = pen_for(state.settings, true);
  const bool any_asleep = state.any_asleep();
  std::atomic<bool> is_sound = is_finite(state.tally);
  workers.for_items(bodies.rows(), [&](std::uint32_t row) {
    Motion& motion = bodies.motion[row];
    if ((any_asleep && bodies.history[row].sleeps_in != 0) || is_in_range(motion, of_free))
        [[likely]]
      return;
    const Extent pen = pen_for(state.settings, bodies.matter[row].is_free());
    if (is_in_range(motion, pen)) return;
    Pose& start = bodies.previous[row];
    start.position = {std::clamp(start.position.x, pen.low.x, pen.high.x),
                      std::clamp(start.position.y, pen.low.y, pen.high.y)};
    motion = {.position = start.position, .velocity = {}, .angle = start.angle};
    is_sound = false;
  });
  if (is_sound) return;
  checkpoint.restore(state);
  forget_all_loads(state);
  shortfalls.stopped_runaways = true;
}

void wait_out_step(State& state, double start, double end, Workers& workers,
                   Shortfalls& shortfalls) {
  shortfalls.ran_out_of_work = true;
  Bodies& bodies = state.bodies;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    if (!bodies.matter[row].driven) continue;
    Motion& motion = bodies.motion[row];
    const auto found = state.drives.find(bodies.identity[row].id);
    const Drive drive = found == state.drives.end() ? Drive{motion.velocity, {}} : found->second;
    motion.position += drive.drift * (end - start) + (drive.sway(end) - drive.sway(start));
    motion.velocity = drive.drift + drive.sway_velocity(end);
    motion.angle += motion.spin * (end - start);
    bodies.history[row].was_placed = state.parting_spawns = true;
  }
  stop_runaways(state, Checkpoint(state), workers, shortfalls);
  if (Wrapping(state.settings).is_on()) bring_home(state, shortfalls);
}

}  // namespace carom
