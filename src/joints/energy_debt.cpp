#include "joints/energy_debt.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace carom {
namespace {

// A share of the kinetic energy, and a multiple of what a body gains by falling for a substep.
constexpr double kToleratedShare = 2e-4;
constexpr double kToleratedFalls = 4;

}  // namespace

double EnergyParabola::multiple_for(double change) const {
  if (!(curvature > 0)) return 0;
  const double discriminant = square(slope) + 2 * curvature * change;
  if (discriminant <= 0) return -slope / curvature;
  // Each form keeps its digits on one side.
  const double root = std::sqrt(discriminant);
  return slope > 0 ? 2 * change / (root + slope) : (root - slope) / curvature;
}

void remove_rigid_motion(std::span<const RigidBody> bodies, std::span<Twist> motion) {
  const auto for_each_free = [&](const auto& visit) {
    for (std::size_t at = 0; at < bodies.size(); ++at) {
      if (bodies[at].is_free())
        visit(1 / bodies[at].inverse_mass, bodies[at].position, motion[at].linear);
    }
  };
  double total_mass = 0;
  Vec2 center;
  Vec2 drift;
  for_each_free([&](double mass, Vec2 position, Vec2 velocity) {
    total_mass += mass;
    center += position * mass;
    drift += velocity * mass;
  });
  if (total_mass == 0) return;
  center = center / total_mass;
  drift = drift / total_mass;
  double inertia = 0;
  double angular_momentum = 0;
  for_each_free([&](double mass, Vec2 position, Vec2 velocity) {
    inertia += mass * length_squared(position - center);
    angular_momentum += mass * cross(position - center, velocity - drift);
  });
  const double spin = inertia > 0 ? angular_momentum / inertia : 0;
  for_each_free([&](double /*mass*/, Vec2 position, Vec2& velocity) {
    velocity -= drift + perpendicular(position - center) * spin;
  });
}

double EnergyDebt::assess(const RigidBodies& bodies, std::span<const Twist> applied, double substep,
                          double owed, double& lost) {
  // Spin is left out, as nothing need tie it to the rods.
  motion.resize(bodies.count());
  for (std::uint32_t at = 0; at < bodies.count(); ++at)
    motion[at] = {bodies.all[at].is_free() ? bodies.velocities[at].linear : Vec2{}};
  if (!is_anchored) remove_rigid_motion(bodies.all, motion);

  tolerated = 0;
  for (std::uint32_t at = 0; at < bodies.count(); ++at) {
    if (!bodies.all[at].is_free()) continue;
    tolerated += (kToleratedShare * length_squared(motion[at].linear) +
                  kToleratedFalls * length_squared(applied[at].linear * substep)) /
                 (2 * bodies.all[at].inverse_mass);
  }
  if (std::abs(owed) <= tolerated) return 0;
  const double kept = std::max(owed, 0.0) * (1 - square(restitution));
  lost += kept;
  taken -= kept;
  return owed - kept;
}

double EnergyDebt::pay(RigidBodies& bodies, double amount, double most) {
  EnergyParabola energy;
  for (std::uint32_t at = 0; at < bodies.count(); ++at) {
    const Twist momentum = bodies.all[at].momentum_at(motion[at]);
    energy.slope += dot(momentum, bodies.velocities[at]);
    energy.curvature += dot(momentum, motion[at]);
  }
  const double scale = energy.slope > 0 ? std::clamp(energy.multiple_for(amount), -most, most) : 0;
  for (std::uint32_t at = 0; at < bodies.count(); ++at) {
    motion[at] = motion[at] * scale;
    bodies.velocities[at] += motion[at];
  }
  return energy.at(scale);
}

}  // namespace carom
