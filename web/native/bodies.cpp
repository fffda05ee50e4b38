// What JavaScript may do with bodies. A name that ends in "=" sets a property.
#include "call.hpp"
#include "world/area.hpp"
#include "world/check.hpp"
#include "world/pushes.hpp"

namespace carom::web {
namespace {

template <typename T>
std::span<T> each_body(Call& c) {
  return c.reply_room<T>(c.world().body_count());
}

// JavaScript keeps forces and torques until the steps that they act in: see src/pushes.ts.

void reply_moment(Call& c) {
  const World& world = c.world();
  check_magnitude("point", c.point(3));
  c.reply(cross(wrap_offset(world.settings(), c.point(3) - world.center(c.body())), c.point()));
}

void check_force_and_torque(Call& c) {
  check_finite("force", c.point());
  check_finite("torque", c.number(3));
  Matter matter;
  matter.mass = c.world().mass(c.body());
  matter.unit_inertia = c.world().inertia(c.body()) / matter.mass;
  check_push("force", matter, {c.point(), 0});
  check_push("torque", matter, {{}, c.number(3)});
}

void push_if_present(Call& c) {
  if (!c.world().contains(c.body())) return;
  c.world().apply_force(c.body(), c.point());
  c.world().apply_torque(c.body(), c.number(3));
}

/// A colour goes as 0xRRGGBBAA, or as -1 if there is none.
void reply_outlines(Call& c) {
  for (const Outline& outline : c.world().outlines(c.body())) {
    const auto [red, green, blue, alpha] = outline.color.value_or(Color{});
    const double color = outline.color ? ((red * 256.0 + green) * 256 + blue) * 256 + alpha : -1;
    c.reply_all(outline.points.size(), outline.points, outline.rounding, outline.shape,
                outline.is_hole, outline.is_sensor, color);
  }
}

void reply_contacts(Call& c) {
  for (const BodyContact& contact : c.world().contacts(c.body())) {
    c.reply_all(contact.other, contact.point, contact.normal, contact.force);
  }
}

constexpr Operation kBodyOperations[]{
    {"body.all", [](Call& c) { c.reply(c.world().bodies()); }},
    {"body.count", [](Call& c) { c.reply(c.world().body_count()); }},
    {"body.find",
     [](Call& c) {
       c.reply(c.world().find_body(c.value<std::string>("name")).value_or(BodyId{}));
     }},
    {"body.contains", [](Call& c) { c.reply(c.world().contains(c.body())); }},
    {"body.remove", [](Call& c) { c.world().remove(c.body()); }},

    {"body.number", [](Call& c) { c.reply(c.world().number(c.body())); }},
    {"body.position", [](Call& c) { c.reply(c.world().position(c.body())); }},
    {"body.center", [](Call& c) { c.reply(c.world().center(c.body())); }},
    {"body.velocity", [](Call& c) { c.reply(c.world().velocity(c.body())); }},
    {"body.angle", [](Call& c) { c.reply(c.world().angle(c.body())); }},
    {"body.spin", [](Call& c) { c.reply(c.world().spin(c.body())); }},
    {"body.radius", [](Call& c) { c.reply(c.world().radius(c.body())); }},
    {"body.outlines", reply_outlines},
    {"body.corners", [](Call& c) { c.reply(c.world().corners(c.body())); }},
    {"body.mass", [](Call& c) { c.reply(c.world().mass(c.body())); }},
    {"body.inertia", [](Call& c) { c.reply(c.world().inertia(c.body())); }},
    {"body.restitution", [](Call& c) { c.reply(c.world().restitution(c.body())); }},
    {"body.friction", [](Call& c) { c.reply(c.world().friction(c.body())); }},
    {"body.staticFriction", [](Call& c) { c.reply(c.world().static_friction(c.body())); }},
    {"body.fixed", [](Call& c) { c.reply(c.world().fixed(c.body())); }},
    {"body.rotates", [](Call& c) { c.reply(c.world().rotates(c.body())); }},
    {"body.collides", [](Call& c) { c.reply(c.world().collides(c.body())); }},
    {"body.driven", [](Call& c) { c.reply(c.world().driven(c.body())); }},
    {"body.group", [](Call& c) { c.reply(c.world().group(c.body())); }},
    {"body.links", [](Call& c) { c.reply(c.world().links(c.body())); }},
    {"body.surfaceSpeed", [](Call& c) { c.reply(c.world().surface_speed(c.body())); }},
    {"body.gravityScale", [](Call& c) { c.reply(c.world().gravity_scale(c.body())); }},
    {"body.linearDrag", [](Call& c) { c.reply(c.world().linear_drag(c.body())); }},
    {"body.spinDrag", [](Call& c) { c.reply(c.world().spin_drag(c.body())); }},
    {"body.charge", [](Call& c) { c.reply(c.world().charge(c.body())); }},
    {"body.rollingResistance", [](Call& c) { c.reply(c.world().rolling_resistance(c.body())); }},
    {"body.sensor", [](Call& c) { c.reply(c.world().sensor(c.body())); }},
    {"body.joints", [](Call& c) { c.reply(c.world().joints(c.body())); }},
    {"body.overlaps", [](Call& c) { c.reply(c.world().overlaps(c.body())); }},
    {"body.contacts", reply_contacts},
    {"body.forces", [](Call& c) { c.reply_json(c.world().forces(c.body())); }},
    {"body.oneWay", [](Call& c) { c.reply_json(c.world().one_way(c.body())); }},
    {"body.name", [](Call& c) { c.reply_json(c.world().name(c.body())); }},
    {"body.color", [](Call& c) { c.reply_json(c.world().color(c.body())); }},
    {"body.ignores", [](Call& c) { c.reply_json(c.world().ignores(c.body())); }},
    {"body.motion", [](Call& c) { c.reply_json(c.world().motion(c.body())); }},
    {"body.pulse", [](Call& c) { c.reply_json(c.world().pulse(c.body())); }},
    {"body.pointer", [](Call& c) { c.reply_json(c.world().pointer(c.body())); }},

    {"body.angle=", [](Call& c) { c.world().set_angle(c.body(), c.number()); }},
    {"body.spin=", [](Call& c) { c.world().set_spin(c.body(), c.number()); }},
    {"body.radius=", [](Call& c) { c.world().set_radius(c.body(), c.number()); }},
    {"body.mass=", [](Call& c) { c.world().set_mass(c.body(), c.number()); }},
    {"body.inertia=", [](Call& c) { c.world().set_inertia(c.body(), c.number()); }},
    {"body.fixed=", [](Call& c) { c.world().set_fixed(c.body(), c.flag()); }},
    {"body.rotates=", [](Call& c) { c.world().set_rotates(c.body(), c.flag()); }},
    {"body.collides=", [](Call& c) { c.world().set_collides(c.body(), c.flag()); }},
    {"body.driven=", [](Call& c) { c.world().set_driven(c.body(), c.flag()); }},
    {"body.surfaceSpeed=", [](Call& c) { c.world().set_surface_speed(c.body(), c.number()); }},
    {"body.gravityScale=", [](Call& c) { c.world().set_gravity_scale(c.body(), c.number()); }},
    {"body.linearDrag=", [](Call& c) { c.world().set_linear_drag(c.body(), c.number()); }},
    {"body.spinDrag=", [](Call& c) { c.world().set_spin_drag(c.body(), c.number()); }},
    {"body.charge=", [](Call& c) { c.world().set_charge(c.body(), c.number()); }},
    {"body.sensor=", [](Call& c) { c.world().set_sensor(c.body(), c.flag()); }},
    {"body.oneWay=",
     [](Call& c) { c.world().set_one_way(c.body(), c.value<std::optional<Vec2>>("one_way")); }},
    {"body.rollingResistance=",
     [](Call& c) {
       c.world().set_rolling_resistance(c.body(),
                                        c.value<std::optional<double>>("rolling_resistance"));
     }},
    {"body.name=", [](Call& c) { c.world().set_name(c.body(), c.value<std::string>("name")); }},
    {"body.restitution=",
     [](Call& c) {
       c.world().set_restitution(c.body(), c.value<std::optional<double>>("restitution"));
     }},
    {"body.friction=",
     [](Call& c) { c.world().set_friction(c.body(), c.value<std::optional<double>>("friction")); }},
    {"body.staticFriction=",
     [](Call& c) {
       c.world().set_static_friction(c.body(), c.value<std::optional<double>>("static_friction"));
     }},
    {"body.color=",
     [](Call& c) { c.world().set_color(c.body(), c.value<std::optional<Color>>("color")); }},
    {"body.group=", [](Call& c) { c.world().set_group(c.body(), c.value<int>("group")); }},
    {"body.ignores=", [](Call& c) { c.world().set_ignores(c.body(), c.value<Groups>("ignores")); }},
    {"body.motion=",
     [](Call& c) { c.world().set_motion(c.body(), c.value<std::vector<Harmonic>>("motion")); }},
    {"body.pulse=",
     [](Call& c) { c.world().set_pulse(c.body(), c.value<std::optional<Pulse>>("pulse")); }},
    {"body.position=", [](Call& c) { c.world().set_position(c.body(), c.point()); }},
    {"body.velocity=", [](Call& c) { c.world().set_velocity(c.body(), c.point()); }},
    {"body.pointer=", [](Call& c) { c.world().set_pointer(c.body(), c.point()); }},

    {"body.moment", reply_moment},
    {"body.checkPush", check_force_and_torque},
    {"body.push", push_if_present},
    {"body.applyImpulse", [](Call& c) { c.world().apply_impulse(c.body(), c.point()); }},
    {"body.applyImpulseAt",
     [](Call& c) { c.world().apply_impulse(c.body(), c.point(), c.point(3)); }},
    {"body.applyAngularImpulse",
     [](Call& c) { c.world().apply_angular_impulse(c.body(), c.number()); }},
    {"body.grab", [](Call& c) { c.world().grab(c.body(), c.point()); }},
    {"body.release", [](Call& c) { c.world().release(c.body()); }},
    {"grabbed", [](Call& c) { c.reply(c.world().grabbed()); }},

    {"addDisc", [](Call& c) { c.reply(c.world().add_disc(c.definition<DiscDef>())); }},
    {"addBox", [](Call& c) { c.reply(c.world().add_box(c.definition<BodyDef>())); }},
    {"addPolygon", [](Call& c) { c.reply(c.world().add_polygon(c.definition<BodyDef>())); }},
    {"addCapsule", [](Call& c) { c.reply(c.world().add_capsule(c.definition<BodyDef>())); }},
    {"addBody", [](Call& c) { c.reply(c.world().add_body(c.definition<BodyDef>())); }},
    {"scatter", [](Call& c) { c.reply(c.world().scatter(c.definition<ScatterDef>())); }},
    {"addRow", [](Call& c) { c.reply(c.world().add_row(c.definition<RowDef>())); }},

    {"readPositions", [](Call& c) { c.world().read_positions(each_body<Vec2>(c), c.number()); }},
    {"readCenters", [](Call& c) { c.world().read_centers(each_body<Vec2>(c), c.number()); }},
    {"readAngles", [](Call& c) { c.world().read_angles(each_body<double>(c), c.number()); }},
    {"readVelocities", [](Call& c) { c.world().read_velocities(each_body<Vec2>(c)); }},
    {"readSpins", [](Call& c) { c.world().read_spins(each_body<double>(c)); }},
    {"readRadii", [](Call& c) { c.world().read_radii(each_body<double>(c)); }},
    {"readMasses", [](Call& c) { c.world().read_masses(each_body<double>(c)); }},
    {"readDrawnRadii",
     [](Call& c) { c.world().read_drawn_radii(each_body<double>(c), c.number()); }},
    {"readColors",
     [](Call& c) {
       std::vector<std::optional<Color>> colors(c.world().body_count());
       c.world().read_colors(colors);
       c.reply_colors(colors);
     }},
    {"readDrawnColors",
     [](Call& c) {
       const auto palette = c.value<std::vector<Color>>("palette");
       c.world().read_drawn_colors(each_body<Color>(c), palette, c.number());
     }},
};

}  // namespace

std::span<const Operation> body_operations() { return kBodyOperations; }

}  // namespace carom::web
