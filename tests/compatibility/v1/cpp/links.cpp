// Springs, rods and ropes.
#include "common.hpp"

TEST(V1Links, ASpringRingsAtItsFrequency) {
  World world;
  const BodyId bob = world.add_disc({.position = {210, 100}, .mass = 2});
  const LinkId spring = world.add_spring(SpringDef{.from = Vec2{100, 100},
                                                   .to = bob,
                                                   .length = 100,
                                                   .stiffness = std::nullopt,
                                                   .damping = std::nullopt,
                                                   .frequency = 1,
                                                   .damping_ratio = 0,
                                                   .name = "spring",
                                                   .strength = 1e6,
                                                   .solid = false,
                                                   .collides = true,
                                                   .thickness = 2,
                                                   SURFACE});
  expect_surface(world, spring);
  step_for(world, 0.5);
  EXPECT_NEAR(world.present_length(spring), 90, 0.01);
  EXPECT_TRUE(world.type(spring) == LinkType::kSpring && world.rest_length(spring) == 100);
  EXPECT_TRUE(world.find_link("spring") == spring && world.number(spring) == 0);

  world.set_frequency(spring, 1 / std::numbers::pi);
  world.set_damping_ratio(spring, 0.5);
  EXPECT_NEAR(world.stiffness(spring), 8, 1e-9);
  EXPECT_NEAR(world.damping(spring), 4, 1e-9);
  world.set_stiffness(spring, 32);
  world.set_damping(spring, 16);
  EXPECT_NEAR(world.frequency(spring), 2 / std::numbers::pi, 1e-9);
  EXPECT_NEAR(world.damping_ratio(spring), 1, 1e-9);
}

TEST(V1Links, ARodCarriesAWeightUntilItBreaks) {
  World world({.gravity = {0, 10}});
  const BodyId bob = world.add_disc({.position = {100, 200}, .mass = 2});
  const LinkId rod = world.add_rod(RodDef{.from = Vec2{100, 95},
                                          .to = {bob, {0, -5}},
                                          .length = 100,
                                          .name = "rod",
                                          .strength = 30,
                                          .solid = false,
                                          .collides = false,
                                          .thickness = 2,
                                          SURFACE});
  expect_surface(world, rod);
  step_for(world, 0.5);
  EXPECT_NEAR(world.tension(rod), 20, 0.01);
  EXPECT_TRUE(world.type(rod) == LinkType::kRod && world.strength(rod) == 30);

  world.set_strength(rod, 10);
  world.step();
  ASSERT_EQ(world.breaks().size(), 1U);
  const Break& snap = world.breaks()[0];
  EXPECT_TRUE(snap.link == rod && !world.contains(rod) && snap.time == world.time());
  EXPECT_TRUE(snap.from == LinkEnd(Vec2{100, 95}) && snap.to.body == bob && snap.to.at.y == -5);
  EXPECT_TRUE(is_near(snap.point, {100, 145}, 0.1));
  EXPECT_NEAR(snap.tension, 20, 0.01);
  EXPECT_FALSE(LinkEnd().body);
}

TEST(V1Links, ARopeOnlyLimitsItsLength) {
  World world({.gravity = {0, 100}});
  const BodyId bob = world.add_disc({.position = {100, 150}, .mass = 2});
  const LinkId rope = world.add_rope(RopeDef{.from = Vec2{100, 100},
                                             .to = bob,
                                             .length = 100,
                                             .name = "rope",
                                             .strength = std::nullopt,
                                             .solid = false,
                                             .collides = true,
                                             .thickness = 2,
                                             SURFACE});
  expect_surface(world, rope);
  step_for(world, 0.5);
  EXPECT_NEAR(world.present_length(rope), 62.5, 0.01);
  step_for(world, 4);
  EXPECT_NEAR(world.present_length(rope), 100, 0.1);

  std::vector<Segment> segments(world.link_count());
  world.read_link_segments(segments);
  EXPECT_TRUE(is_near(segments[0].to, world.segment(rope).to));
  world.read_link_segments(segments, 0.5);
  EXPECT_TRUE(is_near(segments[0].from, {100, 100}));
  std::vector<LinkType> types(1);
  world.read_link_types(types);
  EXPECT_EQ(types[0], LinkType::kRope);
  std::vector<double> numbers(1);
  world.read_link_tensions(numbers);
  EXPECT_NEAR(numbers[0], 200, 1);
  world.read_link_rest_lengths(numbers);
  EXPECT_EQ(numbers[0], 100);
  world.read_link_thicknesses(numbers);
  EXPECT_EQ(numbers[0], 2);
  std::vector<std::optional<Color>> colors(1);
  world.read_link_colors(colors);
  EXPECT_EQ(colors[0], kPinnedRed);
}

TEST(V1Links, ReadBackAsSet) {
  World world;
  const BodyId first = world.add_disc({.position = {100, 100}});
  const BodyId second = world.add_disc({.position = {200, 100}});
  const LinkId link = world.add_rod({.from = first, .to = Vec2{100, 200}});
  EXPECT_TRUE(!world.solid(link) && !world.collides(link) && !world.strength(link));
  world.set_name(link, "link");
  world.set_ends(link, first, second);
  world.set_rest_length(link, 80);
  world.set_solid(link, true);
  world.set_collides(link, true);
  world.set_thickness(link, 3);
  world.set_restitution(link, 0.5);
  world.set_friction(link, 0.25);
  world.set_color(link, kPinnedRed);
  world.set_group(link, 1);
  world.set_ignores(link, {2});
  expect_surface(world, link);
  EXPECT_TRUE(world.name(link) == "link" && world.thickness(link) == 3);
  EXPECT_TRUE(world.solid(link) && world.collides(link));
  const LinkEnds ends = world.ends(link);
  EXPECT_TRUE(ends.from.body == first && ends.to.body == second);
  step_for(world, 2);
  EXPECT_NEAR(world.present_length(link), 80, 0.1);

  EXPECT_EQ(world.links(second), world.links());
  world.remove(link);
  EXPECT_TRUE(world.links().empty());
}
