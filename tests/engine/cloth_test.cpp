// Meshes of rods.
#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "hanging.hpp"

namespace carom::lab {
namespace {

TEST(Cloth, HangsTautAndCarriesItsWeight) {
  World world(kHanging);
  const Parts cloth = world.add_cloth(
      {.columns = 12, .rows = 8, .spacing = 50, .pinned = {Pin::Place::kTop}, .mass = 1});
  run(world, 2);
  EXPECT_LT(worst_stretch(world), 3e-4);
  EXPECT_LT(rms_speed(world), 1e-3);
  double most = 0;
  for (const LinkId rod : cloth.links) most = std::max(most, world.tension(rod));
  EXPECT_NEAR(most, 7 * kG, 1);
}

TEST(Cloth, NeverGainsEnergyAndBooksWhatItLosesHoweverItIsHungOrFolded) {
  for (const Pin::Place place :
       {Pin::Place::kTopCorners, Pin::Place::kTopLeft, Pin::Place::kBottomRight}) {
    World world({.gravity = kDown});
    world.add_cloth({.position = {300, 250}, .pinned = {place}, .mass = 1, .velocity = {100, 0}});
    const double fall = 100 * kG * 200;
    const double start = total_energy(world);
    for (double least = start; world.time() < 3; least = std::min(least, total_energy(world))) {
      world.step();
      ASSERT_LT(total_energy(world), least + 0.02 * fall);
      ASSERT_LT(worst_stretch(world), 0.02);
    }
    EXPECT_NEAR(total_energy(world) + total_lost(world), start, 1e-3 * fall);
  }
}

TEST(Cloth, KeepsItsEnergyHoweverItIsHungIfItIsElastic) {
  for (const Pin::Place place :
       {Pin::Place::kTopCorners, Pin::Place::kTopLeft, Pin::Place::kBottomRight}) {
    World world({.gravity = kDown});
    world.add_cloth({.position = {300, 250},
                     .pinned = {place},
                     .mass = 1,
                     .velocity = {100, 0},
                     .restitution = 1});
    const double fall = 100 * kG * 200;
    const double start = total_energy(world);
    while (world.time() < 2) {
      world.step();
      ASSERT_NEAR(total_energy(world), start, 0.02 * fall);
    }
    EXPECT_EQ(total_lost(world), 0);
  }
}

TEST(Cloth, CarriesItsWeightHoweverItsPartsAreNumbered) {
  // With four rows, each is one of the solver's strips. A shuffle leaves no pattern at all, and the
  // bystanders leave wide gaps.
  for (const auto& [stride, bystanders] : {std::pair{1U, 0}, {37U, 0}, {1U, 4}}) {
    constexpr std::size_t kColumns = 15;
    constexpr std::size_t kNodes = 4 * kColumns;
    World world(kHanging);
    std::vector<BodyId> nodes(kNodes);
    for (std::size_t made = 0; made < kNodes; ++made) {
      const std::size_t node = made * stride % kNodes;
      const std::size_t row = node / kColumns;
      const Vec2 cell{static_cast<double>(node % kColumns), static_cast<double>(row)};
      nodes[node] = world.add_disc({.position = cell * 50, .mass = 1, .fixed = row == 0});
      for (int more = 0; more < bystanders; ++more)
        world.add_disc({.position = {-99, 0}, .collides = false});
    }
    for (std::size_t node = kColumns; node < kNodes; ++node) {
      world.add_rod({.from = nodes[node], .to = nodes[node - kColumns]});
      if (node % kColumns > 0) world.add_rod({.from = nodes[node - 1], .to = nodes[node]});
    }
    const LinkId twin = world.add_rod({.from = nodes[0], .to = nodes[kColumns]});
    run(world, 0.5);
    EXPECT_LT(worst_stretch(world), 3e-4) << stride;
    EXPECT_NEAR(world.tension(world.links()[0]) + world.tension(twin), 3 * kG, 1) << stride;
    EXPECT_NEAR(world.tension(world.links()[1]), 3 * kG, 1) << stride;
  }
}

TEST(Cloth, CarriesMassesThatChangeAsItHangs) {
  // It is large enough to be swept in two bands.
  constexpr std::size_t kColumns = 150;
  World world(kHanging);
  const Parts cloth = world.add_cloth(
      {.columns = kColumns, .rows = 6, .spacing = 50, .pinned = {Pin::Place::kTop}, .mass = 1});
  world.add_drag({.linear = 20});
  run(world, 0.1);
  for (std::size_t node = 3 * kColumns; node < 4 * kColumns; ++node) {
    world.set_mass(cloth.bodies[node], 3);
  }
  run(world, 0.4);
  for (const std::size_t pin : {0U, 70U, 149U}) {
    EXPECT_NEAR(world.tension(world.links(cloth.bodies[pin]).back()), 7 * kG, 0.01 * kG) << pin;
  }
}

TEST(Cloth, IsNotSwungThroughAWallByASuddenPull) {
  World world({.bounds = kOpen});
  const Parts cloth = world.add_cloth({.spacing = 10, .mass = 1});
  world.add_wall({.points = {{105, -500}, {105, 500}}});
  world.step();
  // Only this node expects to go anywhere. It slides the others into the wall.
  world.set_mass(cloth.bodies[40], 100);
  world.set_velocity(cloth.bodies[40], {6000, 0});
  for (int step = 0; step < 3; ++step) {
    world.step();
    for (const BodyId node : cloth.bodies) ASSERT_LT(world.position(node).x, 105);
  }
}

TEST(Cloth, LetsTheFewDiscsAroundItMeetItAndEachOther) {
  World world({.bounds = kOpen});
  const Parts cloth = world.add_cloth({.columns = 12, .rows = 12, .spacing = 10, .mass = 1});
  const BodyId cue = world.add_disc({.position = {-62, 50}, .velocity = {300, 0}, .radius = 10});
  world.add_disc({.position = {-40, 50}, .radius = 10});
  world.step();
  EXPECT_EQ(world.impacts().size(), 1);
  EXPECT_NEAR(world.velocity(cue).x, 0, 1e-9);
  run(world, 0.2);
  EXPECT_GT(world.position(cloth.bodies[60]).x, 1);
}

TEST(Cloth, KeepsItsMomentumAndItsLedgerWhenStruck) {
  for (const Bounds& bounds : {kOpen, kWrap}) {
    World world({.size = {400, 400}, .bounds = bounds});
    world.add_cloth({.position = {200, 100}, .spacing = 10, .mass = 1, .velocity = {200, 0}});
    world.add_disc({.position = {-150, 143}, .velocity = {1200, 0}, .radius = 4, .mass = 5});
    const Vec2 momentum = total_momentum(world);
    const double energy = kinetic_energy(world);
    run(world, 1);
    EXPECT_GT(world.impact_count(), 0);
    EXPECT_TRUE(near(total_momentum(world), momentum, 1e-9 * length(momentum)));
    EXPECT_NEAR(world.energy().error / energy, 0, 1e-4);
  }
}

TEST(Cloth, IsReeledToNewLengths) {
  World world(kHanging);
  const Parts cloth = world.add_cloth({.pinned = {Pin::Place::kTop}, .mass = 1});
  world.add_drag({.linear = 5});
  run(world, 0.2);
  for (const LinkId rod : cloth.links) {
    const auto [from, to] = world.segment(rod);
    if (to.y > from.y + 10) world.set_rest_length(rod, 21);
  }
  run(world, 1);
  EXPECT_NEAR(world.position(cloth.bodies.back()).y, 9 * 21, 0.05);
}

// A copy works out afresh what the original has kept from earlier steps.
TEST(Cloth, CopyRunsOnIdenticallyAfterEveryChange) {
  for (const Bounds& bounds : {Bounds{}, kWrap}) {
    World world({.bounds = bounds, .gravity = kDown, .restitution = 0.3});
    const BodyId elder = world.add_disc({.position = {30, 30}});
    const Parts cloth =
        world.add_cloth({.position = {300, 100}, .pinned = {Pin::Place::kTop}, .mass = 1});
    const BodyId ball =
        world.add_disc({.position = {390, 190}, .velocity = {300, 0}, .radius = 6, .mass = 3});
    const BodyId bead = world.add_disc({.position = {360, 284}, .radius = 4, .mass = 1});
    const LinkId string = world.add_rod({.from = cloth.bodies[93], .to = bead});
    const std::vector<BodyId>& nodes = cloth.bodies;
    const std::vector<LinkId>& rods = cloth.links;
    const std::vector<std::function<void()>> changes{
        [] {},
        [&] { world.remove(elder); },
        [&] { world.remove(rods[50]); },
        [&] { world.remove(nodes[55]); },
        [&] { world.set_fixed(nodes[99], true); },
        [&] { world.set_fixed(nodes[0], false); },
        [&] { world.set_driven(nodes[90], true); },
        [&] { world.set_mass(nodes[70], 4); },
        [&] { world.set_position(nodes[9], {482, 98}); },
        [&] { world.set_rest_length(rods[120], 19); },
        [&] { world.set_ends(rods[60], nodes[31], nodes[42]); },
        [&] { world.add_rope({.from = nodes[80], .to = Vec2{200, 200}}); },
        [&] { world.set_collides(bead, false); },
        [&] { world.set_collides(bead, true); },
        [&] { world.set_collides(string, true); },
        [&] { world.set_position(ball, {240, 170}); },
        [&] { world.set_thickness(world.links(nodes[40]).front(), 120); },
        [&] {
          for (const LinkId rod : world.links()) world.set_solid(rod, false);
        },
        [&] { world.set_strength(world.links(nodes[5]).back(), 1e-3); },
        [&] {
          for (const LinkId rod : world.links()) world.remove(rod);
        }};
    int index = 0;
    for (const std::function<void()>& change : changes) {
      change();
      World copy = world;
      copy.step();
      world.step();
      ASSERT_EQ(copy.hash(), world.hash()) << index++;
    }
  }
}

TEST(Cloth, FollowsPinsThatAreMovedInEveryStep) {
  World world(kHanging);
  const Parts cloth = world.add_cloth({.pinned = {Pin::Place::kTop}, .mass = 1});
  world.add_drag({.linear = 5});
  world.step();
  for (int step = 0; step < 20; ++step) {
    for (const BodyId pin : std::span(cloth.bodies).first(10)) {
      world.set_position(pin, world.position(pin) - Vec2{0, 3});
    }
    world.step();
    ASSERT_LT(worst_stretch(world), 0.02) << step;
  }
  run(world, 1);
  EXPECT_NEAR(world.position(cloth.bodies.back()).y, 9 * 20 - 60, 0.1);
}

TEST(Cloth, TearsOnceARodIsGivenAStrength) {
  World world(kHanging);
  const Parts cloth = world.add_cloth({.pinned = {Pin::Place::kTop}, .mass = 1});
  run(world, 0.2);
  for (const LinkId rod : cloth.links) world.set_strength(rod, 8.5 * kG);
  world.step();
  EXPECT_EQ(world.breaks().size(), 10);  // Those under the pins, which carry nine nodes each.
  World copy = world;
  run(copy, 0.3);
  run(world, 0.3);
  EXPECT_EQ(copy.hash(), world.hash());
  EXPECT_NEAR(center_of_mass(world).x, 90, 1e-6);
  // In their last step they bore 8.5 of the weight of each nine nodes, and at most a substep more.
  EXPECT_NEAR(total_momentum(world).y / 90, (0.3 + 0.5 / 9 / 60) * kG, 0.2);
}

}  // namespace
}  // namespace carom::lab
