// What JavaScript may do with walls, emitters and forces, which are read and changed whole.
#include "call.hpp"

namespace carom::web {
namespace {

constexpr Operation kFixtureOperations[]{
    {"wall.all", [](Call& c) { c.reply(c.world().walls()); }},
    {"wall.contains", [](Call& c) { c.reply(c.world().contains(c.wall())); }},
    {"wall.remove", [](Call& c) { c.world().remove(c.wall()); }},
    {"addWall", [](Call& c) { c.reply(c.world().add_wall(c.definition<WallDef>())); }},
    {"wall", [](Call& c) { c.reply_json(c.world().wall(c.wall())); }},
    {"wall.surfaceSpeed=", [](Call& c) { c.world().set_surface_speed(c.wall(), c.number()); }},

    {"emitter.all", [](Call& c) { c.reply(c.world().emitters()); }},
    {"emitter.contains", [](Call& c) { c.reply(c.world().contains(c.emitter())); }},
    {"emitter.remove", [](Call& c) { c.world().remove(c.emitter()); }},
    {"emitter.emitted", [](Call& c) { c.reply(c.world().emitted(c.emitter())); }},
    {"addEmitter", [](Call& c) { c.reply(c.world().add_emitter(c.definition<EmitterDef>())); }},
    {"emitter", [](Call& c) { c.reply_json(c.world().emitter(c.emitter())); }},
    {"emitter=", [](Call& c) { c.world().set_emitter(c.emitter(), c.definition<EmitterDef>()); }},

    {"force.all", [](Call& c) { c.reply(c.world().forces()); }},
    {"force.contains", [](Call& c) { c.reply(c.world().contains(c.force())); }},
    {"force.remove", [](Call& c) { c.world().remove(c.force()); }},
    {"force.type", [](Call& c) { c.reply(c.world().type(c.force())); }},
    {"addDrag", [](Call& c) { c.reply(c.world().add_drag(c.definition<DragDef>())); }},
    {"drag", [](Call& c) { c.reply_json(c.world().drag(c.force())); }},
    {"drag=", [](Call& c) { c.world().set_drag(c.force(), c.definition<DragDef>()); }},
    {"addFluid", [](Call& c) { c.reply(c.world().add_fluid(c.definition<FluidDef>())); }},
    {"fluid", [](Call& c) { c.reply_json(c.world().fluid(c.force())); }},
    {"fluid=", [](Call& c) { c.world().set_fluid(c.force(), c.definition<FluidDef>()); }},
    {"addWind", [](Call& c) { c.reply(c.world().add_wind(c.definition<WindDef>())); }},
    {"wind", [](Call& c) { c.reply_json(c.world().wind(c.force())); }},
    {"wind=", [](Call& c) { c.world().set_wind(c.force(), c.definition<WindDef>()); }},
    {"addAttractor",
     [](Call& c) { c.reply(c.world().add_attractor(c.definition<AttractorDef>())); }},
    {"attractor", [](Call& c) { c.reply_json(c.world().attractor(c.force())); }},
    {"attractor=",
     [](Call& c) { c.world().set_attractor(c.force(), c.definition<AttractorDef>()); }},
    {"addGravitation",
     [](Call& c) { c.reply(c.world().add_gravitation(c.definition<GravitationDef>())); }},
    {"gravitation", [](Call& c) { c.reply_json(c.world().gravitation(c.force())); }},
    {"gravitation=",
     [](Call& c) { c.world().set_gravitation(c.force(), c.definition<GravitationDef>()); }},
    {"addElectric", [](Call& c) { c.reply(c.world().add_electric(c.definition<ElectricDef>())); }},
    {"electric", [](Call& c) { c.reply_json(c.world().electric(c.force())); }},
    {"electric=", [](Call& c) { c.world().set_electric(c.force(), c.definition<ElectricDef>()); }},
    {"addMagnetic", [](Call& c) { c.reply(c.world().add_magnetic(c.definition<MagneticDef>())); }},
    {"magnetic", [](Call& c) { c.reply_json(c.world().magnetic(c.force())); }},
    {"magnetic=", [](Call& c) { c.world().set_magnetic(c.force(), c.definition<MagneticDef>()); }},
    {"addCoulomb", [](Call& c) { c.reply(c.world().add_coulomb(c.definition<CoulombDef>())); }},
    {"coulomb", [](Call& c) { c.reply_json(c.world().coulomb(c.force())); }},
    {"coulomb=", [](Call& c) { c.world().set_coulomb(c.force(), c.definition<CoulombDef>()); }},
    {"addLennardJones",
     [](Call& c) { c.reply(c.world().add_lennard_jones(c.definition<LennardJonesDef>())); }},
    {"lennard_jones", [](Call& c) { c.reply_json(c.world().lennard_jones(c.force())); }},
    {"lennard_jones=",
     [](Call& c) { c.world().set_lennard_jones(c.force(), c.definition<LennardJonesDef>()); }},
    {"addFormula", [](Call& c) { c.reply(c.world().add_formula(c.definition<FormulaDef>())); }},
    {"formula", [](Call& c) { c.reply_json(c.world().formula(c.force())); }},
    {"formula=", [](Call& c) { c.world().set_formula(c.force(), c.definition<FormulaDef>()); }},
};

}  // namespace

std::span<const Operation> fixture_operations() { return kFixtureOperations; }

}  // namespace carom::web
