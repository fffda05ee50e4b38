#include "state/movers.hpp"

namespace carom {

void Movers::load(const Bodies& bodies, std::span<const std::uint32_t> rows,
                  std::span<const Vec2> accelerations, Workers& workers) {
  accelerations_ = accelerations;
  path.resize(rows.size());
  mover.resize(rows.size());
  workers.for_chunks(rows.size(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) {
      const std::uint32_t row = rows[index];
      const Motion& motion = bodies.motion[row];
      const Matter& matter = bodies.matter[row];
      path[index] = {{motion.position, motion.velocity, {}}, 0, matter.radius};
      mover[index] = {.inverse_mass = 1 / matter.mass,
                      .material = matter.material,
                      .rim_speed = motion.spin * matter.radius,
                      .row = row,
                      .rotates = matter.rotates,
                      .crowded = bodies.history[row].crowded_for > 0,
                      .jammed = bodies.history[row].jammed};
      let_fly(index, bodies);
    }
  });
}

void Movers::let_fly(std::uint32_t index, const Bodies& bodies) {
  Mover& body = mover[index];
  const double torque = bodies.push[body.row].torque;
  path[index].arc.acceleration = free_acceleration(index);
  body.rim_acceleration = torque == 0 ? 0 : torque / path[index].radius * body.inverse_rim_mass();
  body.propped = false;
}

void Movers::store(double time, Bodies& bodies, Workers& workers) {
  workers.for_chunks(count(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) {
      advance(index, time);
      const Mover& body = mover[index];
      const double radius = path[index].radius;
      Motion& motion = bodies.motion[body.row];
      motion.position = path[index].arc.position;
      motion.velocity = path[index].arc.velocity;
      // A spin that nothing changed keeps its bits.
      if (body.rim_speed != motion.spin * radius) motion.spin = body.rim_speed / radius;
      if (body.rolled != 0) motion.angle += body.rolled / radius;
    }
  });
}

}  // namespace carom
