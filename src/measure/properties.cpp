#include "measure/properties.hpp"

#include "base/trigonometry.hpp"
#include "base/vec2.hpp"
#include "scene/units.hpp"

#include <cstddef>

namespace carom {
namespace {

using namespace dimension;  // NOLINT(*-using-namespace)
using In = const World&;

template <Dimension kDimension>
std::string named(const Units& units) {
  return unit_of(kDimension, units);
}
std::string radians(const Units& /*units*/) { return "rad"; }
std::string unitless(const Units& /*units*/) { return ""; }

double translational_energy(In world, BodyId body) {
  return world.mass(body) * dot(world.velocity(body), world.velocity(body)) / 2;
}

double rotational_energy(In world, BodyId body) {
  return world.inertia(body) * world.spin(body) * world.spin(body) / 2;
}

/// About the origin.
double angular_momentum(In world, BodyId body) {
  return world.mass(body) * cross(world.center(body), world.velocity(body)) +
         world.inertia(body) * world.spin(body);
}

Vec2 net_force(In world, BodyId body) {
  Vec2 sum;
  for (const BodyForce& each : world.forces(body)) sum += each.force;
  return sum;
}

/// The size of the sum of those of one type.
template <BodyForceType kType>
double force_of_type(In world, BodyId body) {
  Vec2 sum;
  for (const BodyForce& each : world.forces(body)) {
    if (each.type == kType) sum += each.force;
  }
  return length(sum);
}

template <double (*kOf)(In, BodyId)>
double sum_over_free_bodies(In world, WholeWorld /*whole*/) {
  double sum = 0;
  for (const BodyId body : world.bodies()) {
    if (!world.fixed(body) && !world.driven(body)) sum += kOf(world, body);
  }
  return sum;
}

double each_counts_one(In /*world*/, BodyId /*body*/) { return 1; }

/// In a plane, that is the mean kinetic energy of translation.
double thermal_energy(In world, WholeWorld whole) {
  return sum_over_free_bodies<translational_energy>(world, whole) /
         sum_over_free_bodies<each_counts_one>(world, whole);
}

double held_energy(In world, WholeWorld /*whole*/) {
  const Energy energy = world.energy();
  return energy.kinetic + energy.potential;
}

double lost_energy(In world, WholeWorld /*whole*/) {
  const Energy::Lost lost = world.energy().lost;
  return lost.impacts + lost.friction + lost.drag + lost.damping + lost.breaks;
}

/// Seen from the end that is held, if only one is.
double link_angle(In world, LinkId link) {
  const auto is_held = [&](const LinkEnd& end) {
    return !end.body || world.fixed(end.body) || world.driven(end.body);
  };
  const LinkEnds ends = world.ends(link);
  const Segment segment = world.segment(link);
  const Vec2 along = segment.to - segment.from;
  return swing_of(world, is_held(ends.to) && !is_held(ends.from) ? -along : along);
}

constexpr Dimension kAction{.mass = 1, .length = 2, .time = -1};

// clang-format off
constexpr Property<WholeWorld> kOfWorld[]{
    {"t", named<kTime>, [](In w, WholeWorld) { return w.time(); }},
    {"kinetic", named<kEnergy>, [](In w, WholeWorld) { return w.energy().kinetic; }},
    {"potential", named<kEnergy>, [](In w, WholeWorld) { return w.energy().potential; }},
    {"energy", named<kEnergy>, held_energy},
    {"lost", named<kEnergy>, lost_energy},
    {"added", named<kEnergy>, [](In w, WholeWorld) { return w.energy().added; }},
    {"px", named<kMomentum>, [](In w, WholeWorld) { return w.momentum().x; }},
    {"py", named<kMomentum>, [](In w, WholeWorld) { return w.momentum().y; }},
    {"angular_momentum", named<kAction>, sum_over_free_bodies<angular_momentum>},
    {"kT", named<kEnergy>, thermal_energy},
    {"pressure", pressure_unit, [](In w, WholeWorld) { return w.pressure(); }},
    {"impacts", unitless, [](In w, WholeWorld) { return static_cast<double>(w.impact_count()); }},
    {"bodies", unitless, [](In w, WholeWorld) { return static_cast<double>(w.body_count()); }},
};

constexpr Property<BodyId> kOfBody[]{
    {"x", named<kLength>, [](In w, BodyId b) { return w.position(b).x; }},
    {"y", named<kLength>, [](In w, BodyId b) { return w.position(b).y; }},
    {"vx", named<kSpeed>, [](In w, BodyId b) { return w.velocity(b).x; }},
    {"vy", named<kSpeed>, [](In w, BodyId b) { return w.velocity(b).y; }},
    {"speed", named<kSpeed>, [](In w, BodyId b) { return length(w.velocity(b)); }},
    {"heading", radians, [](In w, BodyId b) { return angle_of(w.velocity(b)); }},
    {"angle", radians, [](In w, BodyId b) { return w.angle(b); }},
    {"spin", spin_unit, [](In w, BodyId b) { return w.spin(b); }},
    {"mass", named<kMass>, [](In w, BodyId b) { return w.mass(b); }},
    {"inertia", named<kInertia>, [](In w, BodyId b) { return w.inertia(b); }},
    {"radius", named<kLength>, [](In w, BodyId b) { return w.radius(b); }},
    {"charge", unitless, [](In w, BodyId b) { return w.charge(b); }},
    {"px", named<kMomentum>, [](In w, BodyId b) { return w.mass(b) * w.velocity(b).x; }},
    {"py", named<kMomentum>, [](In w, BodyId b) { return w.mass(b) * w.velocity(b).y; }},
    {"angular_momentum", named<kAction>, angular_momentum},
    {"kinetic", named<kEnergy>,
     [](In w, BodyId b) { return translational_energy(w, b) + rotational_energy(w, b); }},
    {"fx", named<kForce>, [](In w, BodyId b) { return net_force(w, b).x; }},
    {"fy", named<kForce>, [](In w, BodyId b) { return net_force(w, b).y; }},
    {"ax", named<kAcceleration>, [](In w, BodyId b) { return net_force(w, b).x / w.mass(b); }},
    {"ay", named<kAcceleration>, [](In w, BodyId b) { return net_force(w, b).y / w.mass(b); }},
    {"normal", named<kForce>, force_of_type<BodyForceType::kNormal>},
    {"friction", named<kForce>, force_of_type<BodyForceType::kFriction>},
};

constexpr Property<LinkId> kOfLink[]{
    {"tension", named<kForce>, [](In w, LinkId l) { return w.tension(l); }},
    {"length", named<kLength>, [](In w, LinkId l) { return w.present_length(l); }},
    {"stretch", named<kLength>, [](In w, LinkId l) { return w.present_length(l) - w.rest_length(l); }},
    {"angle", radians, link_angle},
};

constexpr Property<JointId> kOfJoint[]{
    {"angle", radians, [](In w, JointId j) { return w.angle(j); }},
    {"offset", named<kLength>, [](In w, JointId j) { return w.offset(j); }},
    {"force", named<kForce>, [](In w, JointId j) { return length(w.force(j)); }},
    {"fx", named<kForce>, [](In w, JointId j) { return w.force(j).x; }},
    {"fy", named<kForce>, [](In w, JointId j) { return w.force(j).y; }},
    {"torque", torque_unit, [](In w, JointId j) { return w.torque(j); }},
};
// clang-format on

}  // namespace

std::span<const Property<WholeWorld>> properties(WholeWorld /*kind*/) { return kOfWorld; }
std::span<const Property<BodyId>> properties(BodyId /*kind*/) { return kOfBody; }
std::span<const Property<LinkId>> properties(LinkId /*kind*/) { return kOfLink; }
std::span<const Property<JointId>> properties(JointId /*kind*/) { return kOfJoint; }

double swing_of(const World& world, Vec2 direction) {
  const Vec2 gravity = world.settings().gravity;
  if (gravity == Vec2{}) return angle_of(direction);
  return angle_of({dot(gravity, direction), cross(gravity, direction)});
}

}  // namespace carom
