// What must hold for any mechanism.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

#include "machines.hpp"

namespace carom::lab {
namespace {

struct MechanismDef {
  int seed = 0;
  bool is_anchored = false;  // And under gravity.
  bool collides = false;
  double restitution = 1;
};

/// A tree of up to seven bodies on joints of every kind, and perhaps one more joint that closes a
/// loop.
class Mechanism {
 public:
  explicit Mechanism(const MechanismDef& def)
      : world(make_workshop(def.is_anchored ? kEarth : 0, def.restitution)),
        bits_(static_cast<std::uint64_t>(def.seed)) {
    std::vector<BodyId> bodies;
    const std::uint64_t count = 2 + bits_() % 6;
    for (std::uint64_t made = 0; made < count; ++made) {
      const BodyId parent = bodies.empty() ? BodyId{} : bodies[bits_() % bodies.size()];
      bodies.push_back(add_part(static_cast<double>(made), def.collides));
      if (parent || def.is_anchored) join(parent, bodies.back());
    }
    if (count > 3 && bits_() % 2 == 0)
      world.add_hinge(
          {.from = bodies[0], .to = bodies.back(), .at = Vec2{draw(0, 3), draw(-1, 1)}});
    if (def.is_anchored && bits_() % 4 == 0)
      world.add_gear({.from = bodies[0], .to = bodies[1], .ratio = draw(-3, -0.3)});
    // The first step takes out of their velocities what the joints do not allow.
    world.step();
  }

  /// Of its motion, and of a fall by a metre.
  [[nodiscard]] double energy_scale() const {
    double sum = kinetic_energy(world);
    for (const BodyId body : world.bodies()) sum += world.mass(body) * world.settings().gravity.y;
    return sum;
  }

  World world;

 private:
  double draw(double low, double high) {
    return low + (high - low) * static_cast<double>(bits_() >> 11U) * 0x1p-53;
  }

  BodyId add_part(double place, bool collides) {
    BodyDef def{.position = {1.2 * place, draw(-0.5, 0.5)},
                .velocity = {draw(-3, 3), draw(-3, 3)},
                .angle = draw(0, kPi),
                .spin = draw(-5, 5),

                .mass = std::pow(10, draw(-1, 1)),
                .collides = collides};
    if (bits_() % 3 == 0) {
      def.radius = draw(0.2, 0.5);
    } else {
      def.size = {draw(0.5, 1), draw(0.1, 0.4)};
    }
    return world.add_body(def);
  }

  void join(BodyId from, BodyId to) {
    const auto type = static_cast<JointType>(bits_() % 2 == 0 ? 0 : bits_() % 4);
    JointDef def{
        .from = from, .to = to, .at = world.position(to) + Vec2{draw(-1, 0), draw(-0.3, 0.3)}};
    const bool slides = type == JointType::kSlider || type == JointType::kWheel;
    if (slides) def.axis = turned_by({1, 0}, draw(0, kPi));
    if (type != JointType::kWeld) {
      if (slides || bits_() % 2 == 0) def.limits = Range{-draw(0.1, 1.5), draw(0.1, 1.5)};
      if (bits_() % 3 == 0) def.frequency = draw(0.3, 3);
    }
    world.add_joint(type, def);
  }

  std::mt19937_64 bits_;
};

TEST(RandomMechanisms, KeepTheirEnergyAndStayJoined) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Mechanism mechanism({seed, seed % 2 == 1, seed % 4 > 1});
    const double scale = mechanism.energy_scale();
    const Wear wear = run_watching(mechanism.world, 1);
    EXPECT_LT(std::max(wear.gain, wear.loss), 1e-3 * scale);
    EXPECT_LT(wear.gap, 2e-3);
    EXPECT_EQ(total_lost(mechanism.world), 0);
  }
}

TEST(RandomMechanisms, KeepBothMomentaAndGainNoEnergyAtAnyRestitution) {
  for (int seed = 100; seed < 133; ++seed) {
    SCOPED_TRACE(seed);
    Mechanism mechanism({seed, false, true, seed % 11 / 10.0});
    World& world = mechanism.world;
    const double scale = mechanism.energy_scale();
    const Vec2 momentum = total_momentum(world);
    const double turning = angular_momentum(world);
    const Wear wear = run_watching(world, 1);
    EXPECT_LT(wear.gain, 5e-3 * scale);
    EXPECT_LT(wear.gap, 5e-3);
    EXPECT_LT(length(total_momentum(world) - momentum), 1e-9 * scale);
    EXPECT_NEAR(angular_momentum(world), turning, 1e-3 * scale);
    EXPECT_NEAR(world.energy().error, 0, 5e-3 * scale);
  }
}

}  // namespace
}  // namespace carom::lab
