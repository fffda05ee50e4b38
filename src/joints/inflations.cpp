#include "joints/inflations.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "joints/energy_debt.hpp"

namespace carom {
namespace {

// Radians of breathing, or shares of a damped speed, in a substep: as wished for, and at most.
constexpr double kExactBreath = 0.05;
constexpr double kMostBreath = 0.4;

}  // namespace

void Inflations::enrol(const Interval& interval, Islands& islands) {
  all_.restart(interval.arena);
  skin_.restart(interval.arena);
  nodes_.restart(interval.arena);
  for (const Inflation& gas : interval.state.inflations) {
    Blob blob{&gas, static_cast<std::uint32_t>(skin_.size()), Movers::kNone};
    double omega_squared = 0;
    double lightest = 0;
    for (const LinkId id : gas.skin) {
      const auto link = interval.state.links.find(id);
      if (!link) break;
      skin_.push_back(*link);
      const Tie& tie = interval.graph[*link];
      if (!tie[0].moves()) continue;
      // Pins may cut the skin into parts, which the gas still joins.
      if (blob.mover != Movers::kNone) islands.join(blob.mover, tie[0].mover);
      blob.mover = tie[0].mover;
      const double inverse_mass = interval.movers.mover[blob.mover].inverse_mass;
      omega_squared += length_squared(span_from(tie, interval.movers, 0).position) * inverse_mass;
      lightest = std::max(lightest, inverse_mass);
    }
    if (skin_.size() - blob.first_side < gas.skin.size() || blob.mover == Movers::kNone) continue;
    blob.omega =
        std::sqrt(gas.pressure * (omega_squared / (Inflation::kGive * gas.rest_area) + lightest));
    islands.tether(interval, blob.mover,
                   std::min(std::max(blob.omega, gas.damping) * interval.duration / kExactBreath,
                            most_substeps(interval)));
    all_.push_back(blob);
  }
}

bool Inflations::load(const Interval& interval, std::uint8_t rung) {
  blobs_[rung].restart(interval.arena);
  sides_[rung].restart(interval.arena);
  const double fastest = kMostBreath * kSubstepLadder[rung] / interval.duration;
  for (Blob blob : all_) {
    if (interval.movers.mover[blob.mover].batch != rung) continue;
    const auto skin = std::span(skin_).subspan(blob.first_side, blob.gas->skin.size());
    blob.first_side = static_cast<std::uint32_t>(sides_[rung].size());
    if (blob.omega > fastest) blob.firmness = square(fastest / blob.omega);
    interval.budget.softened_gas |= std::max(blob.omega, blob.gas->damping) > fastest;
    blobs_[rung].push_back(blob);
    for (const std::uint32_t link : skin)
      sides_[rung].push_back({LinkShape(interval, link, Slots{interval.movers})});
  }
  return !blobs_[rung].empty();
}

void Inflations::accelerate(const Interval& /*interval*/, const Kick& kick, SolverBodies& bodies) {
  for (const Blob& blob : blobs_[kick.rung]) {
    const auto sides = std::span(sides_[kick.rung]).subspan(blob.first_side, blob.gas->skin.size());
    nodes_.all.resize(sides.size());
    nodes_.velocities.resize(sides.size());
    Vec2 place;
    double area = 0;
    for (std::size_t at = 0; at < sides.size(); ++at) {
      Side& side = sides[at];
      nodes_.all[at] = {place, 0, bodies.all[side.node()].inverse_mass};
      nodes_.velocities[at] = bodies.velocities_after(kick.lag)[side.node()];
      side.span = side.shape.span(bodies, 0);
      area += cross(place, side.span) / 2;
      place += side.span;
    }
    const double pressure = blob.gas->pressure_at(area) * blob.firmness;
    for (Side& side : sides) {
      side.push = perpendicular(side.span) * (-pressure / 2);
      for (const Anchor& end : side.shape.ends())
        bodies.applied[end.body].linear += side.push * bodies.all[end.body].inverse_mass;
    }

    const double damping = std::min(blob.gas->damping, kMostBreath / kick.substep);
    if (damping == 0) continue;
    remove_rigid_motion(nodes_.all, nodes_.velocities);
    for (std::size_t at = 0; at < sides.size(); ++at) {
      if (!nodes_.all[at].is_free()) continue;
      const Vec2 slowing = nodes_.velocities[at].linear * -damping;
      bodies.applied[sides[at].node()].linear += slowing;
      sides[at].damper_force = slowing / nodes_.all[at].inverse_mass;
    }
  }
}

void Inflations::note_pushes(const Interval& interval, const Kick& kick) const {
  State& state = interval.state;
  for (const Blob& blob : blobs_[kick.rung]) {
    const std::vector<BodyId>& nodes = blob.gas->nodes;
    const auto row_of = [&](std::size_t at) {
      return state.bodies.find(nodes[at % nodes.size()]).value();
    };
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      const Side& side = sides_[kick.rung][blob.first_side + at];
      for (const std::size_t node : {at, at + 1})
        state.free_bodies.add(row_of(node), BodyForceType::kNormal, side.push * kick.duration);
      state.free_bodies.add(row_of(at), BodyForceType::kDrag, side.damper_force * kick.duration);
    }
  }
}

void Inflations::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  const auto work = [&](Vec2 force, std::uint32_t body) {
    return dot(force, bodies.mean_velocities()[body].linear) * kick.duration;
  };
  if (interval.state.free_bodies.any()) note_pushes(interval, kick);
  Tally& tally = interval.state.tally;
  for (const Side& side : sides_[kick.rung]) {
    tally.lost.damping -= work(side.damper_force, side.node());
    for (const Anchor& end : side.shape.ends()) {
      if (!bodies.all[end.body].is_free()) tally.added_energy -= work(side.push, end.body);
    }
  }
}

}  // namespace carom
