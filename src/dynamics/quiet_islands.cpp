#include "dynamics/quiet_islands.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "base/fingerprint.hpp"
#include "base/room.hpp"
#include "collide/time_of_impact.hpp"
#include "dynamics/thresholds.hpp"
#include "forces/force_formula.hpp"
#include "forces/scope.hpp"

namespace carom {
namespace {

// A body must be still at three checks in a row. By then what was born off balance has gathered
// more speed than it trembles with.
constexpr std::uint8_t kChecks = 3;
// With more of its tremble than this going one way, a pile is sliding.
constexpr double kMostDrift = 0.9;
// A share of the most tremble. Rods are solved that much more closely than contacts, in position.
constexpr double kMostJitter = 0.01;

// To 1%, which keeps a History at 20 bytes.
std::uint16_t packed(double value) {
  return static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(static_cast<float>(value)) >> 16U);
}
double unpacked(std::uint16_t bits) { return std::bit_cast<float>(std::uint32_t{bits} << 16U); }

bool any_acts(const auto& forces, const State& state, std::uint32_t row) {
  return std::ranges::any_of(
      forces.entries(), [&](const auto& force) { return exposure(force.def, state, row, 0) > 0; });
}

/// Whether other bodies act on it from afar, or it on them.
bool interacts(const State& state, std::uint32_t row) {
  const auto takes_part = [&](const auto& laws) {
    return std::ranges::any_of(laws.entries(), [&](const auto& law) {
      return is_among(law.def.groups, state.bodies.matter[row]);
    });
  };
  const Forces& forces = state.forces;
  return takes_part(forces.gravitations) || takes_part(forces.lennard_jones) ||
         (state.bodies.traits[row].charge != 0 && takes_part(forces.coulombs));
}

bool feels_a_force(const State& state, std::uint32_t row) {
  const Forces& forces = state.forces;
  return any_acts(forces.drags, state, row) || any_acts(forces.fluids, state, row) ||
         any_acts(forces.winds, state, row) || any_acts(forces.attractors, state, row) ||
         any_acts(forces.formulas, state, row) || interacts(state, row) ||
         (state.bodies.traits[row].charge != 0 && any_acts(forces.electrics, state, row));
}

/// Whether what moves the body changes by itself, or is not ours to stop.
bool is_stirred(const State& state, std::uint32_t row) {
  const Motion& motion = state.bodies.motion[row];
  if (state.bodies.matter[row].driven) {
    return motion.velocity != Vec2{} || motion.spin != 0 ||
           state.drives.contains(state.bodies.identity[row].id);
  }
  const auto any_varies = [&](const auto& forces, const auto& varies) {
    return std::ranges::any_of(forces.entries(), [&](const auto& force) {
      return varies(force.def) && exposure(force.def, state, row, 0) > 0;
    });
  };
  return interacts(state, row) ||
         any_varies(state.forces.winds, [](const WindDef& def) { return def.gust > 0; }) ||
         any_varies(state.forces.formulas,
                    [](const FormulaForce& def) { return def.compiled->uses().time; });
}

struct Fingerprinter {
  std::uint64_t value = 0;

