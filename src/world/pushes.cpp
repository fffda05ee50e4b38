// Forces, torques and impulses from the user.
#include "world/pushes.hpp"

#include <carom/error.hpp>

#include <cmath>

#include "base/numbers.hpp"
#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/ledger.hpp"

namespace carom {
namespace {

/// Written so that a NaN, from an overflowed moment, is out of range too.
bool in_range(Vec2 linear, double angular) {
  return largest_component(linear) <= kLargest && std::abs(angular) <= kLargest;
}

double moment_about(const State& state, std::uint32_t row, Vec2 point, Vec2 push) {
  check_magnitude("point", point);
  return cross(wrap_offset(state.settings, point - state.bodies.motion[row].position), push);
}

void add_push(State& state, std::uint32_t row, std::string_view field, Vec2 force, double torque) {
  const Matter& matter = state.bodies.matter[row];
  if (!matter.is_free()) return;
  Push next = state.bodies.push[row];
  next.force += force;
  if (matter.rotates) next.torque += torque;
  check_push(field, matter, next);
  state.bodies.push.edit(row, state.bodies.rows()) = next;
  state.bodies.any_pushed = true;
}

void kick(State& state, std::uint32_t row, std::string_view field, Vec2 impulse, double moment) {
  const Matter& matter = state.bodies.matter[row];
  if (!matter.is_free()) return;
  Motion next = state.bodies.motion[row];
  next.velocity += impulse / matter.mass;
  if (matter.rotates) next.spin += moment / inertia(matter);
  if (!in_range(next.velocity, next.spin)) {
    throw Error(field, "would give the body a speed or spin above " + to_text(kLargest));
  }
  change_and_book(state, row, [&](Motion& motion, Matter&) { motion = next; });
}

}  // namespace

void check_push(std::string_view field, const Matter& matter, const Push& push) {
  if (!in_range(push.force / matter.mass, push.torque / inertia(matter))) {
    throw Error(field, "would give the body an acceleration above " + to_text(kLargest));
  }
}

void World::apply_force(BodyId body, Vec2 force) {
  check_finite("force", force);
  add_push(data_->state, data_->row(body), "force", force, 0);
}

void World::apply_force(BodyId body, Vec2 force, Vec2 point) {
  check_finite("force", force);
  const std::uint32_t row = data_->row(body);
  add_push(data_->state, row, "force", force, moment_about(data_->state, row, point, force));
}

void World::apply_torque(BodyId body, double torque) {
  check_finite("torque", torque);
  add_push(data_->state, data_->row(body), "torque", {}, torque);
}

void World::apply_impulse(BodyId body, Vec2 impulse) {
  check_finite("impulse", impulse);
  kick(data_->state, data_->row(body), "impulse", impulse, 0);
}

void World::apply_impulse(BodyId body, Vec2 impulse, Vec2 point) {
  check_finite("impulse", impulse);
  const std::uint32_t row = data_->row(body);
  kick(data_->state, row, "impulse", impulse, moment_about(data_->state, row, point, impulse));
}

void World::apply_angular_impulse(BodyId body, double impulse) {
  check_finite("impulse", impulse);
  kick(data_->state, data_->row(body), "impulse", {}, impulse);
}

}  // namespace carom
