#pragma once

#include <carom/forces.hpp>
#include <carom/world.hpp>

#include "scene/fields.hpp"

namespace carom {

/// A force of any type. Only the definition of that type counts.
struct AnyForce {
  ForceType type = ForceType::kDrag;
  DragDef drag{};
  FluidDef fluid{};
  WindDef wind{};
  AttractorDef attractor{};
  GravitationDef gravitation{};
  ElectricDef electric{};
  MagneticDef magnetic{};
  CoulombDef coulomb{};
  LennardJonesDef lennard_jones{};
  FormulaDef formula{};
};

Words words_for(ForceType type);
Fields fields_of(DragDef& def);
Fields fields_of(FluidDef& def);
Fields fields_of(WindDef& def);
Fields fields_of(AttractorDef& def);
Fields fields_of(GravitationDef& def);
Fields fields_of(ElectricDef& def);
Fields fields_of(MagneticDef& def);
Fields fields_of(CoulombDef& def);
Fields fields_of(LennardJonesDef& def);
Fields fields_of(FormulaDef& def);
/// It takes on the parameters of its scene that its formulas use.
void read(json5::Value value, FormulaDef& out, const Fields& more = {});
/// Those of its type.
Fields force_fields(AnyForce& force);
/// Reads the type first, since it decides which keys there are besides `more`.
void read(json5::Value value, AnyForce& out, const Fields& more = {});

AnyForce force_of(const World& world, ForceId force);
ForceId add_force(World& world, const AnyForce& force);
/// Reads a scene's list of forces into the world.
void add_forces(json5::Value list, World& world);

}  // namespace carom
