#include "any_call.hpp"

#include <array>
#include <tuple>
#include <vector>

namespace carom::lab {
namespace {

std::vector<Harmonic> any_motion(Dice& d) {
  return std::vector<Harmonic>(1 + d.below(2), {d.vector(15), d.number(1, 10), d.number(0, 6)});
}

Pulse any_pulse(Dice& d) { return {d.number(0, 5), d.number(1, 10), d.number(0, 6)}; }

LinkEnd any_end(Dice& d) {
  return d.chance(0.75) ? LinkEnd{d.body(), d.seldom(d.vector(4))} : LinkEnd{d.point()};
}

template <typename Def>
Def with_surface(Def& def, Dice& d) {
  def.restitution = d.maybe(d.share());
  def.friction = d.maybe(d.share());
  def.group = d.group();
  def.ignores = d.groups();
  return def;
}

/// For a body or a wall.
template <typename Def>
Def with_special_surface(Def& def, Dice& d) {
  def.rolling_resistance = d.maybe(d.number(0, 0.2), 0.1);
  def.surface_speed = d.seldom(d.number(-200, 200), 0.05);
  def.one_way = d.maybe(d.vector(1), 0.05);
  return with_surface(def, d);
}

/// For a disc, a scatter or an emitter.
template <typename Def>
Def with_matter(Def def, Dice& d) {
  def.name = d.name();
  def.mass = d.maybe(d.number(20, 500));
  def.collides = !d.chance(0.1);
  def.rotates = !d.chance(0.1);
  def.fixed = d.chance(0.1);
  def.pulse = d.maybe(any_pulse(d), 0.1);
  def.sensor = d.chance(0.05);
  def.gravity_scale += d.seldom(d.number(-2, 2), 0.1);
  def.linear_drag = d.seldom(d.number(0, 5), 0.1);
  def.spin_drag = d.seldom(d.number(0, 5), 0.1);
  if (def.fixed) return with_special_surface(def, d);
  def.velocity = d.seldom(d.vector(300), 0.7);
  if (def.rotates) def.spin = d.seldom(d.number(-10, 10));
  def.driven = d.chance(0.03);
  def.motion = d.seldom(any_motion(d), 0.04);
  return with_special_surface(def, d);
}

template <typename Def>
Def with_link(Def def, Dice& d) {
  def.name = d.name();
  def.strength = d.maybe(d.number(1e4, 1e6), 0.15);
  def.thickness = d.seldom(d.number(0, 3));
  return with_surface(def, d);
}

template <typename Def>
Def any_link(Dice& d) {
  Def def{.from = any_end(d), .to = any_end(d), .length = d.maybe(d.number(20, 150), 0.15)};
  def.solid = d.chance(0.25);
  def.collides = d.chance(0.5);
  return with_link(def, d);
}

/// For a cloth or a chain.
template <typename Def>
Def with_strands(Def def, Dice& d) {
  def.radius = d.number(1.5, 4);
  def.mass = d.maybe(d.number(20, 100), 0.7);
  def.velocity = d.seldom(d.vector(200));
  def.solid = d.chance(0.6);
  def.self_collides = d.chance(0.1);
  def.frequency = d.maybe(d.number(2, 15), 0.35);
  if (def.frequency) def.damping_ratio = d.maybe(d.share());
  return with_link(def, d);
}

template <typename Def>
Def with_scope(Def def, Dice& d) {
  def.region = d.maybe(d.box());
  def.groups = d.groups();
  return def;
}

DiscDef any_disc(Dice& d) {
  return with_matter(DiscDef{.position = d.point(), .radius = d.number(3, 15)}, d);
}

EmitterDef any_emitter(Dice& d) {
  EmitterDef def = with_matter(EmitterDef{.position = d.point(),
                                          .rate = d.number(0, 40),
                                          .lifetime = d.maybe(d.range(0.05, 0.5), 0.7),
                                          .radius = d.range(2, 5),
                                          .direction = d.number(0, 6),
                                          .region = d.maybe(d.box()),
                                          .count = 1 + d.below(60)},
                               d);
  if (!def.fixed) def.speed = d.range(0, 200);
  if (def.lifetime) def.ramp = d.seldom(std::vector{d.color(), d.color()});
  return def;
}

DragDef any_drag(Dice& d) {
  return with_scope(DragDef{d.seldom(d.number(0, 200), 0.3), d.seldom(d.number(0, 3), 0.6),
                            d.seldom(d.number(0, 0.01), 0.3)},
                    d);
}

FluidDef any_fluid(Dice& d) {
  return with_scope(FluidDef{d.number(0, 10), d.seldom(d.number(0, 0.05)),
                             d.seldom(d.number(0, 2), 0.4), d.seldom(d.vector(100))},
                    d);
}

WindDef any_wind(Dice& d) {
  return with_scope(WindDef{d.vector(200), d.number(0, 3), d.seldom(d.number(0, 0.01)),
                            d.seldom(d.share(), 0.5), d.number(0.2, 2)},
                    d);
}

AttractorDef any_attractor(Dice& d) {
  return with_scope(AttractorDef{d.point(), d.number(-1e6, 4e6), d.seldom(d.number(5, 30), 0.9)},
                    d);
}

GravitationDef any_gravitation(Dice& d) {
  return {d.number(0, 300), d.seldom(d.number(5, 30), 0.9), d.groups()};
}

WallDef any_wall(Dice& d) {
  WallDef def{.thickness = d.seldom(d.number(0, 6))};
  if (d.chance(0.3)) {
    def.center = d.point();
    def.radius = d.number(40, 120);
    def.angles = d.maybe(Range{d.number(-7, 7), d.number(-7, 7)}, 0.5);
  } else {
    for (std::size_t points = 2 + d.below(3); points > 0; --points) def.points.push_back(d.point());
  }
  return with_special_surface(def, d);
}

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
                      w.linear_drag(b),   w.spin_drag(b)};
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
  const ForceType type = d.chance(0.9) ? w.type(force) : static_cast<ForceType>(d.below(5));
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
  }
}

