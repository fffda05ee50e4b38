#include "inventory.hpp"

#include <iomanip>
#include <optional>
#include <sstream>
#include <type_traits>
#include <vector>

namespace carom::lab {
namespace {

class Sheet {
 public:
  Sheet() { text_ << std::setprecision(17); }

  void line(const auto&... values) {
    add(values...);
    text_ << '\n';
  }
  [[nodiscard]] std::string text() const { return text_.str(); }

 private:
  void add(const auto&... values) { (put(values), ...); }

  template <typename Plain>
  void put(const Plain& value) {
    if constexpr (std::is_enum_v<Plain>) {
      put(static_cast<int>(value));
    } else {
      text_ << value << ' ';
    }
  }
  template <typename Tag>
  void put(Id<Tag> id) {
    put(id.value);
  }
  template <typename T>
  void put(const std::optional<T>& value) {
    value ? put(*value) : put("unset");
  }
  template <typename T>
  void put(const std::vector<T>& items) {
    put("[");
    for (const T& item : items) put(item);
    put("]");
  }
  void put(Vec2 point) { add(point.x, point.y); }
  void put(Range range) { add(range.low, range.high); }
  void put(const Box& box) { add(box.x, box.y, box.width, box.height); }
  void put(Color color) { add(+color.red, +color.green, +color.blue, +color.alpha); }
  void put(Groups groups) { put(groups.bits()); }
  void put(const Harmonic& term) { add(term.amplitude, term.omega, term.phase); }
  void put(const Pulse& pulse) { add(pulse.amplitude, pulse.omega, pulse.phase); }
  void put(const LinkEnd& end) { add(end.body, end.at); }
  void put(const Motor& motor) { add(motor.speed, motor.torque, motor.force, motor.target); }
  void put(const Target& it) { add(it.kind, it.body, it.wall, it.part, it.link); }

