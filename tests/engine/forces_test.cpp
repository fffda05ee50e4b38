// Gravity, drag and the user's pushes, and the ledger that accounts for them.
#include <cmath>
#include <functional>

#include "expect.hpp"

namespace carom::lab {
namespace {

TEST(Gravity, FreeFallIsAParabolaAtAnyRate) {
  for (const double rate : {0.5, 60.0, 1000.0}) {
    World world({.bounds = kOpen, .gravity = {-20, 300}, .rate = rate});
    const BodyId ball = add_ball(world, {0, 0}, {70, -100});
    run(world, 2);
    EXPECT_TRUE(near(world.position(ball), {100, 400}, 1e-9));
    EXPECT_TRUE(near(world.velocity(ball), {30, 500}, 1e-9));
  }
}

TEST(Drag, ConstantPartStopsADiscAndNeverReversesIt) {
  World world({.bounds = kOpen});
  world.add_drag({.constant = 35});
  const BodyId ball = add_ball(world, {0, 0}, {-84, 112}, 5);
  run(world, 7);
  EXPECT_TRUE(near(world.position(ball), {-168, 224}, 0.05));
  EXPECT_LT(speed(world, ball), 1e-9);
}

TEST(Drag, FollowsItsClosedFormAtAnyRate) {
  for (const auto& [drag, distance] :
       {std::pair{DragDef{.linear = 1.5}, 500 / 1.5 * (1 - std::exp(-3))},
        std::pair{DragDef{.quadratic = 0.003}, std::log(4) / 0.003}}) {
    for (const double rate : {30.0, 60.0, 144.0}) {
      World world({.bounds = kOpen, .rate = rate});
      world.add_drag(drag);
      const BodyId ball = add_ball(world, {0, 0}, {0, 500});
      run(world, 2);
      EXPECT_NEAR(world.position(ball).y / distance, 1, 1e-3) << rate;
    }
  }
}

TEST(Drag, SeveralAddUpToATerminalSpeed) {
  // At 200, gravity's 1000 is met by 200 + 2 × 200 + 0.01 × 200².
  World world({.bounds = kOpen, .gravity = kDown});
  world.add_drag({.constant = 200, .linear = 2});
  const ForceId air = world.add_drag({.quadratic = 0.01});
  const BodyId ball = add_ball(world, {0, 0});
  run(world, 5);
  EXPECT_NEAR(speed(world, ball), 200, 1);
  world.remove(air);
  run(world, 5);
  EXPECT_NEAR(speed(world, ball), 400, 2);
}

TEST(Drag, OfAnyStrengthOnlySlows) {
  World world({.bounds = kOpen});
  world.add_drag({.linear = 1e9, .quadratic = 1e9});
  const BodyId ball = add_ball(world, {0, 0}, {1000, 0});
  world.step();
  EXPECT_GE(world.velocity(ball).x, 0);
  EXPECT_LT(world.velocity(ball).x, 1e-3);
}

TEST(Pushes, ForcesAndTorquesAddUpAndLastOneStep) {
  World world({.bounds = kOpen, .rate = 10});
  const BodyId ball = add_ball(world, {0, 0}, {}, 2);
  world.apply_force(ball, {400, 0});
  world.apply_force(ball, {0, 200}, {10, 0});
  world.apply_torque(ball, 1000);
  world.step();
  EXPECT_TRUE(near(world.position(ball), {1, 0.5}, 1e-12));
  EXPECT_NEAR(world.angle(ball), 0.15, 1e-12);
  world.step();
  EXPECT_TRUE(near(world.velocity(ball), {20, 10}, 1e-12));
  EXPECT_NEAR(world.spin(ball), 3, 1e-12);
  EXPECT_NEAR(world.energy().added, kinetic_energy(world), 1e-9);
}

TEST(Pushes, ImpulsesActAtOnce) {
  World world({.bounds = kWrap});
  const BodyId ball = add_ball(world, {5, 100}, {}, 2);
  world.apply_impulse(ball, {6, 0});
  world.apply_impulse(ball, {0, 40}, {795, 100});  // Its left rim, across the edge.
  EXPECT_EQ(world.velocity(ball), (Vec2{3, 20}));
  EXPECT_EQ(world.spin(ball), -4);
  world.apply_angular_impulse(ball, 500);
  EXPECT_EQ(world.spin(ball), 1);
  EXPECT_EQ(world.momentum(), (Vec2{6, 40}));
}

TEST(Pushes, MoveNothingFixedAndTurnNothingThatDoesNotRotate) {
  World world;
  const BodyId peg = world.add_disc({.position = {100, 100}, .fixed = true});
  const BodyId puck = world.add_disc({.position = {300, 100}, .spin = 3, .mass = 1});
  world.set_rotates(puck, false);
  for (const BodyId body : {peg, puck}) {
    world.apply_force(body, {60, 0}, {0, 0});
    world.apply_impulse(body, {1, 0}, {0, 0});
  }
  world.step();
  EXPECT_EQ(world.position(peg), (Vec2{100, 100}));
  EXPECT_TRUE(near(world.velocity(puck), {2, 0}, 1e-12));
  EXPECT_TRUE(world.spin(peg) == 0 && world.spin(puck) == 0);
}

TEST(Pushes, SteadyForceShovesARowAlong) {
  World world({.bounds = kOpen, .restitution = 0});
  const std::vector<BodyId> row = add_row(world, 4, {0, 0}, {20, 0});
  while (world.time() < 1) {
    world.apply_force(row.front(), {400, 0});
    world.step();
  }
  for (const BodyId ball : row) EXPECT_NEAR(world.velocity(ball).x, 100, 0.1);
}

TEST(Ledger, StartFollowsTheSceneUntilTheFirstStep) {
  World world({.gravity = {-2, 10}});
  world.add_disc({.position = {100, 500}, .velocity = {3, 4}, .spin = 1, .mass = 2});
  world.add_disc({.position = {400, 100}, .fixed = true});
  const Energy energy = world.energy();
  EXPECT_EQ(energy.kinetic, 25 + 50);
  EXPECT_EQ(energy.potential, 2 * (2 * 100 + 10 * 100));
  EXPECT_EQ(energy.start, 2475);
  EXPECT_TRUE(energy.added == 0 && energy.error == 0 && world.pressure() == 0);
  run(world, 1);
  EXPECT_EQ(world.energy().start, 2475);
}

TEST(Ledger, BooksEveryChangeByTheUser) {
  World world({.gravity = {0, 10}});
  const BodyId ball = world.add_disc({.position = {400, 300}, .velocity = {5, 0}, .mass = 2});
  world.step();
  const std::vector<std::function<void()>> changes{
      [&] { world.set_velocity(ball, {30, 0}); },
      [&] { world.set_spin(ball, 4); },
      [&] { world.set_position(ball, {100, 100}); },
      [&] { world.set_radius(ball, 20); },
      [&] { world.set_mass(ball, 7); },
      [&] { world.apply_impulse(ball, {0, 50}, {110, 100}); },
      [&] { world.set_gravity({3, 20}); },
      [&] { world.set_rotates(ball, false); },
      [&] { world.set_fixed(ball, true); },
      [&] { world.set_fixed(ball, false); },
      [&] { world.scatter({.count = 3, .speed = 10, .mass = 1}); },
      [&] { world.remove(ball); }};
  for (const auto& change : changes) {
    const double held = total_energy(world);
    const double added = world.energy().added;
    change();
    EXPECT_NE(total_energy(world), held);
    EXPECT_NEAR(world.energy().added - added, total_energy(world) - held, 1e-9);
    EXPECT_NEAR(world.energy().error, 0, 1e-9);
  }
}

TEST(Ledger, SmallTermsSurviveBesideLargeOnes) {
  World world({.bounds = kOpen});
  add_ball(world, {0, 0}, {1, 0}, 1e20);
  add_ball(world, {0, 50}, {1, 0}, 3);
  add_ball(world, {0, 100}, {-1, 0}, 1e20);
  EXPECT_EQ(world.momentum().x, 3);
}

/// Linear drag takes the same speed for each unit travelled, so the ball meets the wall at 400.
void expect_each_loss_named(double drag) {
  World world({.bounds = kOpen, .restitution = 0.6});
  world.add_drag({.linear = drag});
  world.add_wall({.points = {{-50, 10 + 300 / drag}, {50, 10 + 300 / drag}}});
  add_ball(world, {0, 0}, {0, 700}, 2);
  run(world, 2 / drag);
  const Energy energy = world.energy();
  const double impact = 400 * 400 - 240 * 240;
  EXPECT_NEAR(energy.kinetic, kinetic_energy(world), 1e-9);
  EXPECT_NEAR(energy.lost.impacts, impact, 0.01 * impact);
  EXPECT_NEAR(energy.lost.drag, 700 * 700 - impact - energy.kinetic, 0.01 * impact);
  EXPECT_EQ(energy.lost.friction, 0);
  EXPECT_NEAR(energy.error, 0, 1e-3 * energy.start);
}

TEST(Ledger, NamesEachLoss) { expect_each_loss_named(0.5); }
TEST(Ledger, NamesEachLossUnderStrongDrag) { expect_each_loss_named(2); }

TEST(Ledger, BalancesWhileAHeapForms) {
  const Energy energy = make_heap(300, 0.5, 0.3).energy();
  EXPECT_GT(energy.lost.impacts, 0.2 * energy.start);
  EXPECT_GT(energy.lost.friction, 0.05 * energy.start);
  EXPECT_EQ(energy.lost.drag, 0);
  EXPECT_NEAR(energy.error, 0, 0.01 * energy.start);
}

TEST(Pressure, IsTheMeanForceOnEachLengthOfTheBounds) {
  // Ten impacts of 2 × 3 × 100 in ten seconds, on a perimeter of 400.
  World world({.size = {120, 80}});
  add_ball(world, {60, 40}, {100, 0}, 3);
  run(world, 10);
  EXPECT_NEAR(world.pressure(), 600.0 / 400, 1e-12);

  World open = make_gas({.count = 20}, {.bounds = kOpen});
  run(open, 1);
  EXPECT_EQ(open.pressure(), 0);
}

}  // namespace
}  // namespace carom::lab
