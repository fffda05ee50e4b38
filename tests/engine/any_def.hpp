// Every definition, with random fields.
#pragma once

#include <carom/carom.hpp>

#include <vector>

#include "dice.hpp"

namespace carom::lab {

WorldDef any_settings(Dice& dice);

std::vector<Harmonic> any_motion(Dice& d);
Pulse any_pulse(Dice& d);
LinkEnd any_end(Dice& d);
DiscDef any_disc(Dice& d);
EmitterDef any_emitter(Dice& d);
DragDef any_drag(Dice& d);
FluidDef any_fluid(Dice& d);
WindDef any_wind(Dice& d);
AttractorDef any_attractor(Dice& d);
GravitationDef any_gravitation(Dice& d);
ElectricDef any_electric(Dice& d);
MagneticDef any_magnetic(Dice& d);
CoulombDef any_coulomb(Dice& d);
LennardJonesDef any_lennard_jones(Dice& d);
FormulaDef any_formula(Dice& d);
WallDef any_wall(Dice& d);
ScatterDef any_scatter(Dice& d);
SpringDef any_spring(Dice& d);
RodDef any_rod(Dice& d);
RopeDef any_rope(Dice& d);
/// Of an angle, or of an offset. Most hold the start.
Range any_limits(Dice& d, JointType type);
Motor any_motor(Dice& d, JointType type);
JointDef any_joint(Dice& d, JointType type);
RowDef any_row(Dice& d);
ClothDef any_cloth(Dice& d);
ChainDef any_chain(Dice& d);
BlobDef any_blob(Dice& d);

}  // namespace carom::lab
