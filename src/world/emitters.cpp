// Adding and changing emitters. What they do in a step is in emission.cpp.
#include <carom/world.hpp>

#include <memory>
#include <utility>

#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/draws.hpp"
#include "world/rosters.hpp"

namespace carom {
namespace {

void check_place(const EmitterDef& def, const Solid& largest, const WorldDef& world) {
  check_magnitude("position", def.position);
  const Matter matter = matter_of(body_of(def, def.radius.high, largest), largest, world);
  if (!def.region)
    return check_inside(world, matter, largest.geometry.get(), {def.position, def.angle.low});
  const Box& box = *def.region;
  const bool outside = box.x > world.size.x || box.y > world.size.y || box.x + box.width < 0 ||
                       box.y + box.height < 0;
  if (outside && is_walled(world) && matter.is_free()) {
    throw Error("region", "must reach inside the bounds");
  }
}

void check_life(const EmitterDef& def) {
  check_not_negative("fade", def.fade);
  if (!def.ramp.empty() && (def.color || !def.colors.empty())) {
    throw Error("ramp", "cannot be given together with color or colors");
  }
  if (def.lifetime) {
    check_positive("lifetime", def.lifetime->low, 0, kLargest);
    check_positive("lifetime", def.lifetime->high, 0, kLargest);
    check_order("lifetime", *def.lifetime);
  } else if (def.fade > 0 || !def.ramp.empty()) {
    throw Error(def.fade > 0 ? "fade" : "ramp", "needs a lifetime");
  }
}

/// Returns the solid of its largest bodies.
std::shared_ptr<const Solid> checked(const EmitterDef& def, const WorldDef& world) {
  Solid largest = check_draws(def, world);
  check_between("rate", def.rate, 0, static_cast<double>(kMostBodies) * world.rate);
  check_magnitude("direction", def.direction);
  check_not_negative("spread", def.spread);
  check_place(def, largest, world);
  check_life(def);
  return std::make_shared<const Solid>(std::move(largest));
}

SharedRamp ramp_of(const EmitterDef& def) {
  return def.ramp.empty() ? nullptr : std::make_shared<const std::vector<Color>>(def.ramp);
}

}  // namespace

EmitterId World::add_emitter(const EmitterDef& def) {
  check_room("emitters", data_->state.emitters.roster.entries().size(), 1, limits::kMaxEmitters,
             "emitters");
  return data_->state.emitters.roster.add({def, checked(def, data_->state.settings), ramp_of(def)});
}

void World::set_emitter(EmitterId emitter, const EmitterDef& def) {
  Emitter& changed = look_up(data_->state.emitters.roster, "emitter", emitter);
  changed.largest = checked(def, data_->state.settings);
  if (def.ramp != changed.def.ramp) changed.ramp = ramp_of(def);
  changed.def = def;
}

void World::remove(EmitterId emitter) {
  remove_from(data_->state.emitters.roster, "emitter", emitter);
}

bool World::contains(EmitterId emitter) const {
  return data_->state.emitters.roster.find(emitter) != nullptr;
}

std::vector<EmitterId> World::emitters() const { return ids_of(data_->state.emitters.roster); }

EmitterDef World::emitter(EmitterId emitter) const {
  return look_up(data_->state.emitters.roster, "emitter", emitter).def;
}

std::uint64_t World::emitted(EmitterId emitter) const {
  return look_up(data_->state.emitters.roster, "emitter", emitter).emitted;
}

}  // namespace carom
