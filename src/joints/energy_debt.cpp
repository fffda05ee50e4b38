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

double tolerated_debt(std::span<const RigidBody> bodies, std::span<const Twist> motion,
                      std::span<const Twist> applied, double substep) {
  double debt = 0;
  for (std::size_t at = 0; at < bodies.size(); ++at) {
    if (!bodies[at].is_free()) continue;
    debt += (kToleratedShare * length_squared(motion[at].linear) +
             kToleratedFalls * length_squared(applied[at].linear * substep)) /
            (2 * bodies[at].inverse_mass);
  }
  return debt;
}

void scalable_motion(const RigidBodies& bodies, bool is_anchored, std::span<Twist> motion) {
  const auto for_each_free = [&](const auto& visit) {
    for (std::uint32_t at = 0; at < bodies.count(); ++at) {
      if (bodies.all[at].is_free()) visit(bodies.all[at], motion[at].linear);
    }
  };
  // Spin is left out, as nothing need tie it to the rods.
  for (std::uint32_t at = 0; at < bodies.count(); ++at)
    motion[at] = {bodies.all[at].is_free() ? bodies.velocities[at].linear : Vec2{}};
  if (is_anchored) return;

  double mass = 0;
  Vec2 center;
  Vec2 drift;
  for_each_free([&](const RigidBody& body, Vec2 velocity) {
    mass += 1 / body.inverse_mass;
    const double share = 1 / (body.inverse_mass * mass);
    center += (body.position - center) * share;
    drift += (velocity - drift) * share;
  });
  double inertia = 0;
  double angular_momentum = 0;
  for_each_free([&](const RigidBody& body, Vec2 velocity) {
    inertia += length_squared(body.position - center) / body.inverse_mass;
    angular_momentum += cross(body.position - center, velocity - drift) / body.inverse_mass;
  });
  const double spin = inertia > 0 ? angular_momentum / inertia : 0;
  for_each_free([&](const RigidBody& body, Vec2& velocity) {
    velocity -= drift + perpendicular(body.position - center) * spin;
  });
}

double pay_by_scaling(RigidBodies& bodies, std::span<Twist> motion, double amount, double most) {
  // Adding s × motion changes the energy by s·slope + s²·curvature / 2.
  double slope = 0;
  double curvature = 0;
  for (std::uint32_t at = 0; at < bodies.count(); ++at) {
    const Twist momentum = bodies.all[at].momentum_at(motion[at]);
    slope += dot(momentum, bodies.velocities[at]);
    curvature += dot(momentum, motion[at]);
  }
  double scale = 0;
  if (slope > 0) {
    const double reach = std::sqrt(std::max(square(slope) + 2 * curvature * amount, 0.0));
    scale = std::clamp(2 * amount / (slope + reach), -std::min(most, slope / curvature), most);
  }
  for (std::uint32_t at = 0; at < bodies.count(); ++at) {
    motion[at] = motion[at] * scale;
    bodies.velocities[at] += motion[at];
  }
  return scale * (slope + scale * curvature / 2);
}

}  // namespace carom
