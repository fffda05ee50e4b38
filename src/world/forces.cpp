#include <carom/world.hpp>

#include "world/check.hpp"
#include "world/data.hpp"
#include "world/rosters.hpp"

namespace carom {
namespace {

void check(const DragDef& def) {
  check_not_negative("constant", def.constant);
  check_not_negative("linear", def.linear);
  check_not_negative("quadratic", def.quadratic);
}

}  // namespace

ForceId World::add_drag(const DragDef& def) {
  check(def);
  return data_->state.forces.drags.add(def);
}

void World::set_drag(ForceId force, const DragDef& def) {
  check(def);
  look_up(data_->state.forces.drags, "force", force) = def;
}

void World::remove(ForceId force) { remove_from(data_->state.forces.drags, "force", force); }
bool World::contains(ForceId force) const {
  return data_->state.forces.drags.find(force) != nullptr;
}
std::vector<ForceId> World::forces() const { return ids_of(data_->state.forces.drags); }
DragDef World::drag(ForceId force) const {
  return look_up(data_->state.forces.drags, "force", force);
}

}  // namespace carom
