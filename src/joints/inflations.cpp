#include "joints/inflations.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

// Radians of breathing, or shares of a damped speed, in a substep: as wished for, and at most.
constexpr double kExactBreath = 0.05;
constexpr double kMostBreath = 0.4;

}  // namespace

void Inflations::enrol(const Interval& interval, Islands& islands) {
  all_.restart(interval.arena);
  skin_.restart(interval.arena);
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
    interval.budget.softened_springs |= std::max(blob.omega, blob.gas->damping) > fastest;
    blobs_[rung].push_back(blob);
    for (const std::uint32_t link : skin) {
      const End& node = interval.graph[link][0];
      sides_[rung].push_back(
          {Strand(interval, link), node.moves() ? interval.movers.mover[node.mover].mass() : 0});
    }
  }
  return !blobs_[rung].empty();
}

void Inflations::accelerate(const Interval& /*interval*/, const Kick& kick, SolverBodies& bodies) {
  for (const Blob& blob : blobs_[kick.rung]) {
    const auto sides = std::span(sides_[kick.rung]).subspan(blob.first_side, blob.gas->skin.size());
    Vec2 place;
    double area = 0;
    for (Side& side : sides) {
      side.place = place;
      side.span = side.strand.span(bodies);
      area += cross(place, side.span) / 2;
      place += side.span;
    }
    const double pressure = blob.gas->pressure_at(area) * blob.firmness;
    for (Side& side : sides) {
      side.push = perpendicular(side.span) * (-pressure / 2);
      for (const Grip& grip : side.strand.grips) grip.push(bodies.applied, side.push, 0, 1);
    }
    if (blob.gas->damping > 0) {
      damp(sides, std::min(blob.gas->damping, kMostBreath / kick.substep), kick, bodies);
    }
  }
}

/// Slows each node toward the rigid motion that has the same momentum and angular momentum.
void Inflations::damp(std::span<Side> sides, double rate, const Kick& kick, SolverBodies& bodies) {
  const auto velocity_of = [&](const Side& side) {
    return bodies.velocities_after(kick.lag)[side.strand.grips[0].slot].linear;
  };
  double mass = 0;
  Vec2 center;
  Vec2 velocity;
  for (const Side& side : sides) {
    mass += side.mass;
    center += side.place * side.mass;
    velocity += velocity_of(side) * side.mass;
  }
  if (mass == 0) return;
  center = center / mass;
  velocity = velocity / mass;

  double inertia = 0;
  double angular_momentum = 0;
  for (const Side& side : sides) {
    inertia += side.mass * length_squared(side.place - center);
    angular_momentum += side.mass * cross(side.place - center, velocity_of(side) - velocity);
  }
  const double spin = inertia > 0 ? angular_momentum / inertia : 0;
  for (Side& side : sides) {
    const Vec2 rigid = velocity + perpendicular(side.place - center) * spin;
    side.damper_force = (rigid - velocity_of(side)) * (rate * side.mass);
    side.strand.grips[0].push(bodies.applied, side.damper_force, 0, 1);
  }
}

void Inflations::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  Tally& tally = interval.state.tally;
  for (const Side& side : sides_[kick.rung]) {
    tally.lost.damping -=
        side.strand.grips[0].speed(bodies.mean_velocities(), side.damper_force, 0) * kick.duration;
    for (const Grip& grip : side.strand.grips) {
      if (!grip.is_driven) continue;
      tally.added_energy -= grip.speed(bodies.mean_velocities(), side.push, 0) * kick.duration;
    }
  }
}

}  // namespace carom
