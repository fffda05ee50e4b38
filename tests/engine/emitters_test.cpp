// Births and deaths of emitted discs.
#include <cmath>
#include <set>

#include "expect.hpp"

namespace carom::lab {
namespace {

TEST(Emitters, JetIsEvenlySpacedAtAnyRate) {
  for (const double rate : {7.5, 100.0, 1000.0}) {
    World world({.bounds = kOpen, .gravity = kDown});
    world.add_emitter({.rate = rate, .speed = 300, .spread = 0, .collides = false});
    run(world, 1.05);
    const std::vector<Vec2> places = positions(world);
    EXPECT_NEAR(static_cast<double>(places.size()), rate * world.time(), 1);
    for (std::size_t index = 0; index < places.size(); ++index) {
      const double age = world.time() - static_cast<double>(index) / rate;
      ASSERT_TRUE(near(places[index], {300 * age, kG * age * age / 2}, 1e-6)) << index;
    }
  }
}

TEST(Emitters, HeadingsFillTheFanAndStopAtTheCount) {
  World world({.bounds = kOpen});
  const EmitterId fan = world.add_emitter(
      {.rate = 6000, .speed = 1, .direction = 2, .spread = 0.5, .count = 250, .collides = false});
  run(world, 0.2);
  EXPECT_EQ(world.emitted(fan), 250U);
  std::set<double> angles;
  for (const Vec2 velocity : velocities(world)) angles.insert(std::atan2(velocity.y, velocity.x));
  EXPECT_NEAR(*angles.begin(), 1.76, 0.01);
  EXPECT_NEAR(*angles.rbegin(), 2.24, 0.01);
}

TEST(Emitters, NoDiscIsBornBeyondAWall) {
  World world({.bounds = kOpen});
  world.add_wall({.center = Vec2{}, .radius = 20});
  world.add_wall({.points = {{3, -30}, {3, 30}}});
  world.add_emitter({.rate = 600, .lifetime = 0.1, .radius = 1, .speed = 5000, .collides = false});
  for (int step = 0; step < 20; ++step) {
    world.step();
    for (const Vec2 at : positions(world)) ASSERT_TRUE(length(at) < 19.001 && at.x < 2.001) << at;
  }
}

TEST(Emitters, BirthsAndDeathsAreBookedAndReportedBodiesStillExist) {
  World world({.gravity = kDown});
  world.add_emitter({.position = {400, 600},
                     .rate = 300,
                     .lifetime = Range{0.2, 0.6},
                     .radius = 2,
                     .speed = 200,
                     .collides = false});
  for (int step = 0; step < 120; ++step) {
    world.step();
    for (const Impact& hit : world.impacts()) ASSERT_TRUE(world.contains(hit.a.body));
  }
  EXPECT_GT(world.impact_count(), 0U);
  EXPECT_NEAR(static_cast<double>(world.body_count()), 120, 15);
  EXPECT_NEAR(world.energy().error, 0, 1e-6 * world.energy().added);
}

TEST(Emitters, DiscsRampAndFadeOverTheirLives) {
  World world({.bounds = kOpen});
  const BodyId gone = add_ball(world, {500, 0});
  add_ball(world, {600, 0});
  const EmitterId source = world.add_emitter(
      {.rate = 2, .lifetime = 2, .fade = 1, .ramp = {{0, 0, 0}, {200, 100, 0}}, .collides = false});
  run(world, 1.5);
  world.remove(source);
  world.remove(gone);
  world.remove(world.bodies()[2]);
  const std::vector<Color> palette{{1, 1, 1}, {2, 2, 2}};
  std::vector<Color> colors(world.body_count());
  world.read_drawn_colors(colors, palette);
  EXPECT_TRUE(colors == (std::vector<Color>{{2, 2, 2}, {150, 75, 0, 128}, {50, 25, 0}}));
}

}  // namespace
}  // namespace carom::lab
