// A blob is a balloon: its gas pushes out, and its stretched skin pulls in just as hard.
#include <carom/world.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/trigonometry.hpp"
#include "world/blueprint.hpp"
#include "world/data.hpp"

namespace carom {
namespace {

constexpr std::size_t kFewestNodes = 3;
constexpr double kRadiiPerSide = 6;
// At rest, this share of each side's length is stretch.
constexpr double kStretch = 0.2;
// The width of the patch that it rests on, in radii. The pressure on that patch carries its weight.
constexpr double kPatch = 0.5;
constexpr double kSlowestWobble = 2 * std::numbers::pi * 3;  // Radians a second.
// A ring of mass M with a skin that does not stretch, under pressure p, has modes of
// ω² = 2π·n²(n² - 1)/(n² + 1)·p/M. This is that factor for the slowest, n = 2.
constexpr double kWobbleFactor = 2 * std::numbers::pi * 12 / 5;

double mass_of(const BlobDef& def, const WorldDef& world) {
  const BodyDef whole{.radius = def.radius, .mass = def.mass, .density = def.density};
  const Solid solid = solid_of(whole);
  check_body(whole, solid, world);
  return matter_of(whole, solid, world).mass;
}

}  // namespace

Parts World::add_blob(const BlobDef& def) {
  State& state = data_->state;
  check_count("count", def.count, kFewestNodes);
  check_room("count", state.bodies, def.count);
  check_room("count", state.links, def.count);
  check_positive("firmness", def.firmness, kSmallest, kLargest);
  check_not_negative("damping_ratio", def.damping_ratio);
  const double mass = mass_of(def, state.settings);
  const double pressure = def.firmness * mass *
                          std::max(length(state.settings.gravity) / (kPatch * def.radius),
                                   square(kSlowestWobble) / kWobbleFactor);

  const auto count = static_cast<double>(def.count);
  const Vec2 half_turn = unit(std::numbers::pi / count);
  const double side = 2 * def.radius * half_turn.y;
  const double apothem = def.radius * half_turn.x;
  Blueprint plan =
      blueprint_of(def, {.radius = side / kRadiiPerSide, .mass = mass / count}, state.settings);
  // A regular polygon is in balance at a tension of the pressure times its apothem.
  plan.link.link.type = LinkType::kSpring;
  plan.link.link.stiffness = pressure * apothem / (kStretch * side);
  if (plan.link.link.stiffness > kMostForce) throw Error("firmness", "is too high for this blob");
  for (std::size_t index = 0; index < def.count; ++index) {
    const Vec2 outward = unit(2 * std::numbers::pi * static_cast<double>(index) / count);
    plan.nodes.push_back({def.position + outward * def.radius});
    plan.joints.push_back({index, (index + 1) % def.count, side * (1 - kStretch)});
  }

  Parts made = assemble(state, data_->names, plan, "position");
  for (const LinkId link : made.links) data_->identity(link).skin_of = made.links.front();
  const double wobble = std::sqrt(kWobbleFactor * pressure / mass);
  state.inflations.push_back({.nodes = made.bodies,
                              .skin = made.links,
                              .rest_area = count * side * apothem / 2,
                              .pressure = pressure,
                              .damping = 2 * def.damping_ratio * wobble});
  return made;
}

}  // namespace carom
