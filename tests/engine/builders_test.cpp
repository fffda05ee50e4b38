// What the builders of cloths, chains and blobs make.
#include "expect.hpp"

namespace carom::lab {
namespace {

TEST(Builders, ClothHasTheLinksAndPinsAskedFor) {
  World world;
  const Parts cloth = world.add_cloth({.columns = 4,
                                       .rows = 3,
                                       .pinned = {Pin::Place::kTopCorners, {1, 2}},
                                       .shear = true,
                                       .bend = true});
  std::vector<std::size_t> pins;
  for (const BodyId node : cloth.bodies) {
    if (world.fixed(node)) pins.push_back(static_cast<std::size_t>(world.number(node)));
  }
  EXPECT_EQ(pins, (std::vector<std::size_t>{0, 3, 9}));
  ASSERT_EQ(cloth.links.size(), 17U + 12 + 10);
  for (const LinkId link : cloth.links) {
    const bool is_main = world.number(link) < 17;
    EXPECT_EQ(world.type(link), is_main ? LinkType::kRod : LinkType::kSpring);
    EXPECT_EQ(world.solid(link), is_main);
    EXPECT_NEAR(world.present_length(link), world.rest_length(link), 1e-12);
  }
}

TEST(Builders, ClothPassesThroughItselfUnlessAskedNotTo) {
  for (const bool self_collides : {false, true}) {
    World world({.bounds = kOpen});
    const Parts cloth =
        world.add_cloth({.columns = 3, .rows = 1, .self_collides = self_collides, .stiffness = 0});
    world.set_group(cloth.bodies[0], 1);  // Neither of these may change the answer.
    world.set_ignores(cloth.bodies[0], {5});
    world.remove(cloth.bodies[1]);
    world.set_velocity(cloth.bodies[0], {100, 0});
    run(world, 1);
    EXPECT_EQ(world.impact_count(), self_collides ? 1U : 0U);
  }
}

TEST(Builders, SoftBracesDoNotBridgeATear) {
  World world({.bounds = kOpen, .gravity = kDown});
  const Parts cloth = world.add_cloth({.columns = 2,
                                       .rows = 2,
                                       .pinned = {Pin::Place::kTop},
                                       .mass = 1,
                                       .shear = true,
                                       .brace_stiffness = 30,
                                       .strength = 1e6});
  world.remove(cloth.links[1]);
  world.remove(cloth.links[3]);
  run(world, 1);
  EXPECT_EQ(world.link_count(), 2U);
}

TEST(Builders, SlackChainStartsWithEveryLinkAtItsLength) {
  for (const Vec2 to : {Vec2{300, 40}, Vec2{-100, 0}, Vec2{0, 399}, Vec2{}}) {
    World world({.bounds = kOpen});
    const Parts chain =
        world.add_chain({.to = to, .count = 8, .length = 400, .pinned = PinnedEnds::kFrom});
    for (const LinkId link : chain.links) EXPECT_NEAR(world.present_length(link), 50, 1e-9) << to;
    EXPECT_GT(world.position(chain.bodies[4]).y, 0);
    EXPECT_TRUE(world.fixed(chain.bodies.front()) && !world.fixed(chain.bodies.back()));
  }
}

TEST(Builders, ChainHangsQuietlyOnABodyWiderThanItsLinks) {
  World world({.gravity = kDown});
  const BodyId bob = world.add_disc({.position = {400, 300}, .radius = 35, .mass = 20});
  const Parts chain = world.add_chain({.from = Vec2{400, 100}, .to = bob, .count = 20, .mass = 1});
  EXPECT_EQ(chain.bodies.size(), 20U);
  run(world, 0.5);
  EXPECT_TRUE(near(world.position(bob), {400, 300}, 0.1));
  EXPECT_EQ(world.impact_count(), 0U);
}

TEST(Builders, BlobStartsInBalanceAndCollapsesWhenCut) {
  World world;
  const Parts blob = world.add_blob({.position = {400, 300}, .count = 7});
  run(world, 0.5);
  EXPECT_LT(rms_speed(world), 1e-6);
  world.remove(blob.links[0]);
  run(world, 0.1);
  EXPECT_GT(rms_speed(world), 1);
}

TEST(Builders, ScatterKeepsOutOfBlobsAndCloths) {
  World world;
  world.add_blob({.position = {200, 300}, .radius = 150});
  world.add_cloth({.position = {450, 150}, .columns = 4, .rows = 4, .spacing = 100});
  for (const BodyId disc : world.scatter({.count = 300, .radius = 3})) {
    const Vec2 at = world.position(disc);
    EXPECT_GT(length(at - Vec2{200, 300}), 150);
    EXPECT_FALSE(at.x > 447 && at.x < 753 && at.y > 147 && at.y < 453) << at;
  }
}

}  // namespace
}  // namespace carom::lab
