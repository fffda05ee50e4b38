// Solid links against rings, faces, bounds and bodies that are not discs.
#include <algorithm>
#include <cmath>
#include <vector>

#include "expect.hpp"

namespace carom::lab {
namespace {

constexpr WorldDef kDull{.bounds = kOpen, .gravity = kDown, .restitution = 0, .friction = 0.6};

/// A solid rod between two discs of radius 2.
struct Dumbbell {
  BodyId left;
  BodyId right;

  Dumbbell(World& world, Vec2 from, Vec2 to, double thickness = 0, DiscDef node = {}) {
    node.radius = 2;
    node.mass = 1;
    node.position = from;
    left = world.add_disc(node);
    node.position = to;
    right = world.add_disc(node);
    world.add_rod({.from = left, .to = right, .solid = true, .thickness = thickness});
  }

  [[nodiscard]] Vec2 middle(const World& world) const {
    return (world.position(left) + world.position(right)) / 2;
  }
};

double lowest_corner(const World& world, BodyId body) {
  return std::ranges::max(world.corners(body), {}, &Vec2::y).y;
}

TEST(LinksAndWalls, RodLiesOnARing) {
  World world(kDull);
  world.add_wall({.center = Vec2{0, 50}, .radius = 50, .thickness = 2});
  const Dumbbell rod(world, {-100, -30}, {100, -30});
  run(world, 3);
  EXPECT_TRUE(near(rod.middle(world), {0, -1}, 0.01));
  EXPECT_LT(rms_speed(world), 1e-3);
}

TEST(LinksAndWalls, RodBouncesOffARingAtAnySpeed) {
  for (const double speed : {100.0, 1e5}) {
    World world({.bounds = kOpen});
    world.add_wall({.center = Vec2{50, 80}, .radius = 30});
    const Dumbbell rod(world, {-100, 0}, {100, 0}, 4, {.velocity = {0, speed}});
    const std::vector<Impact> impacts = record(world, speed < 1e3 ? 0.5 : 1.0 / 60);
    ASSERT_FALSE(impacts.empty());
    EXPECT_NEAR(impacts[0].time * speed, 48, 1e-6);
    // The ends take a quarter and three quarters of it.
    EXPECT_NEAR(impacts[0].impulse / speed, 2 / (0.25 * 0.25 + 0.75 * 0.75), 1e-6);
    EXPECT_NEAR(kinetic_energy(world) / (speed * speed), 1, 1e-3);
  }
}

TEST(LinksAndWalls, ChainDrapesOverARing) {
  World world(kDull);
  world.add_wall({.center = Vec2{0, 20}, .radius = 15});
  const Parts chain = world.add_chain(
      {.from = Vec2{-140, 0}, .to = Vec2{140, 0}, .count = 7, .pinned = PinnedEnds::kNone});
  world.add_drag({.linear = 4});
  run(world, 4);
  const auto [from, to] = world.segment(chain.links[3]);
  EXPECT_NEAR(distance_to_segment({0, 20}, from, to), 15, 0.15);
  EXPECT_GT(world.position(chain.bodies[0]).y, 110);
}

TEST(LinksAndWalls, ThickRodLiesInsideARing) {
  World world(kDull);
  world.add_wall({.center = Vec2{}, .radius = 60});
  const Dumbbell rod(world, {-30, 0}, {30, 0}, 20);
  run(world, 3);
  EXPECT_TRUE(near(rod.middle(world), {0, 40}, 0.01));  // Its ends are 50 from the centre.
  EXPECT_LT(rms_speed(world), 1e-3);
}

TEST(LinksAndWalls, ChainLiesInsideARing) {
  for (const double thickness : {0.0, 10.0}) {
    World world(kDull);
    world.add_wall({.center = Vec2{}, .radius = 100});
    const Parts chain = world.add_chain({.from = Vec2{-60, 40},
                                         .to = Vec2{60, 40},
                                         .pinned = PinnedEnds::kNone,
                                         .radius = 1,
                                         .thickness = thickness});
    run(world, 4);
    const double room = 100 - std::max(thickness / 2, 1.0);
    for (const BodyId node : chain.bodies) EXPECT_LT(length(world.position(node)), room + 0.01);
    EXPECT_NEAR(length(world.position(chain.bodies.front())), room, 0.01);
    EXPECT_LT(rms_speed(world), 0.1);
  }
}

TEST(LinksAndWalls, ThickRodLiesOnEveryKindOfFloor) {
  for (const int floor : {0, 1, 2}) {
    for (const double speed : {0.0, 1e5}) {
      WorldDef settings = kDull;
      if (floor == 0) settings.bounds = {};
      World world(settings);
      if (floor == 1) world.add_wall({.points = {{-1e4, 600}, {1e4, 600}}});
      if (floor == 2) world.add_box({.position = {0, 650}, .size = Vec2{2e4, 100}, .fixed = true});
      const Dumbbell rod(world, {300, 500}, {400, 500}, 20, {.velocity = {0, speed}});
      run(world, 2);
      EXPECT_TRUE(near(rod.middle(world), {350, 590}, 0.02)) << floor << ' ' << speed;
      EXPECT_LT(rms_speed(world), 1e-3) << floor << ' ' << speed;
    }
  }
}

TEST(LinksAndWalls, RodMeetsWhatItsNodesPassThrough) {
  for (const bool is_wall : {true, false}) {
    World world(kDull);
    if (is_wall) {
      world.add_wall({.points = {{-500, 0}, {500, 0}}, .group = 1});
    } else {
      world.add_box({.position = {0, 10}, .size = Vec2{1000, 20}, .fixed = true});
    }
    const Dumbbell rod(world, {-50, -80}, {50, -40}, 0, {.collides = false, .ignores = {1}});
    run(world, 3);
    EXPECT_NEAR(rod.middle(world).y, 0, 0.05) << is_wall;
    EXPECT_LT(rms_speed(world), 1e-3) << is_wall;
  }
}

TEST(LinksAndWalls, ThickRodBouncesAboutInBoundsAndRings) {
  for (const bool in_ring : {false, true}) {
    World world({.size = {200, 200}});
    if (in_ring) world.add_wall({.center = Vec2{100, 100}, .radius = 90});
    const Dumbbell rod(world, {70, 90}, {120, 110}, 20, {.velocity = {700, 300}});
    const double energy = kinetic_energy(world);
    while (world.time() < 5) {
      world.step();
      for (const BodyId node : {rod.left, rod.right}) {
        const Vec2 at = world.position(node) - Vec2{100, 100};
        ASSERT_LT(in_ring ? length(at) + 10 : std::max(std::abs(at.x), std::abs(at.y)), 90.01);
      }
    }
    EXPECT_NEAR(kinetic_energy(world) / energy, 1, 1e-3);
  }
}

TEST(LinksAndShapes, BoxRestsOnARod) {
  for (const double thickness : {0.0, 6.0}) {
    // Dropped, born touching, and born overlapping.
    for (const double height : {60.0, 20.0, 17.0}) {
      World world(kDull);
      world.add_rod(
          {.from = Vec2{-100, 0}, .to = Vec2{100, 0}, .solid = true, .thickness = thickness});
      const BodyId box =
          world.add_box({.position = {10, -height - thickness / 2}, .size = Vec2{40, 40}});
      run(world, 2);
      EXPECT_TRUE(near(world.position(box), {10, -20 - thickness / 2}, 0.05)) << height;
      EXPECT_LT(speed(world, box), 1e-3) << height;
    }
  }
}

TEST(LinksAndShapes, WideBoxRestsOnTheEndsOfAShortRod) {
  World world(kDull);
  world.add_rod({.from = Vec2{-20, 0}, .to = Vec2{20, 0}, .solid = true});
  const BodyId box = world.add_box({.position = {5, -50}, .size = Vec2{200, 20}});
  run(world, 2);
  EXPECT_TRUE(near(world.position(box), {5, -10}, 0.01));
  EXPECT_NEAR(world.angle(box), 0, 1e-4);
}

TEST(LinksAndShapes, ConcaveBodyStandsOnARod) {
  World world(kDull);
  world.add_rod({.from = Vec2{-100, 0}, .to = Vec2{100, 0}, .solid = true});
  const BodyId arch =
      world.add_polygon({.position = {0, -70}, .path = "M0 0H60V40H45V15H15V40H0Z"});
  run(world, 2);
  EXPECT_TRUE(near(world.position(arch), {0, -40}, 0.03));
  EXPECT_NEAR(world.angle(arch), 0, 1e-4);
}

TEST(LinksAndShapes, BridgeCarriesABox) {
  World world(kDull);
  const Parts bridge = world.add_chain(
      {.from = Vec2{}, .to = Vec2{400, 0}, .count = 5, .length = 440, .radius = 2, .mass = 1});
  const BodyId box = world.add_box({.position = {200, 0}, .size = Vec2{40, 20}, .mass = 10});
  world.add_drag({.linear = 2});
  run(world, 12);
  double carried = 0;
  for (const LinkId rod : {bridge.links.front(), bridge.links.back()}) {
    const auto [from, to] = world.segment(rod);
    carried += world.tension(rod) * std::abs(to.y - from.y) / length(to - from);
  }
  EXPECT_NEAR(carried / (kG * 14), 1, 0.01);
  EXPECT_NEAR(lowest_corner(world, box), world.position(bridge.bodies[2]).y, 0.1);
  EXPECT_LT(rms_speed(world), 0.1);
}

TEST(LinksAndShapes, BoxRestsOnTheEdgeOfACloth) {
  World world(kDull);
  const Parts cloth = world.add_cloth({.columns = 11,
                                       .rows = 8,
                                       .spacing = 30,
                                       .pinned = {Pin::Place::kLeft, Pin::Place::kRight},
                                       .mass = 1});
  const BodyId box = world.add_box({.position = {135, -30}, .size = Vec2{20, 10}, .mass = 2});
  world.add_drag({.linear = 2});
  run(world, 5);
  const Vec2 from = world.position(cloth.bodies[4]);
  const Vec2 to = world.position(cloth.bodies[5]);
  EXPECT_NEAR(distance_to_segment(world.position(box), from, to), 5, 0.1);
  EXPECT_LT(world.position(box).y, to.y);
  EXPECT_LT(speed(world, box), 0.5);
}

TEST(LinksAndShapes, BoxThatLandsFlatOnARodStaysFlat) {
  for (const double speed : {200.0, 1e6}) {
    World world({.bounds = kOpen});
    world.add_rod({.from = Vec2{-100, 0}, .to = Vec2{100, 0}, .solid = true});
    const BodyId box =
        world.add_box({.position = {30, -50}, .velocity = {0, speed}, .size = Vec2{40, 20}});
    run(world, 0.5);
    EXPECT_TRUE(near(world.velocity(box) / speed, {0, -1}, 1e-9));
    EXPECT_NEAR(world.spin(box) / speed, 0, 1e-9);
  }
}

TEST(LinksAndShapes, CornerStrikesAFreeRod) {
  World world({.bounds = kOpen});
  const Dumbbell rod(world, {-100, 0}, {100, 0}, 2);
  const double angle = 0.5;
  const Vec2 arm{20 * std::cos(angle) - 10 * std::sin(angle),
                 20 * std::sin(angle) + 10 * std::cos(angle)};
  // It turns to that angle just as its corner gets to the rod, at 0.01 s.
  const BodyId box = world.add_box({.position = Vec2{50, -1 - 9} - arm,
                                    .velocity = {0, 900},
                                    .angle = angle - 0.2,
                                    .spin = 20,
                                    .size = Vec2{40, 20},
                                    .mass = 3});
  world.step();
  ASSERT_FALSE(world.impacts().empty());
  const Impact impact = world.impacts()[0];
  const double inverse_mass = 0.25 * 0.25 + 0.75 * 0.75 + 1.0 / 3 + arm.x * arm.x / 500;
  EXPECT_EQ(impact.a.body, box);
  EXPECT_NEAR(impact.time, 0.01, 1e-10);
  EXPECT_TRUE(near(impact.point, {50, -1}, 1e-7));
  EXPECT_NEAR(impact.impulse, 2 * (900 + 20 * arm.x) / inverse_mass, 1e-5);
}

TEST(LinksAndShapes, HeavyRoughBoxOnAnElasticChainMakesNoEnergy) {
  for (const double angle : {0.3, 0.9, 1.4}) {
    World world({.size = {1, 1}, .bounds = kOpen, .gravity = kDown, .friction = 0.5});
    world.add_chain(
        {.from = Vec2{}, .to = Vec2{400, 0}, .count = 8, .length = 700, .radius = 2, .mass = 1});
    world.add_box({.position = {170, 0}, .angle = angle, .size = Vec2{24, 24}, .mass = 200});
    const double start = total_energy(world);
    while (world.time() < 1.5) {
      world.step();
      ASSERT_NEAR((total_energy(world) + total_lost(world) - start) / (200 * kG * 250), 0, 5e-3);
    }
  }
}

TEST(LinksAndShapes, BoxOnARoughRodSlidesToAStop) {
  World world(kDull);
  world.add_rod({.from = Vec2{-100, 0}, .to = Vec2{300, 0}, .solid = true});
  const BodyId box =
      world.add_box({.position = {0, -5}, .velocity = {300, 0}, .size = Vec2{40, 10}});
  run(world, 1);
  EXPECT_TRUE(near(world.position(box), {300 * 300 / (2 * 0.6 * kG), -5}, 0.1));
}

TEST(LinksAndShapes, BoxMeetsARodAcrossAWrappedEdge) {
  World world({.size = {400, 400}, .bounds = kWrap});
  world.add_rod({.from = Vec2{5, 100}, .to = Vec2{5, 300}, .solid = true});
  const BodyId box =
      world.add_box({.position = {350, 200}, .velocity = {100, 0}, .size = Vec2{40, 20}});
  run(world, 1);
  EXPECT_TRUE(near(world.position(box), {320, 200}, 1e-6));
}

TEST(LinksAndShapes, FastSpinHitsTheRodThatItSweeps) {
  World world({.bounds = kOpen});
  world.add_rod({.from = Vec2{-100, 40}, .to = Vec2{100, 40}, .solid = true, .thickness = 0.2});
  world.add_box({.spin = 3000, .size = Vec2{100, 0.2}});
  world.step();
  ASSERT_FALSE(world.impacts().empty());
  EXPECT_NEAR(world.impacts()[0].time * 3000,
              std::asin(39.9 / std::hypot(50, 0.1)) - std::atan(0.1 / 50), 1e-7);
}

TEST(LinksAndShapes, CageOfRodsKeepsTumblingShapesIn) {
  for (const BodyDef& shape :
       {BodyDef{.size = Vec2{40, 20}}, BodyDef{.size = Vec2{60, 1}},
        BodyDef{.sides = 3, .radius = 20}, BodyDef{.length = 40, .radius = 3},
        BodyDef{.path = "M0 0h30v10H10V30H0z"}}) {
    for (const double speed : {300.0, 3e4}) {
      World world({.bounds = kOpen});
      const std::vector<Vec2> cage{{-70, -70}, {70, -70}, {70, 70}, {-70, 70}, {-70, -70}};
      for (std::size_t side = 0; side < 4; ++side)
        world.add_rod({.from = cage[side], .to = cage[side + 1], .solid = true});
      BodyDef def = shape;
      def.velocity = Vec2{0.8, 0.6} * speed;
      def.spin = speed / 50;
      const BodyId body = world.add_body(def);
      const double energy = kinetic_energy(world);
      while (world.time() < 6000 / speed) {
        world.step();
        for (const Vec2 corner : world.corners(body))
          ASSERT_LT(std::max(std::abs(corner.x), std::abs(corner.y)), 70.2) << speed;
      }
      EXPECT_NEAR(kinetic_energy(world) / energy, 1, 1e-9) << speed;
    }
  }
}

TEST(LinksAndShapes, RodLiesOnTheCornersOfFixedBoxes) {
  World world(kDull);
  for (const double x : {-50.0, 50.0})
    world.add_polygon(
        {.position = {x, 20}, .angle = kPi / 4, .sides = 4, .radius = 20, .fixed = true});
  const Dumbbell rod(world, {-100, -30}, {110, -20}, 2);
  run(world, 3);
  EXPECT_NEAR(rod.middle(world).y, -1, 0.03);
  EXPECT_LT(rms_speed(world), 1e-3);
}

TEST(LinksAndShapes, ChainHangsOverAFixedBox) {
  World world(kDull);
  const BodyId box = world.add_box({.position = {0, 30}, .size = Vec2{70, 40}, .fixed = true});
  const Parts chain = world.add_chain(
      {.from = Vec2{-140, 0}, .to = Vec2{140, 0}, .count = 7, .pinned = PinnedEnds::kNone});
  world.add_drag({.linear = 4});
  run(world, 5);
  for (const Vec2 corner : world.corners(box)) {
    if (corner.y > 30) continue;
    const auto [from, to] = world.segment(chain.links[corner.x < 0 ? 2 : 4]);
    EXPECT_LT(distance_to_segment(corner, from, to), 0.3);
  }
  EXPECT_GT(world.position(chain.bodies[0]).y, 80);
  EXPECT_LT(rms_speed(world), 0.1);
}

TEST(LinksAndShapes, DrivenPaddleBatsARod) {
  World world({.bounds = kOpen});
  world.add_polygon({.position = {0, 60},
                     .velocity = {0, -500},
                     .angle = kPi / 4,
                     .sides = 4,
                     .radius = 20,
                     .driven = true});
  const Dumbbell rod(world, {-100, 0}, {100, 0});
  run(world, 0.5);
  EXPECT_TRUE(near(world.velocity(rod.left), {0, -1000}, 1e-6));
  EXPECT_NEAR(world.energy().added, 1e6, 1e-3);
}

TEST(LinksAndShapes, ClothLetsThroughOnlyWhatWasBornInIt) {
  for (const double x : {-10.0, 100.0}) {
    World world({.bounds = kOpen, .restitution = 0});
    world.add_cloth({.columns = 11, .rows = 11, .pinned = {Pin::Place::kCorners}, .mass = 1});
    // From outside, its circle reaches well into the cloth.
    const BodyId plank =
        world.add_box({.position = {x, 100}, .velocity = {50, 0}, .size = Vec2{10, 90}, .mass = 1});
    run(world, 1);
    if (x < 0) {
      EXPECT_LT(world.position(plank).x, 10);
    } else {
      EXPECT_NEAR(world.position(plank).x, 150, 1);
    }
  }
}

TEST(LinksAndShapes, BoxThatIsBornAcrossARodFallsOff) {
  World world(kDull);
  world.add_rod({.from = Vec2{-100, 0}, .to = Vec2{100, 0}, .solid = true});
  const BodyId box = world.add_box({.size = Vec2{40, 40}});
  run(world, 1);
  EXPECT_GT(world.position(box).y, 300);
}

}  // namespace
}  // namespace carom::lab
