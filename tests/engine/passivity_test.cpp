// Links and contacts give no more than they were given, and keep only what their material takes.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "expect.hpp"
#include "trial.hpp"

namespace carom::lab {
namespace {

/// Follows the energy of the bodies from its present value on.
class Audit {
 public:
  explicit Audit(World& world) : world_(&world), start_(total_energy(world)) {}

  /// Runs, and returns the most that it ever rose beyond what was put in, or fell beyond what the
  /// ledger calls lost.
  double worst_imbalance(int steps) {
    double worst = 0;
    for (int step = 0; step < steps; ++step) {
      world_->step();
      const double surplus = total_energy(*world_) - start_ - world_->energy().added;
      worst = std::max({worst, surplus, -surplus - total_lost(*world_)});
    }
    return worst;
  }

 private:
  World* world_;
  double start_;
};

TEST(Passivity, ATautChainGivesBackTheBlowByItsRestitution) {
  for (const auto& [count, speed, restitution] :
       {std::tuple{12U, 300.0, 1.0}, {12U, 2000.0, 1.0}, {12U, 300.0, 0.5}, {30U, 300.0, 1.0}}) {
    World world({.size = {800, 600}, .restitution = restitution});
    world.add_chain({.from = Vec2{100, 300}, .to = Vec2{700, 300}, .count = count});
    world.add_disc({.position = {390, 270}, .velocity = {0, speed}, .radius = 15});
    const double start = kinetic_energy(world);
    EXPECT_LE(Audit(world).worst_imbalance(30), 1e-3 * start) << count << " nodes at " << speed;
    EXPECT_EQ(total_lost(world) == 0, restitution == 1);
    EXPECT_GT(world.impact_count(), 0U);
    EXPECT_EQ(world.energy().added, 0);
  }
}

TEST(Passivity, ATautChainSagsWithoutBeingFlung) {
  for (const double restitution : {0, 1}) {
    World world({.gravity = kDown, .restitution = restitution});
    const Parts chain = world.add_chain({.from = Vec2{100, 300}, .to = Vec2{700, 300}, .mass = 1});
    const double fall_of_a_pixel = 9 * kG;
    EXPECT_LE(Audit(world).worst_imbalance(60), 0.01 * fall_of_a_pixel) << restitution;
    EXPECT_NEAR(world.position(chain.bodies[5]).y, 300, 6);
    EXPECT_EQ(total_lost(world) == 0, restitution == 1);
    EXPECT_TRUE(world.warnings().empty());
  }
}

TEST(Passivity, AClothGetsTheWorkOfMovingItsNode) {
  for (const double distance : {0.2, 3.0, 40.0}) {
    World world({.size = {800, 600}});
    const Parts cloth = world.add_cloth({.position = {300, 100}, .columns = 8, .rows = 7});
    world.step();
    Audit audit(world);
    const BodyId node = cloth.bodies.back();
    world.set_position(node, world.position(node) + Vec2{distance, distance});
    const double imbalance = audit.worst_imbalance(20);
    EXPECT_GT(world.energy().added, 0) << distance;
    EXPECT_LE(imbalance, 0.01 * world.energy().added) << distance;
  }
}

TEST(Passivity, AClothThatFallsOnAFloorIsGivenNothingAndKeepsAllIfItIsElastic) {
  for (const double restitution : {0, 1}) {
    World world({.size = {400, 200}, .gravity = kDown});
    world.add_cloth({.position = {100, 50}, .columns = 8, .rows = 7, .restitution = restitution});
    const double start = total_energy(world);
    EXPECT_LE(Audit(world).worst_imbalance(40), 1e-3 * start) << restitution;
    EXPECT_EQ(total_lost(world) == 0, restitution == 1);
    EXPECT_EQ(world.energy().added, 0);
  }
}

TEST(Tangles, ADiscPlacedOnAClothFallsFreelyOutOfIt) {
  for (const double radius : {7, 9, 15, 30}) {
    World world({.size = {800, 600}, .gravity = kDown});
    world.add_cloth({.position = {300, 100},
                     .columns = 8,
                     .rows = 7,
                     .spacing = 13,
                     .pinned = {Pin::Place::kTop},
                     .radius = 2.5});
    const BodyId disc = world.add_disc({.position = {345.3, 145}, .radius = radius});
    run(world, 0.1);
    EXPECT_TRUE(near(world.velocity(disc), kDown * 0.1, 1e-9)) << radius;
    run(world, 0.5);
    EXPECT_NEAR(world.velocity(disc).y, 0.6 * kG, 0.03 * 0.6 * kG) << radius;
    EXPECT_TRUE(world.warnings().empty()) << radius;
  }
}

TEST(Tangles, ADiscThatHasLeftAClothMeetsItAgain) {
  World world({.size = {800, 600}});
  world.add_cloth({.position = {300, 100},
                   .columns = 8,
                   .rows = 7,
                   .spacing = 13,
                   .pinned = {Pin::Place::kTop}});
  const BodyId disc = world.add_disc({.position = {345, 145}, .velocity = {0, 300}, .radius = 15});
  run(world, 0.5);
  world.set_velocity(disc, {0, -300});
  run(world, 1);
  EXPECT_GT(world.position(disc).y, 100);
}

TEST(Tangles, AClothPlacedOverAPegFallsOffIt) {
  World world({.size = {800, 600}, .gravity = kDown});
  world.add_cloth({.position = {300, 100}, .columns = 8, .rows = 7, .spacing = 13});
  world.add_disc({.position = {345, 125}, .radius = 15, .fixed = true});
  run(world, 0.5);
  EXPECT_NEAR(rms_speed(world), 0.5 * kG, 0.03 * 0.5 * kG);
}

TEST(Passivity, SpringsThatPartFromADiscPlacedOnThemGetTheirEnergyAsAdded) {
  World world({.size = {800, 600}, .restitution = 0.5});
  world.add_cloth(
      {.position = {300, 100}, .columns = 8, .rows = 7, .spacing = 13, .frequency = 10});
  world.add_disc({.position = {345, 130}, .radius = 12});
  const double imbalance = Audit(world).worst_imbalance(45);
  EXPECT_GT(world.energy().potential, 0);
  EXPECT_LE(imbalance, 0.02 * world.energy().added);
}

TEST(Passivity, AReelThatShovesARowGivesItItsWork) {
  World world({.size = {800, 200}, .restitution = 0.5});
  const std::vector<BodyId> row = add_row(world, 4, {300, 100}, {20, 0});
  const LinkId rod = world.add_rod({.from = row[0], .to = row[1]});
  run(world, 0.1);
  world.set_rest_length(rod, 40);
  const double imbalance = Audit(world).worst_imbalance(20);
  EXPECT_LE(imbalance, 0.01 * world.energy().added);
  EXPECT_NEAR(total_momentum(world).x, 0, 1e-9 * rms_speed(world));
}

TEST(Passivity, ARopeThatWasReeledInDoesNotPush) {
  World world({.bounds = kOpen});
  const BodyId ball = add_ball(world, {100, 0});
  world.add_rope({.from = Vec2{}, .to = ball, .length = 95});
  world.step();
  world.set_position(ball, {50, 0});
  run(world, 0.2);
  EXPECT_LT(speed(world, ball), 1e-9);
}

TEST(Ledger, BooksThePartingOfDiscsThatAttractEachOther) {
  World world({.bounds = kOpen, .restitution = 0});
  world.add_gravitation({.constant = 1});
  const BodyId one = world.add_disc({.position = {0, 0}, .radius = 10, .mass = 100});
  const BodyId other = world.add_disc({.position = {2, 0}, .radius = 10, .mass = 100});
  run(world, 0.5);
  const double distance = world.position(other).x - world.position(one).x;
  EXPECT_GT(distance, 19);
  const double work = 100 * 100 * (1 / 2.0 - 1 / distance);
  EXPECT_NEAR(world.energy().added, work, 1e-3 * work);
  EXPECT_LT(std::abs(world.energy().error), 1e-3 * work);
}

TEST(Ledger, BooksThePartingOfDiscsThatDragHoldsUp) {
  World world({.gravity = kDown});
  world.add_drag({.constant = 2 * kG});
  world.add_disc({.position = {100, 100}, .radius = 10, .fixed = true});
  const BodyId ball = world.add_disc({.position = {100, 95}, .radius = 10, .mass = 3});
  run(world, 0.5);
  EXPECT_NEAR(world.position(ball).y, 80, 1e-6);
  EXPECT_NEAR(world.energy().added, 3 * kG * 15, 1e-2);
}

TEST(Ledger, BooksAGrabThatSlamsADiscIntoAWall) {
  World world({.size = {400, 400}});
  const BodyId ball = add_ball(world, {300, 200});
  world.grab(ball, {300, 200});
  world.set_pointer(ball, {600, 200});
  double most = 0;
  for (int step = 0; step < 10; ++step) {
    world.step();
    most = std::max(most, world.energy().kinetic);
  }
  EXPECT_GT(world.impact_count(), 0U);
  EXPECT_LT(std::abs(world.energy().error), 1e-9 * most);
}

TEST(Ledger, BooksAGrabThatPullsAgainstARod) {
  World world({.bounds = kOpen});
  const BodyId ball = add_ball(world, {100, 0}, {300, 0});
  world.add_rod({.from = Vec2{}, .to = ball});
  world.grab(ball, {100, 0});
  world.set_pointer(ball, {200, 0});
  run(world, 0.1);
  EXPECT_LT(std::abs(world.energy().error), 1e-9 * world.energy().start);
}

}  // namespace
}  // namespace carom::lab
