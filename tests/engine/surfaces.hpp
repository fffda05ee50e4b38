// What the tests of special surfaces share. Units are SI, as in rigid.hpp.
#pragma once

#include <carom/carom.hpp>

#include <array>
#include <cmath>

#include "expect.hpp"
#include "rigid.hpp"

namespace carom::lab {

inline World make_air(double restitution, double friction, Vec2 gravity = {0, kEarth}) {
  return World(
      {.bounds = kOpen, .gravity = gravity, .restitution = restitution, .friction = friction});
}

/// A disc, a box, a standing capsule and a rounded box that do not turn. Each is 1 high, and stands
/// on the line y = 0.
inline std::array<BodyDef, 4> upright_bodies() {
  std::array<BodyDef, 4> all{{{.radius = 0.5},
                              {.size = {{0.6, 1}}},
                              {.angle = kPi / 2, .length = 0.5, .radius = 0.25},
                              {.size = {{0.6, 1}}, .rounding = 0.1}}};
  for (BodyDef& def : all) {
    def.position = {0, -0.5};
    def.mass = 3;
    def.rotates = false;
  }
  return all;
}

/// What the ledger leaves unexplained of a change in the bodies' energy.
class Books {
 public:
  explicit Books(const World& world) : world_(&world), start_(balance()) {}
  [[nodiscard]] double unexplained() const { return std::abs(balance() - start_); }

 private:
  [[nodiscard]] double balance() const {
    double sum = total_lost(*world_) - world_->energy().added;
    for (const BodyId body : world_->bodies()) {
      if (world_->fixed(body) || world_->driven(body)) continue;
      const Vec2 velocity = world_->velocity(body);
      sum += world_->inertia(body) * std::pow(world_->spin(body), 2) / 2 +
             world_->mass(body) * (dot(velocity, velocity) / 2 -
                                   dot(world_->settings().gravity, world_->center(body)));
    }
    return sum;
  }

  const World* world_;
  double start_;
};

}  // namespace carom::lab
