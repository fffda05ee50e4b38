// Bodies that are not discs, held at a point by a grab or a link.
#include <carom/scene.hpp>

#include <algorithm>
#include <cmath>

#include "expect.hpp"

namespace carom::lab {
namespace {

Vec2 place_on(const World& world, BodyId body, Vec2 at) {
  const double angle = world.angle(body);
  return world.position(body) + Vec2{at.x * std::cos(angle) - at.y * std::sin(angle),
                                     at.x * std::sin(angle) + at.y * std::cos(angle)};
}

TEST(HoldingShapes, BodyHangsFromThePointThatWasGrabbed) {
  for (const double unit : {1.0, 1e-6}) {
    World world({.bounds = kOpen, .gravity = kDown * unit});
    // Its centre of mass is at (30, 10).
    const BodyId wedge = world.add_polygon({.points = {{0, 0}, {90 * unit, 0}, {0, 30 * unit}}});
    const Vec2 held{80 * unit, 2 * unit};
    world.grab(wedge, held);
    const double start = total_energy(world);
    int turns = 0;
    while (world.time() < 10) {
      const double spin = world.spin(wedge);
      world.step();
      if (spin * world.spin(wedge) < 0 && std::abs(world.center(wedge).x - held.x) > unit) ++turns;
      ASSERT_TRUE(near(place_on(world, wedge, held), held, 0.01 * unit));
    }
    EXPECT_TRUE(turns >= 2 && turns <= 5) << turns;
    EXPECT_TRUE(near(world.center(wedge), held + Vec2{0, std::hypot(50, 8) * unit}, 1e-3 * unit));
    EXPECT_NEAR(world.energy().added / (total_energy(world) - start), 1, 1e-3);
  }
}

TEST(HoldingShapes, BodyIsThrownAsADiscIs) {
  World world({.bounds = kOpen});
  const BodyId plank = world.add_box({.size = Vec2{100, 10}});
  const BodyId disc = world.add_disc({.position = {10, 4}, .collides = false});
  for (const BodyId body : {plank, disc}) world.grab(body, {10, 4});
  while (world.time() < 4) {
    for (const BodyId body : {plank, disc}) world.set_pointer(body, Vec2{600, -300} * world.time());
    world.step();
  }
  for (const BodyId body : {plank, disc}) world.release(body);
  run(world, 1);
  EXPECT_GT(world.velocity(plank).x, 540);
  EXPECT_TRUE(near(world.velocity(plank), world.velocity(disc), 10));
}

TEST(HoldingShapes, GrabCalmsAFastSpin) {
  for (const double spin : {30.0, 3000.0}) {
    World world({.bounds = kOpen});
    const BodyId blade = world.add_box({.spin = spin, .size = Vec2{100, 2}});
    world.grab(blade, {50, 0});
    const double start = kinetic_energy(world);
    while (world.time() < 10) {
      world.step();
      ASSERT_LT(kinetic_energy(world), 2 * start) << spin;
    }
    EXPECT_NEAR(world.spin(blade), 0, 1e-3) << spin;
    EXPECT_TRUE(near(place_on(world, blade, {50, 0}), {50, 0}, 1e-3)) << spin;
  }
}

TEST(HoldingShapes, BoxThatIsDraggedIntoTheFloorLiesStill) {
  World world({.gravity = kDown, .restitution = 0.3, .friction = 0.5});
  const BodyId box = world.add_box({.position = {400, 300}, .size = Vec2{80, 40}});
  world.grab(box, {410, 310});
  world.set_pointer(box, {410, 900});
  run(world, 4);
  for (const Vec2 corner : world.corners(box)) EXPECT_LT(corner.y, 600.2);
  EXPECT_GT(world.center(box).y, 559);
  EXPECT_LT(speed(world, box), 0.1);
}

TEST(HoldingShapes, PlankOnARodSwingsAsADoublePendulum) {
  World world({.size = {0.1, 0.1}, .bounds = kOpen, .gravity = kDown});
  const BodyId plank = world.add_box({.position = {150, 0}, .size = Vec2{100, 4}, .mass = 1});
  world.add_rod({.from = Vec2{}, .to = {plank, {-50, 0}}});
  const double start = total_energy(world);
  while (world.time() < 20) {
    world.step();
    ASSERT_NEAR(length(place_on(world, plank, {-50, 0})), 100, 1e-6);
    ASSERT_NEAR((total_energy(world) - start) / (kG * 150), 0, 2e-3);
  }
}

TEST(HoldingShapes, SpringsAtItsEndsRockAPlank) {
  for (const double inertia : {900.0, 9.0}) {
    World world({.bounds = kOpen});
    const BodyId plank =
        world.add_box({.angle = 1e-4, .size = Vec2{100, 4}, .mass = 1, .inertia = inertia});
    for (const double x : {-50.0, 50.0}) {
      world.add_spring(
          {.from = Vec2{x, -100}, .to = {plank, {x, 0}}, .length = 100, .stiffness = 20});
    }
    const double omega = std::sqrt(2 * 20 * 50 * 50 / inertia);
    while (world.time() < 2) {
      world.step();
      ASSERT_NEAR(world.angle(plank), 1e-4 * std::cos(omega * world.time()), 1e-6) << inertia;
    }
  }
}

}  // namespace
}  // namespace carom::lab
