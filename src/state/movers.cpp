#include "state/movers.hpp"

namespace carom {
namespace {

double rim_acceleration(const Bodies& bodies, std::uint32_t row) {
  const double torque = bodies.push[row].torque;
  const Matter& matter = bodies.matter[row];
  return torque != 0 && matter.rotates ? torque / inertia(matter) * matter.radius : 0;
}

}  // namespace

void Movers::load(const Bodies& bodies, std::span<const std::uint32_t> by_row, std::size_t count,
                  std::span<const Vec2> accelerations, Workers& workers) {
  accelerations_ = accelerations;
  by_row_ = by_row;
  path.resize(count);
  mover.resize(count);
  // By row, because that reads the many columns of the state in order.
  workers.for_chunks(by_row.size(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t row = begin; row < end; ++row) {
      const std::uint32_t index = by_row[row];
      if (index == kNone) continue;
      const Motion& motion = bodies.motion[row];
      const Matter& matter = bodies.matter[row];
      path[index] = {{motion.position, motion.velocity, accelerations[row]}, 0, matter.radius};
      mover[index] = {.inverse_mass = 1 / matter.mass,
                      .material = matter.material,
                      .rim_speed = motion.spin * matter.radius,
                      .rim_acceleration = rim_acceleration(bodies, row),
                      .row = row,
                      .rotates = matter.rotates,
                      .crowded = bodies.history[row].crowded_for > 0,
                      .jammed = bodies.history[row].jammed};
    }
  });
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
      advance(index, time);
      const Mover& body = mover[index];
      const double radius = path[index].radius;
      Motion& motion = bodies.motion[row];
      motion.position = path[index].arc.position;
      motion.velocity = path[index].arc.velocity;
      // A spin that nothing changed keeps its bits.
      if (body.rim_speed != motion.spin * radius) motion.spin = body.rim_speed / radius;
      if (body.rolled != 0) motion.angle += body.rolled / radius;
    }
  });
}

}  // namespace carom
