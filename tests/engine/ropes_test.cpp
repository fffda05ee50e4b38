// Ropes, against the textbook.
#include "hanging.hpp"

namespace carom::lab {
namespace {

TEST(Ropes, AreSlackUntilTautAndThenBounceByTheirRestitution) {
  for (const double restitution : {0.0, 0.5, 1.0}) {
    World world(kHanging);
    const BodyId bob = add_ball(world, {0, 10});
    world.add_rope({.from = Vec2{}, .to = bob, .length = 210, .restitution = restitution});
    run(world, 0.5);
    EXPECT_NEAR(world.position(bob).y, 135, 1e-9);
    run(world, 0.3);
    EXPECT_NEAR(total_energy(world) / kG - 390, 200 * restitution * restitution, 1e-3);
    EXPECT_NEAR(world.energy().lost.impacts / kG, 200 * (1 - restitution * restitution), 1e-3);
  }
}

TEST(Ropes, TautOneSwingsLikeARod) {
  World world(kHanging);
  const BodyId on_rope = world.add_disc({.position = {160, 120}, .collides = false});
  const BodyId on_rod = world.add_disc({.position = {160, 120}, .collides = false});
  world.add_rope({.from = Vec2{}, .to = on_rope});
  world.add_rod({.from = Vec2{}, .to = on_rod});
  run(world, 20);
  EXPECT_TRUE(near(world.position(on_rope), world.position(on_rod), 1e-3));
}

TEST(Ropes, JerkCountsTowardTheirStrength) {
  // Stopping a speed of 600 in a step takes a mean force of 36,000.
  for (const double strength : {35'000.0, 37'000.0}) {
    World world({.bounds = kOpen, .restitution = 0});
    const BodyId bob = add_ball(world, {5, 0}, {600, 0});
    const LinkId rope =
        world.add_rope({.from = Vec2{}, .to = bob, .length = 100, .strength = strength});
    run(world, 0.5);
    EXPECT_EQ(world.contains(rope), strength > 36'000);
  }
}

}  // namespace
}  // namespace carom::lab
