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
};

}  // namespace

std::span<const Operation> fixture_operations() { return kFixtureOperations; }

}  // namespace carom::web
