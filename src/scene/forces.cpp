#include "scene/forces.hpp"

namespace carom {
namespace {

using json5::Value;

/// Those of the forces that resist motion.
Fields resistance_fields(auto& def) {
  return {{"linear", def.linear},
          {"quadratic", def.quadratic},
          {"region", def.region},
          {"groups", def.groups}};
}

/// Calls `visit` with the definition that counts, and the world's ways to add and to get it.
auto visit_force(auto& force, const auto& visit) {
  switch (force.type) {
    case ForceType::kDrag:
      return visit(force.drag, &World::add_drag, &World::drag);
    case ForceType::kFluid:
      return visit(force.fluid, &World::add_fluid, &World::fluid);
    case ForceType::kWind:
      return visit(force.wind, &World::add_wind, &World::wind);
    case ForceType::kAttractor:
      return visit(force.attractor, &World::add_attractor, &World::attractor);
    case ForceType::kGravitation:
      break;
  }
  return visit(force.gravitation, &World::add_gravitation, &World::gravitation);
}

}  // namespace

Words words_for(ForceType /*type*/) {
  static constexpr std::string_view kWords[]{"drag", "fluid", "wind", "attractor", "gravitation"};
  return kWords;
}

Fields fields_of(DragDef& def) {
  return Fields{{"constant", def.constant}} + resistance_fields(def);
}

Fields fields_of(FluidDef& def) {
  return Fields{{"density", def.density}, {"velocity", def.velocity}} + resistance_fields(def);
}

Fields fields_of(WindDef& def) {
  return Fields{required("velocity", def.velocity),
                {"gust", def.gust},
                {"gust_period", def.gust_period}} +
         resistance_fields(def);
}

Fields fields_of(AttractorDef& def) {
  return {{"position", def.position},
          required("strength", def.strength),
          {"softening", def.softening},
          {"region", def.region},
          {"groups", def.groups}};
}

Fields fields_of(GravitationDef& def) {
  return {{"constant", def.constant}, {"softening", def.softening}, {"groups", def.groups}};
}

Fields force_fields(AnyForce& force) {
  return Fields{required("type", force.type)} +
         visit_force(force, [](auto& def, auto, auto) { return fields_of(def); });
}

void read(Value value, AnyForce& out, const Fields& more) {
  const std::optional<Value> type = find_key(value, "type");
  if (!type) value.fail(R"(is missing; write type: "drag")", "type");
  read(*type, out.type);
  read_object(value, more + force_fields(out));
}

AnyForce force_of(const World& world, ForceId force) {
  AnyForce any{.type = world.type(force)};
  visit_force(any, [&](auto& def, auto, auto get) { def = (world.*get)(force); });
  return any;
}

ForceId add_force(World& world, const AnyForce& force) {
  return visit_force(force, [&](const auto& def, auto add, auto) { return (world.*add)(def); });
}

void add_forces(Value list, World& world) {
  for (const Value item : list.items()) {
    AnyForce force;
    read(item, force);
    try {
      add_force(world, force);
    } catch (const Error& error) {
      blame(item, error);
    }
  }
}

}  // namespace carom
