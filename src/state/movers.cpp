#include "state/movers.hpp"

#include <algorithm>

#include "base/prefetch.hpp"

namespace carom {
namespace {

constexpr Mover kBlank;
// A body stays crowded for a few steps, as one that rattles in a heap bears load only now and then.
constexpr std::uint8_t kCrowdedSteps = 4;

void learn(const Mover& mover, History& history) {
  history.batch = mover.batch;
  if (mover.is_collapsing()) {
    history.crowded_for = kCrowdedSteps;
    history.jammed = mover.stalled;
  } else if (history.crowded_for > 0) {
    history.crowded_for = mover.crowded ? history.crowded_for - 1 : 0;
    history.jammed = false;
  }
}

double rim_acceleration(const Bodies& bodies, std::uint32_t row) {
  const double torque = bodies.push[row].torque;
  const Matter& matter = bodies.matter[row];
  return torque != 0 && matter.rotates ? torque / inertia(matter) * matter.radius : 0;
}

}  // namespace

/// Rows are walked in order, which visits their movers at random.
inline void Movers::look_ahead(std::uint32_t row) const {
  constexpr std::uint32_t kRowsAhead = 16;
  if (row + kRowsAhead < by_row_.size() && by_row_[row + kRowsAhead] != kNone) {
    prefetch(path[by_row_[row + kRowsAhead]]);
    prefetch(mover[by_row_[row + kRowsAhead]]);
  }
}

void Movers::load(const Bodies& bodies, std::span<const std::uint32_t> by_row, std::size_t count,
                  std::span<const Vec2> accelerations, Workers& workers) {
  accelerations_ = accelerations;
  by_row_ = by_row;
  path.resize(count);
  mover.resize(count);
  version.assign(count, 0);
  id.resize(count);
  Path* const paths = path.data();
  Mover* const movers = mover.data();
  // By row, because that reads the many columns of the state in order.
  workers.for_chunks(by_row.size(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t row = begin; row < end; ++row) {
      const std::uint32_t index = by_row[row];
      if (index == kNone) continue;
      look_ahead(row);
      id[index] = bodies.identity[row].id;
      const Motion& motion = bodies.motion[row];
      const Matter& matter = bodies.matter[row];
      const History& history = bodies.history[row];
      // Field by field, since GCC builds a whole struct on the stack and stalls in copying it.
      Path& its_path = paths[index];
      its_path.arc = {motion.position, motion.velocity, accelerations[row]};
      its_path.since = 0;
      its_path.radius = matter.radius;
      Mover& body = movers[index];
      body = kBlank;
      body.inverse_mass = matter.driven ? 0 : 1 / matter.mass;
      body.material = matter.material;
      body.rim_speed = motion.spin * matter.radius;
      if (bodies.any_pushed) body.rim_acceleration = rim_acceleration(bodies, row);
      body.row = row;
      if (!matter.rotates) body.rotates = false;
      if (history.crowded_for > 0) {
        body.crowded = true;
        body.jammed = history.jammed;
      }
    }
  });
  any_crowded_ = std::any_of(bodies.history.begin(), bodies.history.end(),
                             [](const History& history) { return history.crowded_for > 0; });
}

void Movers::let_fly(std::uint32_t index, const Bodies& bodies) {
  Mover& body = mover[index];
  path[index].arc.acceleration = free_acceleration(index);
  body.rim_acceleration = rim_acceleration(bodies, body.row);
  body.propped = false;
}

void Movers::store(double time, Bodies& bodies, Workers& workers) {
  workers.for_chunks(by_row_.size(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t row = begin; row < end; ++row) {
      const std::uint32_t index = by_row_[row];
      if (index == kNone) continue;
      look_ahead(row);
      const Mover& body = mover[index];
      const Path& its_path = path[index];
      const double elapsed = time - its_path.since;
      Motion& motion = bodies.motion[row];
      motion.position = its_path.arc.position_at(elapsed);
      motion.velocity = its_path.arc.velocity_at(elapsed);
      learn(body, bodies.history[row]);
      // A spin that nothing changed keeps its bits.
      const double rim_speed = body.rim_speed_after(elapsed);
      if (rim_speed != motion.spin * its_path.radius) motion.spin = rim_speed / its_path.radius;
      const double rolled = body.rolled_after(elapsed);
      if (rolled != 0) motion.angle += rolled / its_path.radius;
    }
  });
}

}  // namespace carom
