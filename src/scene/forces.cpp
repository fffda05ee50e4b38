#include "scene/forces.hpp"

#include <array>

#include "scene/fields.hpp"
#include "scene/values.hpp"

namespace carom {
namespace {

using json5::Value;

/// Reads the keys that all forces share, and those that are its `own`.
template <typename Def, typename... Fields>
void read_force(Value value, Def& def, const Fields&... own) {
  std::optional<Value> type;
  read_object(value, {{"type", type}, own..., {"groups", def.groups}});
}

/// For the forces that resist motion.
template <typename Def, typename... Fields>
void read_resistance(Value value, Def& def, const Fields&... own) {
  read_force(value, def, own..., Field("linear", def.linear), Field("quadratic", def.quadratic),
             Field("region", def.region));
}

void add_drag(Value value, World& world) {
  DragDef def;
  read_resistance(value, def, Field("constant", def.constant));
  world.add_drag(def);
}

void add_fluid(Value value, World& world) {
  FluidDef def;
  read_resistance(value, def, Field("density", def.density), Field("velocity", def.velocity));
  world.add_fluid(def);
}

void add_wind(Value value, World& world) {
  WindDef def;
  read_resistance(value, def, required("velocity", def.velocity), Field("gust", def.gust),
                  Field("gust_period", def.gust_period));
  world.add_wind(def);
}

void add_attractor(Value value, World& world) {
  AttractorDef def;
  read_force(value, def, Field("position", def.position), required("strength", def.strength),
             Field("softening", def.softening), Field("region", def.region));
  world.add_attractor(def);
}

void add_gravitation(Value value, World& world) {
  GravitationDef def;
  read_force(value, def, Field("constant", def.constant), Field("softening", def.softening));
  world.add_gravitation(def);
}

}  // namespace

void add_forces(Value list, World& world) {
  constexpr std::array kAdders{add_drag, add_fluid, add_wind, add_attractor, add_gravitation};
  for (const Value item : list.items()) {
    // The type comes first, since it decides which other keys there are.
    const std::optional<Value> type = find_key(item, "type");
    if (!type) item.fail(R"(is missing; write type: "drag")", "type");
    const auto add =
        kAdders.at(read_choice(*type, {"drag", "fluid", "wind", "attractor", "gravitation"}));
    try {
      add(item, world);
    } catch (const Error& error) {
      blame(item, error);
    }
  }
}

}  // namespace carom
