#pragma once

#include <carom/emitters.hpp>
#include <carom/ids.hpp>

#include <cstdint>
#include <memory>
#include <vector>

#include "state/roster.hpp"

namespace carom {

struct Solid;

/// Never changed, so that the bodies of an emitter, and copies of the world, can share one.
using SharedRamp = std::shared_ptr<const std::vector<Color>>;

struct Emitter {
  EmitterDef def;
  std::shared_ptr<const Solid> largest;  // Which its bodies share, unless their radii differ.
  SharedRamp ramp;                       // Null for none.
  double wait = 0;  // Until the next birth, as a share of the time between two.
  std::uint64_t emitted = 0;
};

/// Of a body with a lifetime. It may outlast a body that the user removes, by one step.
struct Life {
  BodyId body;
  double birth = 0;
  double death = 0;
  double fade = 0;
  SharedRamp ramp;
};

struct Emitters {
  Roster<EmitterId, Emitter> roster;
  std::vector<Life> lives;  // In order of birth.
};

}  // namespace carom
