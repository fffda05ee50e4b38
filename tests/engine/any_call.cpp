#include "any_call.hpp"

#include <array>
#include <tuple>
#include <vector>

#include "any_def.hpp"

namespace carom::lab {
namespace {

/// Draws the arguments in order.
template <typename... Values>
struct Drawn {
  Drawn(const Values&... drawn) : values(drawn...) {}  // NOLINT(*-explicit-*)
  std::tuple<Values...> values;
};

/// Reads into a list that is now and then one too short.
template <typename Value, typename... Rest>
void read_list(World& world, Dice& d, std::size_t count,
               void (World::*read)(std::span<Value>, Rest...) const, Rest... rest) {
  std::vector<Value> out(count > 0 && d.chance(0.02) ? count - 1 : count);
  (world.*read)(out, rest...);
}

void read_lists(World& w, Dice& d) {
  const double blend = d.share();
  read_list(w, d, w.body_count(), &World::read_positions, blend);
  read_list(w, d, w.body_count(), &World::read_angles, blend);
  read_list(w, d, w.body_count(), &World::read_velocities);
  read_list(w, d, w.body_count(), &World::read_spins);
  read_list(w, d, w.body_count(), &World::read_radii);
  read_list(w, d, w.body_count(), &World::read_masses);
  read_list(w, d, w.body_count(), &World::read_colors);
  read_list(w, d, w.body_count(), &World::read_drawn_radii, blend);
  read_list(w, d, w.body_count(), &World::read_drawn_colors, std::span<const Color>(), blend);
  read_list(w, d, w.link_count(), &World::read_link_segments, blend);
  read_list(w, d, w.link_count(), &World::read_link_types);
  read_list(w, d, w.link_count(), &World::read_link_tensions);
  read_list(w, d, w.link_count(), &World::read_link_rest_lengths);
  read_list(w, d, w.link_count(), &World::read_link_thicknesses);
  read_list(w, d, w.link_count(), &World::read_link_colors);
}

void read_body(World& w, Dice& d) {
  const BodyId b = d.body();
  std::ignore = Drawn{w.contains(b),      w.find_body(w.name(b)),
                      w.number(b),        w.inertia(b),
                      w.restitution(b),   w.friction(b),
                      w.color(b),         w.rotates(b),
                      w.collides(b),      w.group(b),
                      w.ignores(b),       w.motion(b),
                      w.pulse(b),         w.pointer(b),
                      w.links(b),         w.grabbed(),
                      w.joints(b),        w.rolling_resistance(b),
                      w.surface_speed(b), w.one_way(b),
                      w.sensor(b),        w.gravity_scale(b),
                      w.linear_drag(b),   w.spin_drag(b),
                      w.charge(b)};
  if (!w.name(b).empty()) std::ignore = w.forces(b);
}

void read_link(World& w, Dice& d) {
  const LinkId l = d.link();
  std::ignore =
      Drawn{w.contains(l),     w.find_link(w.name(l)), w.number(l),    w.type(l),    w.ends(l),
            w.segment(l),      w.rest_length(l),       w.strength(l),  w.solid(l),   w.collides(l),
            w.thickness(l),    w.restitution(l),       w.friction(l),  w.color(l),   w.group(l),
            w.ignores(l),      w.through(l),           w.stiffness(l), w.damping(l), w.frequency(l),
            w.damping_ratio(l)};
}

void read_joint(World& w, Dice& d) {
  const JointId j = d.joint();
  std::ignore = Drawn{w.contains(j), w.find_joint(w.name(j)), w.number(j),          w.type(j),
                      w.ends(j),     w.segment(j, d.share()), w.axis(j, d.share()), w.limits(j),
                      w.motor(j),    w.stiffness(j),          w.damping(j),         w.ratio(j),
                      w.strength(j), w.restitution(j),        w.collides(j),        w.color(j)};
}

void set_any_force(World& w, Dice& d) {
  const ForceId force = d.force();
  const ForceType type = d.chance(0.9) ? w.type(force) : static_cast<ForceType>(d.below(10));
  const bool keeps = d.chance(0.2);
  switch (type) {
    case ForceType::kDrag:
      return w.set_drag(force, keeps ? w.drag(force) : any_drag(d));
    case ForceType::kFluid:
      return w.set_fluid(force, keeps ? w.fluid(force) : any_fluid(d));
    case ForceType::kWind:
      return w.set_wind(force, keeps ? w.wind(force) : any_wind(d));
    case ForceType::kAttractor:
      return w.set_attractor(force, keeps ? w.attractor(force) : any_attractor(d));
    case ForceType::kGravitation:
      return w.set_gravitation(force, keeps ? w.gravitation(force) : any_gravitation(d));
    case ForceType::kElectric:
      return w.set_electric(force, keeps ? w.electric(force) : any_electric(d));
    case ForceType::kMagnetic:
      return w.set_magnetic(force, keeps ? w.magnetic(force) : any_magnetic(d));
    case ForceType::kCoulomb:
      return w.set_coulomb(force, keeps ? w.coulomb(force) : any_coulomb(d));
    case ForceType::kLennardJones:
      return w.set_lennard_jones(force, keeps ? w.lennard_jones(force) : any_lennard_jones(d));
    case ForceType::kFormula:
      return w.set_formula(force, keeps ? w.formula(force) : any_formula(d));
  }
}

void set_any_limits(World& w, Dice& d) {
  const JointId joint = d.joint();
  w.set_limits(joint, d.maybe(any_limits(d, w.type(joint)), 0.8));
}

void set_any_motor(World& w, Dice& d) {
  const JointId joint = d.joint();
  w.set_motor(joint, d.maybe(any_motor(d, w.type(joint)), 0.8));
}

// The text of a call is its name, so a failure lists what was done.
// NOLINTNEXTLINE(*-macro-usage)
#define CALL(member, ...)                                                                \
  Call {                                                                                 \
    #member "(" #__VA_ARGS__ ")", [](World& w, Dice& d) {                                \
      std::apply([&](const auto&... values) { static_cast<void>(w.member(values...)); }, \
                 Drawn{__VA_ARGS__}.values);                                             \
    }                                                                                    \
  }

constexpr std::array kAdditions{
    CALL(add_disc, any_disc(d)),
    CALL(add_disc, any_disc(d)),
    CALL(scatter, any_scatter(d)),
    CALL(scatter, any_scatter(d)),
    CALL(add_row, any_row(d)),
    CALL(add_wall, any_wall(d)),
    CALL(add_spring, any_spring(d)),
    CALL(add_rod, any_rod(d)),
    CALL(add_rope, any_rope(d)),
    CALL(add_hinge, any_joint(d, JointType::kHinge)),
    CALL(add_slider, any_joint(d, JointType::kSlider)),
    CALL(add_weld, any_joint(d, JointType::kWeld)),
    CALL(add_wheel, any_joint(d, JointType::kWheel)),
    CALL(add_gear, any_joint(d, JointType::kGear)),
    CALL(add_cloth, any_cloth(d)),
    CALL(add_chain, any_chain(d)),
    CALL(add_blob, any_blob(d)),
    CALL(add_emitter, any_emitter(d)),
    CALL(add_drag, any_drag(d)),
    CALL(add_fluid, any_fluid(d)),
    CALL(add_wind, any_wind(d)),
    CALL(add_attractor, any_attractor(d)),
    CALL(add_gravitation, any_gravitation(d)),
    CALL(add_electric, any_electric(d)),
    CALL(add_magnetic, any_magnetic(d)),
    CALL(add_coulomb, any_coulomb(d)),
    CALL(add_lennard_jones, any_lennard_jones(d)),
    CALL(add_formula, any_formula(d)),
};

constexpr std::array kOtherCalls{
    CALL(set_gravity, d.vector(800)),
    CALL(set_default_restitution, d.share()),
    CALL(set_default_friction, d.share()),
    CALL(set_default_rolling_resistance, d.number(0, 0.2)),
    CALL(set_threads, static_cast<int>(d.below(4)) - 1),

    CALL(remove, d.body()),
    CALL(remove, d.link()),
    CALL(remove, d.joint()),
    CALL(remove, d.wall()),
    CALL(remove, d.force()),
    CALL(remove, d.emitter()),

    CALL(set_name, d.body(), d.name()),
    CALL(set_position, d.body(), d.point()),
    CALL(set_velocity, d.body(), d.vector(500)),
    CALL(set_angle, d.body(), d.number(-7, 7)),
    CALL(set_spin, d.body(), d.number(-20, 20)),
    CALL(set_radius, d.body(), d.number(2, 20)),
    CALL(set_mass, d.body(), d.number(20, 500)),
    CALL(set_restitution, d.body(), d.maybe(d.share(), 0.8)),
    CALL(set_friction, d.body(), d.maybe(d.share(), 0.8)),
    CALL(set_color, d.body(), d.maybe(d.color(), 0.8)),
    CALL(set_fixed, d.body(), d.chance(0.5)),
    CALL(set_rotates, d.body(), d.chance(0.5)),
    CALL(set_collides, d.body(), d.chance(0.5)),
    CALL(set_group, d.body(), d.group()),
    CALL(set_ignores, d.body(), d.groups()),
    CALL(set_driven, d.body(), d.chance(0.3)),
    CALL(set_motion, d.body(), d.seldom(any_motion(d), 0.7)),
    CALL(set_pulse, d.body(), d.maybe(any_pulse(d), 0.7)),
    CALL(set_rolling_resistance, d.body(), d.maybe(d.number(0, 0.2), 0.8)),
    CALL(set_surface_speed, d.body(), d.number(-200, 200)),
    CALL(set_one_way, d.body(), d.maybe(d.vector(1), 0.7)),
    CALL(set_sensor, d.body(), d.chance(0.5)),
    CALL(set_gravity_scale, d.body(), d.number(-2, 2)),
    CALL(set_linear_drag, d.body(), d.number(0, 5)),
    CALL(set_spin_drag, d.body(), d.number(0, 5)),
    CALL(set_charge, d.body(), d.number(-300, 300)),

    CALL(apply_force, d.body(), d.vector(1e5)),
    CALL(apply_force, d.body(), d.vector(1e4), d.point()),
    CALL(apply_torque, d.body(), d.number(-1e5, 1e5)),
    CALL(apply_impulse, d.body(), d.vector(1e4)),
    CALL(apply_impulse, d.body(), d.vector(100), d.point()),
    CALL(apply_angular_impulse, d.body(), d.number(-1e4, 1e4)),
    CALL(grab, d.body(), d.point()),
    CALL(set_pointer, w.grabbed().empty() ? d.body() : w.grabbed().back(), d.point()),
    CALL(release, w.grabbed().empty() ? d.body() : w.grabbed().front()),

    CALL(set_name, d.link(), d.name()),
    CALL(set_ends, d.link(), any_end(d), any_end(d)),
    CALL(set_rest_length, d.link(), d.number(10, 150)),
    CALL(set_strength, d.link(), d.maybe(d.number(1e3, 1e6), 0.8)),
    CALL(set_solid, d.link(), d.chance(0.5)),
    CALL(set_collides, d.link(), d.chance(0.5)),
    CALL(set_thickness, d.link(), d.number(0, 4)),
    CALL(set_restitution, d.link(), d.maybe(d.share(), 0.8)),
    CALL(set_friction, d.link(), d.maybe(d.share(), 0.8)),
    CALL(set_color, d.link(), d.maybe(d.color(), 0.8)),
    CALL(set_group, d.link(), d.group()),
    CALL(set_ignores, d.link(), d.groups()),
    CALL(set_stiffness, d.link(), d.number(0, 3e4)),
    CALL(set_damping, d.link(), d.number(0, 300)),
    CALL(set_frequency, d.link(), d.number(0, 15)),
    CALL(set_damping_ratio, d.link(), d.share()),

    CALL(set_name, d.joint(), d.name()),
    Call{"set any limits", set_any_limits},
    Call{"set any motor", set_any_motor},
    CALL(set_stiffness, d.joint(), d.number(0, 3e4)),
    CALL(set_damping, d.joint(), d.number(0, 300)),
    CALL(set_ratio, d.joint(), d.number(-3, 3)),
    CALL(set_strength, d.joint(), d.maybe(d.number(1e3, 1e6), 0.8)),
    CALL(set_restitution, d.joint(), d.maybe(d.share(), 0.8)),
    CALL(set_collides, d.joint(), d.chance(0.5)),
    CALL(set_color, d.joint(), d.maybe(d.color(), 0.8)),

    CALL(set_surface_speed, d.wall(), d.number(-200, 200)),
    CALL(set_emitter, d.emitter(), any_emitter(d)),
    Call{"set any force", set_any_force},

    CALL(emitter, d.emitter()),
    CALL(emitted, d.emitter()),
    CALL(wall, d.wall()),
    CALL(query_point, d.point()),
    CALL(query_box, d.box()),
    CALL(query_shape, ShapeDef{.position = d.point(), .size = d.maybe(d.point())}),
    CALL(cast_ray, Ray{d.point(), d.point(), d.groups()}),
    CALL(query_links, d.point(), d.number(0, 30)),
    CALL(query_links, d.point(), d.point(), d.number(0, 30)),
    Call{"read a body", read_body},
    Call{"read a link", read_link},
    Call{"read a joint", read_joint},
    Call{"read the lists", read_lists},
};

#undef CALL

}  // namespace

std::span<const Call> additions() { return kAdditions; }
std::span<const Call> other_calls() { return kOtherCalls; }

}  // namespace carom::lab
