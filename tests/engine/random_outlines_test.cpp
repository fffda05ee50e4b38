// What must hold for bodies of any outline.
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

#include "expect.hpp"
#include "pick.hpp"
#include "rigid.hpp"

// Needs GoogleTest first.
#include <rapidcheck/gtest.h>

namespace carom::lab {
namespace {

/// Makes bodies that lie within a radius of 1.
class Workbench {
 public:
  double draw(double low, double high) {
    return low + (high - low) * static_cast<double>(bits_() >> 11U) * 0x1p-53;
  }

  BodyDef body(Vec2 position, double speed) {
    BodyDef def{.position = position,
                .velocity = turned_by({draw(0, speed), 0}, draw(0, 2 * kPi)),
                .angle = draw(0, 2 * kPi),
                .spin = draw(-speed, speed),

                .density = draw(0.5, 5)};
    switch (bits_() % 8) {
      case 0:
        def.radius = draw(0.2, 0.8);
        break;
      case 1:
        def.size = {draw(0.5, 1.6), draw(0.03, 1)};
        break;
      case 2:
        def.length = draw(0.2, 1.2);
        def.radius = draw(0.03, 0.4);
        break;
      case 3:
        def.sides = 3 + bits_() % 30;
        def.radius = draw(0.5, 1);
        break;
      case 4:
        def.size = {draw(0.6, 1.3), draw(0.6, 1.3)};
        def.rounding = draw(0.02, 0.25);
        break;
      case 5:
        def.points = star(0.6, 1);
        def.holes = {star(0.1, 0.25)};
        break;
      default:
        def.points = star(0.2, 1);
    }
    return def;
  }

  /// On a lattice, so that none overlap.
  void fill(World& world, int columns, int rows, double speed) {
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column)
        world.add_body(body(Vec2{column + 0.5, row + 0.5} * kPitch, speed));
    }
  }

  static constexpr double kPitch = 2.1;

 private:
  std::vector<Vec2> star(double nearest, double farthest) {
    std::vector<Vec2> points(5 + bits_() % 8);
    for (std::size_t at = 0; at < points.size(); ++at) {
      const double angle = 2 * kPi * (static_cast<double>(at) + draw(-0.3, 0.3)) /
                           static_cast<double>(points.size());
      points[at] = turned_by({draw(nearest, farthest), 0}, angle);
    }
    return points;
  }

  std::mt19937_64 bits_{static_cast<std::uint64_t>(pick("seed", 0, 1'000'000))};
};

constexpr Vec2 kThreeByThree{3 * Workbench::kPitch, 3 * Workbench::kPitch};

/// The farthest that any corner is outside the area.
double worst_escape(const World& world) {
  const Vec2 size = world.settings().size;
  double worst = 0;
  for (const BodyId body : world.bodies()) {
    for_each_edge(world, body, [&](Vec2 corner, Vec2, double rounding) {
      worst = std::max(
          worst, rounding + std::max({-corner.x, -corner.y, corner.x - size.x, corner.y - size.y}));
    });
  }
  return worst;
}

RC_GTEST_PROP(RandomOutlines, KeepTheirEnergyAndNeverOverlapAtAnySpeed, ()) {
  Workbench bench;
  const double speed = std::pow(10, bench.draw(0, 2.5));
  World world({.size = kThreeByThree, .gravity = {0, pick("gravity", 0, 1) * speed}});
  bench.fill(world, 3, 3, speed);
  const double energy = total_energy(world);
  for (int step = 0; step * speed < 150; ++step) {
    world.step();
    RC_ASSERT(std::max(worst_depth(world), worst_escape(world)) < 1e-6);
  }
  RC_ASSERT(std::abs(total_energy(world) / energy - 1) < 1e-9);
  RC_ASSERT(world.warnings().empty());
}

RC_GTEST_PROP(RandomOutlines, KeepBothMomentaAndGainNoEnergyWhateverTheirMaterial, ()) {
  Workbench bench;
  World world({.bounds = kOpen,
               .restitution = pick("restitution", 0, 4) / 4.0,
               .friction = pick("friction", 0, 3) / 2.0});
  for (int at = 0; at < 6; ++at) {
    BodyDef def = bench.body(turned_by({2.2, 0}, at * kPi / 3), 3);
    def.velocity -= def.position * 3;
    world.add_body(def);
  }
  const double energy = kinetic_energy(world);
  const Vec2 momentum = total_momentum(world);
  const double turning = angular_momentum(world);
  // The others come into lasting contact, and may stall for part of a step as they do.
  const bool is_lossless = world.settings().restitution == 1 && world.settings().friction == 0;

  double last = energy;
  for (int step = 0; step < 45; ++step) {
    world.step();
    RC_ASSERT(kinetic_energy(world) < last + (is_lossless ? 1e-12 : 5e-4) * energy);
    RC_ASSERT(worst_depth(world) < (is_lossless ? 1e-6 : 0.1));
    last = kinetic_energy(world);
  }
  RC_ASSERT(world.impact_count() > 0U);
  RC_ASSERT(worst_depth(world) < 0.01);
  RC_ASSERT(length(total_momentum(world) - momentum) < 1e-9 * energy);
  RC_ASSERT(std::abs(angular_momentum(world) - turning) < (is_lossless ? 1e-12 : 5e-3) * energy);
  RC_ASSERT(std::abs(last + total_lost(world) - energy) < 1e-3 * energy);
}

RC_GTEST_PROP(RandomOutlines, FallIntoAFirmHeap, ()) {
  Workbench bench;
  World world({.size = {2 * Workbench::kPitch, 3 * Workbench::kPitch},
               .gravity = {0, kEarth},
               .restitution = pick("restitution", 0, 2) / 4.0,
               .friction = pick("friction", 0, 2) / 2.0});
  bench.fill(world, 2, 3, 3);
  const double energy = total_energy(world);
  double last = energy;
  for (int step = 0; step < 120; ++step) {
    world.step();
    RC_ASSERT(total_energy(world) < last + 1e-3 * energy);
    last = total_energy(world);
  }
  RC_ASSERT(std::max(worst_depth(world), worst_escape(world)) < 0.01);
  RC_ASSERT(std::abs(last + total_lost(world) - energy) < 0.01 * energy);
  RC_ASSERT(world.warnings().empty());
}

RC_GTEST_PROP(RandomOutlines, ThatAreBornInsideEachOtherPartWithNoSpeed, ()) {
  Workbench bench;
  World world({.bounds = kOpen});
  for (int count = pick("bodies", 2, 4); count > 0; --count)
    world.add_body(bench.body({bench.draw(-0.5, 0.5), bench.draw(-0.5, 0.5)}, 0));
  const Vec2 center = center_of_mass(world);
  run(world, 4);
  RC_ASSERT(worst_depth(world) < 0.01);
  RC_ASSERT(kinetic_energy(world) == 0);
  RC_ASSERT(length(center_of_mass(world) - center) < 1e-9);
}

}  // namespace
}  // namespace carom::lab