  void add(const auto&... values) { (take(values), ...); }
  void take(Vec2 vector) { add(vector.x, vector.y); }
  void take(auto number) { value = fingerprint_of(value, bits_in(static_cast<double>(number))); }
};

std::uint64_t groups_in(Filter filter) {
  return std::uint64_t{filter.group_bit} << 32U | filter.ignored_bits;
}

std::uint64_t fingerprint_of_body(const Bodies& bodies, std::uint32_t row) {
  const auto& [position, velocity, angle, spin] = bodies.motion[row];
  const Matter& matter = bodies.matter[row];
  const std::uint64_t flags = (matter.fixed ? 1U : 0U) | (matter.rotates ? 2U : 0U) |
                              (matter.collides ? 4U : 0U) | (matter.driven ? 8U : 0U);
  const bool is_pushed =
      bodies.any_pushed && (bodies.push[row].force != Vec2{} || bodies.push[row].torque != 0);
  const Traits& traits = bodies.traits[row];
  return fingerprint_of(bits_in(position.x), bits_in(position.y), bits_in(velocity.x),
                        bits_in(velocity.y), bits_in(angle), bits_in(spin), bits_in(matter.radius),
                        bits_in(matter.unit_inertia), bits_in(matter.material.static_friction),
                        bits_in(matter.mass), bits_in(matter.material.friction),
                        flags | (is_pushed ? 16U : 0U) | (traits.sensor ? 32U : 0U),
                        groups_in(matter.filter), bits_in(matter.material.rolling_resistance),
                        bits_in(traits.surface_speed), bits_in(traits.one_way.x),
                        bits_in(traits.one_way.y), bits_in(traits.gravity_scale - 1),
                        bits_in(traits.linear_drag), bits_in(traits.spin_drag)) +
         mix_bits(bits_in(traits.charge));
}

std::uint64_t fingerprint_of_connection(const Joint& joint) {
  const Range limits = joint.limits.value_or(Range{-kNever, kNever});
  Fingerprinter all;
  all.add(joint.from.body.value, joint.from.at, joint.to.body.value, joint.to.at, joint.type,
          joint.collides);
  all.add(limits.low, limits.high, joint.stiffness, joint.strength, joint.ratio);
  if (const auto& motor = joint.motor) {
    for (const auto value : {motor->speed, motor->torque, motor->force, motor->target})
      all.add(value.value_or(kNever));
  }
  return all.value;
}

std::uint64_t fingerprint_of_connection(const Link& link) {
  const std::uint64_t flags = (link.solid ? 1U : 0U) | (link.collides ? 2U : 0U);
  return fingerprint_of(link.from.body.value, bits_in(link.from.at.x), bits_in(link.from.at.y),
                        link.to.body.value, bits_in(link.to.at.x), bits_in(link.to.at.y),
                        bits_in(link.length), bits_in(link.stiffness), bits_in(link.thickness),
                        bits_in(link.strength), bits_in(link.material.friction), flags,
                        groups_in(link.filter));
}

}  // namespace

double travel_of(const State& state, std::uint32_t row) {
  const Motion& motion = state.bodies.motion[row];
  const double speed = std::max(largest_component(motion.velocity),
                                std::abs(motion.spin) * state.bodies.matter[row].radius);
  return std::max(speed / state.settings.rate,
                  largest_component(motion.position - state.bodies.previous[row].position));
}

void fingerprint_islands(const State& state, std::vector<std::uint64_t>& fingerprints) {
  const Bodies& bodies = state.bodies;
  refill(fingerprints, state.sleepers.islands.size(), 0);
  const auto add_to = [&](std::optional<std::uint32_t> row, std::uint64_t fingerprint) {
    if (row && bodies.history[*row].sleeps_in != 0)
      fingerprints[bodies.history[*row].sleeps_in - 1] += fingerprint;
  };
  Fingerprinter forces;
  hash_forces(forces, state.forces);
  const bool has_forces = !state.forces.all.entries().empty();
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (bodies.history[row].sleeps_in == 0) continue;
    add_to(row, fingerprint_of_body(bodies, row) +
                    (has_forces && feels_a_force(state, row) ? forces.value : 0));
  }
  for (const Grab& grab : state.grabs) add_to(bodies.find(grab.body), 1);

  std::uint64_t world = fingerprint_of(state.scenery_version, bits_in(state.settings.gravity.x),
                                       bits_in(state.settings.gravity.y));
  const auto stays = [&](auto row) { return !row || bodies.matter[*row].fixed; };
  state.for_each_connection([&](const auto& link) {
    const auto from = bodies.find(link.from.body);
    const auto to = bodies.find(link.to.body);
    const std::uint64_t fingerprint = fingerprint_of_connection(link);
    add_to(from, fingerprint);
    add_to(to, fingerprint);
    if (stays(from) && stays(to)) world += fingerprint;
  });
  for (const Inflation& gas : state.inflations) {
    const std::uint64_t fingerprint = fingerprint_of(bits_in(gas.rest_area), bits_in(gas.pressure));
    for (const BodyId node : gas.nodes) add_to(bodies.find(node), fingerprint);
  }
  for (std::uint64_t& fingerprint : fingerprints) fingerprint += world;
}

bool QuietIslands::Island::is_quiet() const {
  return is_still && is_held && tremble <= tremble_before &&
         length(drift) <= kMostDrift * total_drift && smoothness <= 0;
}

