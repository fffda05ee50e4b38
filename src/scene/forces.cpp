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

template <typename Def, ForceId (World::*Add)(const Def&)>
void add_force(Value value, World& world) {
  Def def;
  read(value, def);
  (world.*Add)(def);
}

}  // namespace

void read(Value value, DragDef& out) {
  read_resistance(value, out, Field("constant", out.constant));
}

void read(Value value, FluidDef& out) {
  read_resistance(value, out, Field("density", out.density), Field("velocity", out.velocity));
}

void read(Value value, WindDef& out) {
  read_resistance(value, out, required("velocity", out.velocity), Field("gust", out.gust),
                  Field("gust_period", out.gust_period));
}

void read(Value value, AttractorDef& out) {
  read_force(value, out, Field("position", out.position), required("strength", out.strength),
             Field("softening", out.softening), Field("region", out.region));
}

void read(Value value, GravitationDef& out) {
  read_force(value, out, Field("constant", out.constant), Field("softening", out.softening));
}

void add_forces(Value list, World& world) {
  constexpr std::array kAdders{
      add_force<DragDef, &World::add_drag>, add_force<FluidDef, &World::add_fluid>,
      add_force<WindDef, &World::add_wind>, add_force<AttractorDef, &World::add_attractor>,
      add_force<GravitationDef, &World::add_gravitation>};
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
