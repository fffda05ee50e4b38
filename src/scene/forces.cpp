#include "scene/forces.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "forces/force_formula.hpp"
#include "formula/formula.hpp"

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

void read_components(Value value, void* target) {
  auto& components = *static_cast<std::vector<std::string>*>(target);
  if (value.kind() == json5::Kind::kObject) {
    components.resize(2);
    Fields fields{formula_field("x", components[0]), formula_field("y", components[1])};
    for (Field& field : fields) field.is_required = true;
    return read_object(value, fields);
  }
  if (value.kind() != json5::Kind::kList || value.items().count() != 2)
    value.must_be("[x, y], each a formula or a number");
  for (const Value item : value.items()) components.push_back(formula_text(item));
}

void read_named_numbers(Value value, void* target) {
  for (const json5::Member member : value.members()) {
    const auto [place, is_new] = static_cast<NamedNumbers*>(target)->try_emplace(member.name());
    if (!is_new) member.key.fail("is given twice");
    read(member.value, place->second);
  }
}

/// The names are the user's, so no style changes them.
void write_named_numbers(JsonWriter& json, const void* target) {
  json.open_object();
  for (const auto& [name, number] : *static_cast<const NamedNumbers*>(target)) {
    json.next();
    write(json, name);
    json.text += ": ";
    write(json, number);
  }
  json.close('}');
}

/// Those that it has already, and the body's own names, come first.
void take_parameters(const std::vector<Parameter>& of_scene, const std::string& text,
                     NamedNumbers& parameters) {
  try {
    const Formula formula(text);
    for (const std::string& name : formula.variables()) {
      if (ForceFormula::is_reserved(name) || parameters.contains(name)) continue;
      // For a name that is unknown it takes them all, so that the refusal can offer the nearest.
      const bool is_known = std::ranges::count(of_scene, name, &Parameter::name) > 0;
      for (const Parameter& each : of_scene) {
        if (is_known ? each.name == name : !ForceFormula::is_reserved(each.name))
          parameters.try_emplace(each.name, each.value);
      }
    }
  } catch (const Error&) {
    return;  // The world will say what is wrong, and in which field.
  }
}

/// A body's own name hides a parameter, which does no harm only if every body agrees with it.
void warn_of_hidden_parameters(Value force, const FormulaDef& def, const World& world) {
  const auto uses = [&](const std::string& name) {
    const auto is_in = [&](const std::string& text) {
      return !text.empty() && std::ranges::count(Formula(text).variables(), name) > 0;
    };
    return is_in(def.potential) || std::ranges::any_of(def.force, is_in);
  };
  for (const Parameter& parameter : force.context().parameters) {
    const std::string& name = parameter.name;
    if (!ForceFormula::is_reserved(name) || !uses(name)) continue;
    const auto agrees = [&](BodyId body) {
      return world.fixed(body) || world.driven(body) ||
             (name == "m" && world.mass(body) == parameter.value) ||
             (name == "q" && world.charge(body) == parameter.value);
    };
    if (std::ranges::all_of(world.bodies(), agrees)) continue;
    force.warn(name + " is each body's own here, and not the parameter; to use that, rename it");
  }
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
    case ForceType::kElectric:
      return visit(force.electric, &World::add_electric, &World::electric);
    case ForceType::kMagnetic:
      return visit(force.magnetic, &World::add_magnetic, &World::magnetic);
    case ForceType::kCoulomb:
      return visit(force.coulomb, &World::add_coulomb, &World::coulomb);
    case ForceType::kLennardJones:
      return visit(force.lennard_jones, &World::add_lennard_jones, &World::lennard_jones);
    case ForceType::kFormula:
      return visit(force.formula, &World::add_formula, &World::formula);
    case ForceType::kGravitation:
      break;
  }
  return visit(force.gravitation, &World::add_gravitation, &World::gravitation);
}

}  // namespace

Words words_for(ForceType /*type*/) {
  static constexpr std::string_view kWords[]{"drag",          "fluid",    "wind",     "attractor",
                                             "gravitation",   "electric", "magnetic", "coulomb",
                                             "lennard_jones", "formula"};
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

Fields fields_of(ElectricDef& def) {
  return {required("field", def.field), {"region", def.region}, {"groups", def.groups}};
}

Fields fields_of(MagneticDef& def) {
  return {required("field", def.field), {"region", def.region}, {"groups", def.groups}};
}

Fields fields_of(CoulombDef& def) {
  return {{"constant", def.constant}, {"softening", def.softening}, {"groups", def.groups}};
}

Fields fields_of(LennardJonesDef& def) {
  return {{"epsilon", def.epsilon},
          {"sigma", def.sigma},
          {"cutoff", def.cutoff},
          {"groups", def.groups}};
}

Fields fields_of(FormulaDef& def) {
  static constexpr Form kComponents{read_components, write_erased<std::vector<std::string>>};
  static constexpr Form kNumbers{read_named_numbers, write_named_numbers};
  Field potential = formula_field("potential", def.potential);
  Field force("force", &def.force, kComponents);
  force.is_sparse = potential.is_sparse = true;
  return {force,
          potential,
          {"parameters", &def.parameters, kNumbers},
          {"region", def.region},
          {"groups", def.groups}};
}

void read(Value value, FormulaDef& out, const Fields& more) {
  read_object(value, more + fields_of(out));
  const std::vector<Parameter>& of_scene = value.context().parameters;
  for (const std::string& text : out.force) take_parameters(of_scene, text, out.parameters);
  if (!out.potential.empty()) take_parameters(of_scene, out.potential, out.parameters);
}

Fields force_fields(AnyForce& force) {
  return Fields{required("type", force.type)} +
         visit_force(force, [](auto& def, auto, auto) { return fields_of(def); });
}

void read(Value value, AnyForce& out, const Fields& more) {
  const std::optional<Value> type = find_key(value, "type");
  if (!type) value.fail(R"(is missing; write type: "drag")", "type");
  read(*type, out.type);
  if (out.type == ForceType::kFormula)
    return read(value, out.formula, more + Fields{{"type", out.type}});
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
    warn_of_hidden_parameters(item, force.formula, world);
  }
}

}  // namespace carom
