#include <carom/error.hpp>
#include <carom/world.hpp>

#include <algorithm>
#include <string>

#include "base/ramp.hpp"
#include "world/bodies.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/ledger.hpp"

namespace carom {
namespace {

/// All of the first body but its shape keys, whose lists may be long.
BodyDef without_shape(const BodyDef& first) {
  BodyDef body = common_to(first);
  body.position = first.position;
  body.angle = first.angle;
  body.spin = first.spin;
  body.radius = first.radius;
  return body;
}

bool changes_shape(const RowStep& step) { return step.radius != 0 || step.size != Vec2{}; }

/// It has shape keys only if those differ from the first body's.
BodyDef body_at(const RowDef& def, std::size_t index) {
  const auto steps = static_cast<double>(index);
  BodyDef body = changes_shape(def.step) ? def.first : without_shape(def.first);
  body.name = numbered(def.first.name, index);
  body.position += def.step.position * steps;
  body.velocity += def.step.velocity * steps;
  body.angle += def.step.angle * steps;
  body.radius += def.step.radius * steps;
  body.charge += def.step.charge * steps;
  if (body.size) *body.size += def.step.size * steps;
  for (Harmonic& term : body.motion) {
    term.omega += def.step.omega * steps;
    term.phase += def.step.phase * steps;
  }
  if (body.pulse) body.pulse->phase += def.step.pulse_phase * steps;
  if (!def.ramp.empty()) {
    body.color = along_ramp(def.ramp, steps / std::max(1.0, static_cast<double>(def.count) - 1));
  }
  return body;
}

/// An Error from `check()` is about the body at `index`.
void blame_body(std::size_t index, const auto& check) {
  try {
    check();
  } catch (const Error& error) {
    if (index == 0) throw Error("first." + error.field(), error.reason());
    throw Error("count", "is too high: in body " + std::to_string(index) + ", " + error.what());
  }
}

void check_steps(const RowDef& def) {
  const RowStep& step = def.step;
  check_magnitude("step.position", step.position);
  check_magnitude("step.velocity", step.velocity);
  check_magnitude("step.radius", step.radius);
  check_magnitude("step.omega", step.omega);
  check_magnitude("step.phase", step.phase);
  check_magnitude("step.pulse_phase", step.pulse_phase);
  check_magnitude("step.angle", step.angle);
  check_magnitude("step.size", step.size);
  check_magnitude("step.charge", step.charge);
  if (!def.first.size && step.size != Vec2{}) throw Error("step.size", "needs a size in first");
  if (!takes_radius(def.first) && step.radius != 0) {
    throw Error("step.radius", "needs a disc, a regular polygon or a capsule in first");
  }
  if (def.first.motion.empty() && (step.omega != 0 || step.phase != 0)) {
    throw Error(step.omega != 0 ? "step.omega" : "step.phase", "needs a motion in first");
  }
  if (!def.first.pulse && step.pulse_phase != 0) {
    throw Error("step.pulse_phase", "needs a pulse in first");
  }
  if (def.first.color && !def.ramp.empty()) {
    throw Error("ramp", "cannot be given together with a color in first");
  }
}

}  // namespace

std::vector<BodyId> World::add_row(const RowDef& def) {
  State& state = data_->state;
  check_room("count", state.bodies, def.count);
  check_bulk_motion(def.count, def.first.motion);
  check_steps(def);
  if (def.count == 0) return {};
  Solid first;
  blame_body(0, [&] {
    check_name(def.first.name);
    first = solid_of(def.first);
  });
  check_corners("count", state.bodies, first, def.count);
  const auto solid_at = [&](const BodyDef& body) {
    return changes_shape(def.step) ? solid_of(body) : first;
  };
  for (std::size_t index = 0; index < def.count; ++index) {
    const BodyDef body = body_at(def, index);
    blame_body(index, [&] { check_new_body(body, solid_at(body), state.settings, data_->names); });
  }

  std::vector<BodyId> added;
  added.reserve(def.count);
  PotentialMeter meter;
  change_in_bulk(state, static_cast<double>(def.count), meter, [&] {
    for (std::size_t index = 0; index < def.count; ++index) {
      const BodyDef body = body_at(def, index);
      added.push_back(insert_body(state, body, solid_at(body)));
      data_->names.bodies.set(added.back(), body.name);
    }
  });
  return added;
}

}  // namespace carom