bool QuietIslands::find(State& state) {
  const Bodies& bodies = state.bodies;
  join(state);
  refill(islands_, bodies.rows(), {});
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (bodies.is_awake(row)) check(state, row);
  }
  for (const Grab& grab : state.grabs) {
    if (const auto row = bodies.find(grab.body)) islands_[sets_.root(*row)].is_still = false;
  }
  return std::ranges::any_of(islands_, &Island::is_quiet);
}

void QuietIslands::join(const State& state) {
  const Bodies& bodies = state.bodies;
  sets_.reset(bodies.rows());
  const auto join_bodies = [&](BodyId one, BodyId other) {
    const auto a = bodies.find(one);
    const auto b = bodies.find(other);
    if (a && b && bodies.is_awake(*a) && bodies.is_awake(*b)) sets_.join(*a, *b);
  };
  for (const RememberedContact& contact : state.contacts) {
    if (contact.load.normal_force > 0) join_bodies(contact.owner, BodyId{contact.partner});
  }
  state.for_each_connection([&](const auto& link) { join_bodies(link.from.body, link.to.body); });
  // Pins may cut a skin into parts, which its gas still joins.
  for (const Inflation& gas : state.inflations) {
    BodyId last;
    for (const BodyId node : gas.nodes) {
      const auto row = bodies.find(node);
      if (row && bodies.is_awake(*row)) join_bodies(std::exchange(last, node), node);
    }
  }
}

/// A body is still if it moves by no more than rounding, or than the solver makes it: one on a soft
/// contact trembles, and one on a rod jitters. Either is slower than the smallest bounce that the
/// engine follows. Island::is_quiet() tells them from true motion that is as slow.
void QuietIslands::check(State& state, std::uint32_t row) {
  const Motion& motion = state.bodies.motion[row];
  const Matter& matter = state.bodies.matter[row];
  History& history = state.bodies.history[row];
  Island& island = islands_[sets_.root(row)];
  const double step = 1 / state.settings.rate;
  const double rounding = touch_tolerance(matter.radius, motion.position);
  const double slow = rest_speed(1, length(state.gravity_on(row)), step) * step;
  const double travel = travel_of(state, row);
  const Vec2 moved = motion.position - state.bodies.previous[row].position;
  const double rolled = std::abs(motion.spin) * matter.radius * step;
  const BodyId body = state.bodies.identity[row].id;
  const bool is_joined = state.is_joined(body);
  const auto is_rigid = [&](LinkId link) {
    return state.links.all[state.links.find(link).value()].type != LinkType::kSpring;
  };

  island.is_held = island.is_held || is_joined || history.first_contact != kNoContact;
  island.tremble_before +=
      matter.mass * matter.radius * unpacked(std::exchange(history.tremble, 0));
  bool is_still = travel <= rounding;
  if (!is_still && travel <= slow && !is_joined) {
    is_still = history.crowded_for > 0 && (matter.material.friction > 0 || rolled <= rounding);
    history.tremble = packed(std::min(travel / matter.radius, 1.0));
    island.tremble += matter.mass * matter.radius * unpacked(history.tremble);
    island.drift += moved * matter.mass;
    island.total_drift += length(moved) * matter.mass;
  } else if (!is_still && travel <= slow) {
    const bool is_jointed = !state.joints.at(body).empty();
    is_still = (is_jointed || std::ranges::any_of(state.links.at(body), is_rigid)) &&
               length(moved) <= kMostJitter * slow &&
               rolled <= (is_jointed ? kMostJitter * slow : rounding);
    // A wheel that turns slowly in place is as smooth as can be.
    if (is_jointed && rolled > rounding) {
      const double turned = (motion.angle - state.bodies.previous[row].angle) * matter.radius;
      island.smoothness += matter.mass * (std::min(std::abs(turned), rolled) -
                                          std::abs(turned - motion.spin * matter.radius * step));
    }
    island.smoothness += matter.mass * (std::min(length(moved), length(motion.velocity) * step) -
                                        length(moved - motion.velocity * step));
  }
  history.still_checks = is_still && !is_stirred(state, row)
                             ? std::min<std::uint8_t>(history.still_checks, kChecks - 1) + 1
                             : 0;
  island.is_still = island.is_still && history.still_checks == kChecks;
}

}  // namespace carom