ScatterDef any_scatter(Dice& d) {
  ScatterDef def = with_matter(
      ScatterDef{.count = d.count(0, 30), .radius = d.range(2, 6), .region = d.maybe(d.box())}, d);
  if (!def.fixed) def.speed = d.range(0, 300);
  return def;
}

SpringDef any_spring(Dice& d) {
  auto def = any_link<SpringDef>(d);
  def.stiffness = d.number(100, 3e4);
  def.damping = d.maybe(d.number(0, 300));
  return def;
}

RopeDef any_rope(Dice& d) {
  auto def = any_link<RopeDef>(d);
  for (std::size_t pulleys = d.seldom(1 + d.below(3), 0.3); pulleys > 0; --pulleys)
    def.through.push_back(d.point());
  return def;
}

/// Of an angle, or of an offset. Most hold the start.
Range any_limits(Dice& d, JointType type) {
  const double scale = type == JointType::kHinge ? 1 : 30;
  return {d.number(-2, 0.1) * scale, d.number(0, 2) * scale};
}

Motor any_motor(Dice& d, JointType type) {
  const double scale = type == JointType::kSlider ? 30 : 1;
  Motor motor{.speed = d.maybe(d.number(-1, 5) * scale, 0.8),
              .target = d.maybe(d.number(-3, 3) * scale)};
  (type == JointType::kSlider ? motor.force : motor.torque) =
      d.maybe(d.number(0, 1e7) / scale, 0.8);
  return motor;
}

JointDef any_joint(Dice& d, JointType type) {
  JointDef def{.from = d.seldom(d.body(), 0.7),
               .to = d.body(),
               .name = d.name(),
               .strength = d.maybe(d.number(1e4, 1e6), 0.15),
               .restitution = d.maybe(d.share()),
               .collides = d.chance(0.2)};
  if (type == JointType::kGear) {
    def.ratio = d.number(-3, 3);
    return def;
  }
  def.at = d.maybe(d.point(), 0.5);
  def.frequency = d.maybe(d.number(1, 15));
  if (def.frequency) def.damping_ratio = d.maybe(d.share(), 0.5);
  if (type == JointType::kWeld) return def;
  def.limits = d.maybe(any_limits(d, type), 0.4);
  def.motor = d.maybe(any_motor(d, type), 0.3);
  if (type != JointType::kHinge) def.axis = d.maybe(d.vector(1), 0.7);
  return def;
}

void set_any_limits(World& w, Dice& d) {
  const JointId joint = d.joint();
  w.set_limits(joint, d.maybe(any_limits(d, w.type(joint)), 0.8));
}

void set_any_motor(World& w, Dice& d) {
  const JointId joint = d.joint();
  w.set_motor(joint, d.maybe(any_motor(d, w.type(joint)), 0.8));
}

RowDef any_row(Dice& d) {
  return {.first = any_disc(d), .count = d.count(1, 6), .step = {.position = d.vector(25)}};
}

ClothDef any_cloth(Dice& d) {
  return with_strands(ClothDef{.position = d.point() / 2,
                               .columns = d.count(1, 7),
                               .rows = d.count(1, 7),
                               .spacing = d.number(10, 16),
                               .pinned = {static_cast<Pin::Place>(d.below(12))},
                               .shear = d.chance(0.2),
                               .bend = d.chance(0.2)},
                      d);
}

ChainDef any_chain(Dice& d) {
  return with_strands(ChainDef{.from = any_end(d),
                               .to = any_end(d),
                               .count = d.count(1, 8),
                               .length = d.maybe(d.number(100, 300), 0.5),
                               .pinned = static_cast<PinnedEnds>(d.below(4))},
                      d);
}

BlobDef any_blob(Dice& d) {
  return with_link(BlobDef{.position = d.point(),
                           .velocity = d.seldom(d.vector(200)),
                           .radius = d.number(15, 30),
                           .count = d.count(3, 12),
                           .firmness = d.number(0.5, 2)},
                   d);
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
    CALL(add_rod, any_link<RodDef>(d)),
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

WorldDef any_settings(Dice& dice) {
  constexpr std::array kTypes{BoundsType::kWalls, BoundsType::kWalls, BoundsType::kOpen,
                              BoundsType::kWrap};
  return {
      .size = {dice.number(200, 500), dice.number(200, 500)},
      .bounds = {.type = kTypes.at(dice.below(kTypes.size())),
                 .restitution = dice.maybe(dice.share())},
      .gravity = dice.seldom(Vec2{dice.seldom(dice.number(-300, 300)), dice.number(0, 1000)}, 0.7),
      .rate = dice.number(30, 144),
      .seed = dice.bits(),
      .sleep = dice.chance(0.8),
      .restitution = dice.share(),
      .friction = dice.seldom(dice.share(), 0.5)};
}

std::span<const Call> additions() { return kAdditions; }
std::span<const Call> other_calls() { return kOtherCalls; }

}  // namespace carom::lab
