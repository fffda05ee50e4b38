#include <carom/error.hpp>
#include <carom/world.hpp>

#include <algorithm>
#include <string>

#include "base/ramp.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/discs.hpp"
#include "world/ledger.hpp"

namespace carom {
namespace {

DiscDef disc_at(const RowDef& def, std::size_t index) {
  const auto steps = static_cast<double>(index);
  DiscDef disc = def.first;
  disc.name = numbered(def.first.name, index);
  disc.position += def.step.position * steps;
  disc.velocity += def.step.velocity * steps;
  disc.radius += def.step.radius * steps;
  for (Harmonic& term : disc.motion) {
    term.omega += def.step.omega * steps;
    term.phase += def.step.phase * steps;
  }
  if (disc.pulse) disc.pulse->phase += def.step.pulse_phase * steps;
  if (!def.ramp.empty()) {
    disc.color = along_ramp(def.ramp, steps / std::max(1.0, static_cast<double>(def.count) - 1));
  }
  return disc;
}

void check_steps(const RowDef& def) {
  const RowStep& step = def.step;
  check_magnitude("step.position", step.position);
  check_magnitude("step.velocity", step.velocity);
  check_magnitude("step.radius", step.radius);
  check_magnitude("step.omega", step.omega);
  check_magnitude("step.phase", step.phase);
  check_magnitude("step.pulse_phase", step.pulse_phase);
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
  for (std::size_t index = 0; index < def.count; ++index) {
    try {
      check_name(def.first.name);
      check_new_disc(disc_at(def, index), state.settings, data_->names);
    } catch (const Error& error) {
      if (index == 0) throw Error("first." + error.field(), error.reason());
      throw Error("count", "is too high: in disc " + std::to_string(index) + ", " + error.what());
    }
  }

  std::vector<BodyId> added;
  added.reserve(def.count);
  GravitationMeter meter;
  change_in_bulk(state, static_cast<double>(def.count), meter, [&] {
    for (std::size_t index = 0; index < def.count; ++index) {
      const DiscDef disc = disc_at(def, index);
      added.push_back(insert_disc(state, disc));
      data_->names.bodies.set(added.back(), disc.name);
    }
  });
  return added;
}

}  // namespace carom
