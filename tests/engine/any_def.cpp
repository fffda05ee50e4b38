#include "any_def.hpp"

#include <array>
#include <cstddef>

namespace carom::lab {
namespace {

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
  def.charge = d.seldom(d.number(-300, 300), 0.6);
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

std::vector<Harmonic> any_motion(Dice& d) {
  return std::vector<Harmonic>(1 + d.below(2), {d.vector(15), d.number(1, 10), d.number(0, 6)});
}

Pulse any_pulse(Dice& d) { return {d.number(0, 5), d.number(1, 10), d.number(0, 6)}; }

LinkEnd any_end(Dice& d) {
  return d.chance(0.75) ? LinkEnd{d.body(), d.seldom(d.vector(4))} : LinkEnd{d.point()};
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

ElectricDef any_electric(Dice& d) { return with_scope(ElectricDef{d.vector(500)}, d); }

MagneticDef any_magnetic(Dice& d) { return with_scope(MagneticDef{d.number(-5, 5)}, d); }

CoulombDef any_coulomb(Dice& d) {
  return {d.number(0, 1e4), d.seldom(d.number(5, 30), 0.9), d.groups()};
}

LennardJonesDef any_lennard_jones(Dice& d) {
  return {d.number(0, 1e5), d.number(2, 10), d.maybe(d.number(5, 40)), d.groups()};
}

FormulaDef any_formula(Dice& d) {
  const std::array<FormulaDef, 4> forms{{{.force = {"k * m * (300 - y)", "-k * m * vy"}},
                                         {.force = {"99 * k * q * sin(9 * t)", "0"}},
                                         {.potential = "k * m * ((x - 200)^2 + (y - 200)^2)"},
                                         {.potential = "1e3 * k * m * cos(x / 20)"}}};
  FormulaDef def = forms.at(d.below(forms.size()));
  def.parameters["k"] = d.number(0, 5);
  return with_scope(def, d);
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

RodDef any_rod(Dice& d) { return any_link<RodDef>(d); }

RopeDef any_rope(Dice& d) {
  auto def = any_link<RopeDef>(d);
  for (std::size_t pulleys = d.seldom(1 + d.below(3), 0.3); pulleys > 0; --pulleys)
    def.through.push_back(d.point());
  return def;
}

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

}  // namespace carom::lab
