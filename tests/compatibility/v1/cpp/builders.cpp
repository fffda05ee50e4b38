// Many bodies and links at once.
#include "common.hpp"

#include <utility>

TEST(V1Builders, ScatterDrawsFromItsRanges) {
  World world;
  const std::vector<BodyId> grains = world.scatter(ScatterDef{.count = 10,
                                                              .radius = {2, 4},
                                                              .speed = 5,
                                                              .region = Box{0, 0, 100, 100},
                                                              .mass_per_radius = 3,
                                                              .colors = {},
                                                              .name = "grain",
                                                              .velocity = {100, 0},
                                                              .angle = {1, 2},
                                                              .spin = 7,
                                                              .mass = std::nullopt,
                                                              .density = std::nullopt,
                                                              FREE_DISC});
  EXPECT_EQ(world.find_body("grain9"), grains.at(9));
  for (const BodyId grain : grains) {
    expect_surface(world, grain);
    EXPECT_NEAR(world.radius(grain), 3, 1);
    EXPECT_NEAR(world.mass(grain), 3 * world.radius(grain), 1e-9);
    EXPECT_NEAR(world.angle(grain), 1.5, 0.5);
    EXPECT_TRUE(world.position(grain).x < 100 && world.spin(grain) == 7);
    EXPECT_TRUE(is_near(world.velocity(grain), {100, 0}, 5.001));
  }
}

TEST(V1Builders, ARowGoesByEvenSteps) {
  World world;
  const DiscDef first{.position = {100, 100},
                      .motion = {{.amplitude = {}, .omega = 1}},
                      .pulse = Pulse{.amplitude = 1, .omega = 1}};
  const RowStep step{.position = {50, 0},
                     .velocity = {0, 1},
                     .radius = 2,
                     .omega = 3,
                     .phase = 0.25,
                     .pulse_phase = 0.5};
  const BodyId last =
      world
          .add_row(
              RowDef{.first = first, .count = 3, .step = step, .ramp = {kPinnedRed, kPinnedBlue}})
          .at(2);
  EXPECT_TRUE(is_near(world.position(last), {200, 100}) && is_near(world.velocity(last), {0, 2}));
  EXPECT_TRUE(world.radius(last) == 14 && world.color(last) == kPinnedBlue);
  EXPECT_TRUE(world.motion(last).at(0).omega == 7 && world.motion(last).at(0).phase == 0.5);
  EXPECT_EQ(world.pulse(last)->phase, 1);
}

#define STRAND                                                                              \
  .solid = true, .self_collides = false, .pin_color = kPinnedBlue, .name = "part",          \
  .stiffness = 500, .damping = 1, .frequency = std::nullopt, .damping_ratio = std::nullopt, \
  .strength = 1e6, .thickness = 1, SURFACE

TEST(V1Builders, AClothIsAGridWithBraces) {
  World world;
  const Parts cloth = world.add_cloth(ClothDef{.position = {100, 100},
                                               .columns = 3,
                                               .rows = 2,
                                               .spacing = 30,
                                               .pinned = {Pin::Place::kTop},
                                               .radius = 2,
                                               .mass = 1,
                                               .density = std::nullopt,
                                               .velocity = {1, 0},
                                               .shear = true,
                                               .bend = true,
                                               .brace_stiffness = 50,
                                               STRAND});
  ASSERT_EQ(cloth.bodies.size(), 6U);
  EXPECT_EQ(cloth.links.size(), 7U + 4 + 2);
  EXPECT_TRUE(is_near(world.position(cloth.bodies[5]), {160, 130}));
  EXPECT_EQ(world.color(cloth.bodies[0]), kPinnedBlue);
  expect_surface(world, cloth.bodies[5]);
  EXPECT_EQ(world.stiffness(world.find_link("part0").value()), 500);
}

TEST(V1Builders, PinsFixTheNodesThatTheyName) {
  using enum Pin::Place;
  // Bit n is node n of a cloth of 3 × 3.
  const std::vector<std::pair<Pin, int>> cases{
      {kTop, 0007},         {kBottom, 0700},     {kLeft, 0111},     {kRight, 0444},
      {kEdges, 0757},       {kTopLeft, 0001},    {kTopRight, 0004}, {kBottomLeft, 0100},
      {kBottomRight, 0400}, {kTopCorners, 0005}, {kCorners, 0505},  {Pin(2, 1), 0040}};
  for (const auto& [pin, expected] : cases) {
    World world;
    world.add_cloth({.position = {100, 100}, .columns = 3, .rows = 3, .pinned = {pin}});
    int fixed = 0;
    for (const BodyId node : world.bodies())
      fixed |= (world.fixed(node) ? 1 : 0) << world.number(node);
    EXPECT_EQ(fixed, expected);
  }
  const Pin first;
  EXPECT_TRUE(first.place == kNode && first.column == 0 && first.row == 0);
}

TEST(V1Builders, AChainHangsFromItsPinnedEnds) {
  using enum PinnedEnds;
  for (const PinnedEnds pinned : {kBoth, kFrom, kTo, kNone}) {
    World world;
    const Parts chain = world.add_chain(ChainDef{.from = Vec2{100, 100},
                                                 .to = Vec2{200, 100},
                                                 .count = 4,
                                                 .length = 120,
                                                 .pinned = pinned,
                                                 .radius = 2,
                                                 .mass = 1,
                                                 .density = std::nullopt,
                                                 .velocity = {0, 1},
                                                 STRAND});
    ASSERT_EQ(chain.bodies.size(), 5U);
    EXPECT_EQ(world.fixed(chain.bodies.front()), pinned == kBoth || pinned == kFrom);
    EXPECT_EQ(world.fixed(chain.bodies.back()), pinned == kBoth || pinned == kTo);
    EXPECT_NEAR(world.rest_length(chain.links.at(3)), 30, 1e-6);
    expect_surface(world, chain.links.at(3));
  }
}

TEST(V1Builders, ABlobFliesAsAWhole) {
  World world;
  const Parts blob = world.add_blob(BlobDef{.position = {200, 200},
                                            .velocity = {10, 0},
                                            .radius = 40,
                                            .count = 12,
                                            .mass = 6,
                                            .density = std::nullopt,
                                            .firmness = 2,
                                            .damping_ratio = 0.2,
                                            .name = "blob",
                                            .strength = 1e9,
                                            .thickness = 1,
                                            SURFACE});
  step_for(world, 1);
  EXPECT_TRUE(is_near(world.momentum(), {60, 0}, 1e-3));
  ASSERT_EQ(blob.bodies.size(), 12U);
  for (const BodyId node : blob.bodies) {
    EXPECT_TRUE(is_near(world.position(node), {210, 200}, 41));
    expect_surface(world, node);
  }
}