  std::ostringstream text_;
};

void list_bodies(Sheet& sheet, const World& world) {
  std::vector<Vec2> earlier(world.body_count());
  std::vector<double> earlier_angles(world.body_count());
  std::vector<Color> drawn(world.body_count());
  world.read_positions(earlier, 0);
  world.read_angles(earlier_angles, 0);
  world.read_drawn_colors(drawn);
  std::size_t at = 0;
  for (const BodyId id : world.bodies()) {
    sheet.line("body", id, world.name(id), world.number(id), world.position(id), world.velocity(id),
               world.angle(id), world.spin(id), world.radius(id), world.mass(id),
               world.restitution(id), world.friction(id), world.color(id), world.fixed(id),
               world.rotates(id), world.collides(id), world.group(id), world.ignores(id),
               world.driven(id), world.motion(id), world.pulse(id), world.pointer(id),
               world.links(id), earlier[at], earlier_angles[at], drawn[at]);
    ++at;
  }
  sheet.line("grabbed", world.grabbed());
}

void list_links(Sheet& sheet, const World& world) {
  for (const LinkId id : world.links()) {
    sheet.line("link", id, world.name(id), world.number(id), world.type(id), world.ends(id).from,
               world.ends(id).to, world.rest_length(id), world.tension(id), world.strength(id),
               world.solid(id), world.collides(id), world.thickness(id), world.restitution(id),
               world.friction(id), world.color(id), world.group(id), world.ignores(id));
    if (world.type(id) == LinkType::kSpring)
      sheet.line("spring", world.stiffness(id), world.damping(id));
  }
}

void list_force(Sheet& sheet, const World& world, ForceId id) {
  if (world.type(id) == ForceType::kDrag) {
    const DragDef def = world.drag(id);
    sheet.line("drag", id, def.constant, def.linear, def.quadratic, def.region, def.groups);
  } else if (world.type(id) == ForceType::kFluid) {
    const FluidDef def = world.fluid(id);
    sheet.line("fluid", id, def.linear, def.quadratic, def.density, def.velocity, def.region,
               def.groups);
  } else if (world.type(id) == ForceType::kWind) {
    const WindDef def = world.wind(id);
    sheet.line("wind", id, def.velocity, def.linear, def.quadratic, def.gust, def.gust_period,
               def.region, def.groups);
  } else if (world.type(id) == ForceType::kAttractor) {
    const AttractorDef def = world.attractor(id);
    sheet.line("attractor", id, def.position, def.strength, def.softening, def.region, def.groups);
  } else if (world.type(id) == ForceType::kElectric) {
    const ElectricDef def = world.electric(id);
    sheet.line("electric", id, def.field, def.region, def.groups);
  } else if (world.type(id) == ForceType::kMagnetic) {
    const MagneticDef def = world.magnetic(id);
    sheet.line("magnetic", id, def.field, def.region, def.groups);
  } else if (world.type(id) == ForceType::kCoulomb) {
    const CoulombDef def = world.coulomb(id);
    sheet.line("coulomb", id, def.constant, def.softening, def.groups);
  } else if (world.type(id) == ForceType::kLennardJones) {
    const LennardJonesDef def = world.lennard_jones(id);
    sheet.line("lennard_jones", id, def.epsilon, def.sigma, def.cutoff, def.groups);
  } else if (world.type(id) == ForceType::kFormula) {
    const FormulaDef def = world.formula(id);
    sheet.line("formula", id, def.force, def.potential, def.region, def.groups);
    for (const auto& [name, value] : def.parameters) sheet.line("parameter", name, value);
  } else {
    const GravitationDef def = world.gravitation(id);
    sheet.line("gravitation", id, def.constant, def.softening, def.groups);
  }
}

void list_fixtures(Sheet& sheet, const World& world) {
  for (const WallId id : world.walls()) {
    const WallDef def = world.wall(id);
    sheet.line("wall", id, def.points, def.center, def.radius, def.thickness, def.restitution,
               def.friction, def.color, def.group, def.ignores);
  }
  for (const ForceId id : world.forces()) list_force(sheet, world, id);
  for (const EmitterId id : world.emitters()) {
    const EmitterDef def = world.emitter(id);
    sheet.line("emitter", id, world.emitted(id), def.position, def.rate, def.lifetime, def.radius,
               def.speed, def.direction, def.spread, def.fade, def.ramp, def.region, def.count,
               def.mass_per_radius, def.colors, def.name, def.velocity, def.angle, def.spin,
               def.mass, def.density, def.restitution, def.friction, def.color, def.fixed,
               def.rotates, def.collides, def.group, def.ignores, def.driven, def.motion,
               def.pulse);
  }
}

void list_history(Sheet& sheet, const World& world) {
  sheet.line("time", world.time(), world.steps(), world.impact_count(), world.pressure());
  if (world.steps() == 0) return;
  const Energy energy = world.energy();
  const auto& [impacts, friction, drag, damping, breaks] = energy.lost;
  sheet.line("energy", energy.start, impacts, friction, drag, damping, breaks);
  for (const Impact& hit : world.impacts()) {
    sheet.line("impact", hit.a, hit.b, hit.time, hit.point, hit.normal, hit.impulse, hit.speed);
  }
  for (const Break& snap : world.breaks()) {
    sheet.line("break", snap.link, snap.from, snap.to, snap.time, snap.point, snap.tension);
  }
  for (const Warning& warning : world.warnings()) {
    sheet.line("warning", warning.message, warning.time, warning.steps);
  }
}

void list_joints(Sheet& sheet, const World& world) {
  for (const JointId id : world.joints()) {
    sheet.line("joint", id, world.name(id), world.number(id), world.type(id), world.ends(id).from,
               world.ends(id).to, world.segment(id).from, world.axis(id), world.angle(id),
               world.offset(id), world.force(id), world.torque(id), world.limits(id),
               world.motor(id), world.stiffness(id), world.damping(id), world.ratio(id),
               world.strength(id), world.restitution(id), world.collides(id), world.color(id));
  }
  for (const BodyId id : world.bodies()) sheet.line("joints of", id, world.joints(id));
  for (const LinkId id : world.links()) sheet.line("pulleys", id, world.through(id));
  for (const Break& snap : world.breaks()) sheet.line("broken joint", snap.joint);
}

void list_surfaces(Sheet& sheet, const World& world) {
  const WorldDef settings = world.settings();
  sheet.line("surfaces", settings.static_friction, settings.rolling_resistance,
             settings.bounds.static_friction, settings.bounds.rolling_resistance, settings.events);
  for (const BodyId id : world.bodies()) {
    sheet.line("body", id, world.static_friction(id), world.rolling_resistance(id),
               world.surface_speed(id), world.one_way(id), world.sensor(id),
               world.gravity_scale(id), world.linear_drag(id), world.spin_drag(id),
               world.charge(id));
  }
  for (const WallId id : world.walls()) {
    const WallDef def = world.wall(id);
    sheet.line("wall", id, def.static_friction, def.rolling_resistance, def.surface_speed,
               def.one_way, def.angles);
  }
  for (const EmitterId id : world.emitters()) {
    const EmitterDef def = world.emitter(id);
    sheet.line("emitter", id, def.static_friction, def.rolling_resistance, def.surface_speed,
               def.one_way, def.sensor, def.gravity_scale, def.linear_drag, def.spin_drag,
               def.charge);
  }
}

void list_events(Sheet& sheet, const World& world) {
  for (const WorldEvent& it : world.events())
    sheet.line("event", it.type, it.a, it.a.joint, it.b, it.time, it.point, it.normal, it.impulse);
  for (const BodyId id : world.bodies()) {
    sheet.line("overlaps of", id, world.overlaps(id));
    for (const BodyContact& it : world.contacts(id))
      sheet.line("contact", id, it.other, it.point, it.normal);
  }
}

}  // namespace

std::string inventory(const Scene& scene) {
  Sheet sheet;
  list_joints(sheet, scene.world);
  list_surfaces(sheet, scene.world);
  list_events(sheet, scene.world);
  return first_inventory(scene) + sheet.text();
}

std::string first_inventory(const Scene& scene) {
  Sheet sheet;
  const Overlays& shown = scene.overlays;
  sheet.line("look", scene.title, scene.background, scene.view, scene.trails.seconds,
             scene.trails.bodies, shown.title, shown.time, shown.impacts, shown.names,
             shown.velocity, shown.speed, shown.tension);
  const WorldDef def = scene.world.settings();
  sheet.line("settings", def.size, def.bounds.type, def.bounds.restitution, def.bounds.friction,
             def.gravity, def.rate, def.seed, def.sleep, def.restitution, def.friction);
  list_bodies(sheet, scene.world);
  list_links(sheet, scene.world);
  list_fixtures(sheet, scene.world);
  list_history(sheet, scene.world);
  return sheet.text();
}

}  // namespace carom::lab
