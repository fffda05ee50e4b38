// Touches and releases come once for each pair, in time order with impacts and breaks.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numbers>
#include <vector>

#include "event_log.hpp"
#include "rigid.hpp"

namespace carom::lab {
namespace {

constexpr EventType kTouch = EventType::kTouch;
constexpr EventType kRelease = EventType::kRelease;

World make_dull_room() { return World({.gravity = kDown, .restitution = 0.2, .friction = 0.5}); }

TEST(Events, BallBouncesAndThenTouchesOnce) {
  World world = make_floor(0.5, 0);
  const BodyId ball = world.add_disc({.position = {0, -2.1}, .radius = 0.1, .mass = 2});
  EventLog log(world);
  log.run(5);
  const double first = std::sqrt(4 / kEarth);
  expect_times({log.all().begin(), log.all().begin() + 3}, {first, 2 * first, 2.5 * first}, 1e-9);
  EXPECT_NEAR(log.all()[0].impulse, 1.5 * 2 * kEarth * first, 1e-8);
  EXPECT_EQ(log.count(EventType::kImpact), world.impact_count());
  EXPECT_EQ(log.count(kRelease), 0U);
  // The endless series of bounces would end then.
  expect_times(log.of(kTouch), {3 * first}, 3 / 60.0);
  const WorldEvent touch = log.all().back();
  EXPECT_EQ(touch.type, kTouch);
  EXPECT_EQ(touch.a.body, ball);
  EXPECT_EQ(touch.b.wall, world.walls()[0]);
  EXPECT_TRUE(near(touch.normal, {0, -1}, 1e-12));
  EXPECT_TRUE(near(touch.point, {}, 1e-3));
}

TEST(Events, DeadLandingTouchesAtItsTrueTime) {
  for (const bool is_box : {false, true}) {
    World world = make_floor(0, 0.5);
    is_box ? add_block(world, {0, -2.5}) : world.add_disc({.position = {0, -2.5}, .radius = 0.5});
    EventLog log(world);
    expect_times(log.run(2).of(kTouch), {std::sqrt(4 / kEarth)}, 1e-8);
    EXPECT_EQ(log.count(kRelease), 0U);
  }
}

TEST(Events, ElasticGasHasImpactsAlone) {
  for (const Bounds& bounds : {Bounds{}, kWrap}) {
    World world = make_gas({.count = 300}, {.bounds = bounds});
    EventLog log(world);
    EXPECT_GT(log.run(1).all().size(), 1000U);
    EXPECT_EQ(log.all().size(), world.impact_count());
  }
}

TEST(Events, BallLeavesATableOnce) {
  World world({.bounds = kOpen, .gravity = {0, kEarth}, .restitution = 0});
  world.add_disc({.position = {0, -0.1}, .velocity = {4, 0}, .radius = 0.1});
  world.add_box({.position = {0, 0.5}, .size = Vec2{2.2, 1}, .fixed = true});
  EventLog log(world);
  ASSERT_EQ(log.run(1).types(), (std::vector{kTouch, kRelease}));
  expect_times(log.all(), {0, 1.1 / 4}, 1.01 / 60);
}

TEST(Events, JumpReleasesAndLandingTouches) {
  World world = make_floor(0, 0.5);
  const BodyId hero = add_block(world, {0, -0.5});
  EventLog log(world);
  log.run(1).forget();
  world.set_velocity(hero, {0, -5});
  log.step();
  EXPECT_TRUE(world.contacts(hero).empty());
  log.run(2);
  expect_times(log.of(kRelease), {1}, 1.01 / 60);
  expect_times(log.of(kTouch), {1 + 10 / kEarth}, 1e-6);
}

TEST(Events, BodyThatSlidesIntoAWallAndStopsDeadTouchesIt) {
  for (const bool is_box : {false, true}) {
    World world({.gravity = kDown, .restitution = 0, .friction = 0.5});
    BodyDef def{.position = {19, 590}, .velocity = {-100, 0}, .rotates = false};
    if (is_box) def.size = Vec2{20, 20};
    const BodyId hero = world.add_body(def);
    EventLog log(world);
    const std::vector<WorldEvent> impacts = log.run(2).of(EventType::kImpact);
    EXPECT_NEAR(impacts.at(0).time, (100 - std::sqrt(1000.0)) / 500, 1e-9);
    expect_times(log.of(kTouch), {1 / 60.0, impacts.back().time}, 0);
    EXPECT_EQ(world.contacts(hero).size(), 2U);
  }
}

TEST(Events, SeamsOfAWallOrOfAnOutlineEndNoContact) {
  for (const bool is_box : {false, true}) {
    World world({.bounds = kOpen, .gravity = {0, kEarth}, .restitution = 0});
    WallDef floor;
    for (int post = -2; post < 30; ++post) floor.points.push_back({0.7 * post, 0});
    world.add_wall(floor);
    BodyDef def{.position = {0, -0.5}, .velocity = {3, 0}};
    if (!is_box) def.radius = 0.5;
    if (is_box)
      def.points = {{-1, -0.5}, {1, -0.5}, {1, 0.5}, {0.5, 0.5}, {0, 0}, {-0.5, 0.5}, {-1, 0.5}};
    world.add_body(def);
    EventLog log(world);
    EXPECT_EQ(log.run(5).count(kTouch), 1U);
    EXPECT_EQ(log.count(kRelease), 0U);
  }
}

TEST(Events, OneWayPlatformIsSilentUntilItIsLandedOn) {
  for (const bool is_box : {false, true}) {
    // The first jump ends just inside the platform, and the second clears it.
    for (const double height : {90.05, 150.0}) {
      World world({.bounds = kOpen, .gravity = kDown, .restitution = 0});
      world.add_wall({.points = {{-100, -100}, {100, -100}}, .one_way = Vec2{0, -1}});
      BodyDef def{.velocity = {0, -std::sqrt(2 * kG * height)}};
      if (is_box) def.size = Vec2{20, 20};
      world.add_body(def);
      const double landing = std::sqrt(2 * height / kG) + std::sqrt(2 * 40 / kG);
      expect_times(EventLog(world).run(2).all(), std::vector(height > 110 ? 2U : 0U, landing),
                   1e-9);
    }
  }
}

TEST(Events, BeltCarriesABallThatResistsRollingInOneContact) {
  World world({.bounds = kOpen,
               .gravity = kDown,
               .restitution = 0,
               .friction = 0.5,
               .rolling_resistance = 0.05});
  world.add_wall({.points = {{-100, 0}, {1000, 0}}, .surface_speed = 100});
  const BodyId ball = add_ball(world, {0, -10}, {}, 2);
  EXPECT_EQ(EventLog(world).run(3).types(), std::vector{kTouch});
  EXPECT_NEAR(world.contacts(ball).at(0).force, 2 * kG, 1e-3);
}

TEST(Events, BallThatRunsRoundInARingTouchesItOnce) {
  World world({.bounds = kOpen, .gravity = kDown, .restitution = 0});
  world.add_wall({.center = Vec2{}, .radius = 110});
  add_ball(world, {0, 100}, {900, 0});
  EventLog log(world);
  EXPECT_EQ(log.run(3).count(kTouch), 1U);
  EXPECT_EQ(log.count(kRelease), 0U);
}

TEST(Events, PyramidTouchesOnceAndSleepsInSilence) {
  World world = make_dull_room();
  for (int row = 0; row < 6; ++row) {
    for (int place = 0; place < 6 - row; ++place)
      add_block(world, {100.0 + 20 * row + 40 * place, 580.0 - 40 * row}, {36, 40});
  }
  EventLog log(world);
  log.step();
  EXPECT_EQ(log.count(kTouch), 6U + 2 * 15);
  log.forget();
  log.run(20);
  EXPECT_EQ(log.count(kTouch) + log.count(kRelease), 0U);
  EXPECT_EQ(kinetic_energy(world), 0);

  // Nor does waking tell of anything.
  world.apply_force(world.bodies().back(), {0, 1});
  log.run(1);
  EXPECT_EQ(log.count(kTouch) + log.count(kRelease), 0U);
}

TEST(Events, SettledPileIsSilentAwakeOrAsleep) {
  for (const bool sleep : {false, true}) {
    World world = make_gas({.count = 400},
                           {.gravity = kDown, .sleep = sleep, .restitution = 0.2, .friction = 0.5});
    EventLog log(world);
    log.run(10);
    // A loose disc may creep on for longer, and the pile only sleeps once that has stopped.
    while (sleep && rms_speed(world) > 0 && world.time() < 60) log.run(1);
    log.forget();
    EXPECT_GT(log.count_touching(), 600U);
    log.run(3);
    EXPECT_LE(log.count(kTouch) + log.count(kRelease), sleep ? 0U : 2U);

    std::size_t ends = 0;
    for (const BodyId body : world.bodies()) {
      for (const BodyContact& contact : world.contacts(body)) {
        EXPECT_TRUE(log.are_touching({.body = body}, contact.other));
        ends += contact.other.body ? 1U : 2U;
      }
    }
    EXPECT_EQ(ends, 2 * log.count_touching());
  }
}

TEST(Events, BodiesThatAreBornTouchingOrGrowIntoContactTouch) {
  World world;
  add_row(world, 2, {100, 100}, {20, 0});
  const BodyId fruit = add_row(world, 2, {100, 300}, {30, 0})[0];
  EventLog log(world);
  expect_times(log.run(1).of(kTouch), {1 / 60.0}, 0);
  log.forget();
  world.set_radius(fruit, 22);
  expect_times(log.run(1).of(kTouch), {61 / 60.0}, 0);
}

TEST(Events, BodiesTouchAcrossWrappingBounds) {
  World world({.size = {100, 100}, .bounds = kWrap, .restitution = 0});
  const BodyId left = add_ball(world, {5, 50});
  add_ball(world, {70, 50}, {30, 0});
  EventLog log(world);
  expect_times(log.run(0.6).of(kTouch), {0.5}, 1e-9);
  ASSERT_EQ(world.contacts(left).size(), 1U);
  EXPECT_TRUE(near(world.contacts(left)[0].normal, {1, 0}, 1e-12));
  EXPECT_EQ(log.run(10).count(kRelease), 0U);
}

TEST(Events, BodyOnASolidLinkTouchesIt) {
  for (const bool is_box : {false, true}) {
    World world = make_dull_room();
    const LinkId shelf = world.add_rod({.from = world.add_disc({.position = {100, 590}}),
                                        .to = world.add_disc({.position = {300, 590}}),
                                        .solid = true,
                                        .thickness = 4});
    BodyDef def{.position = {200, 560}, .mass = 3};
    if (is_box) def.size = Vec2{30, 20};
    const BodyId load = world.add_body(def);
    EventLog log(world);
    log.run(5);
    EXPECT_EQ(log.count(kTouch), 3U);
    EXPECT_EQ(log.count(kRelease), 0U);
    ASSERT_EQ(world.contacts(load).size(), 1U);
    EXPECT_EQ(world.contacts(load)[0].other.link, shelf);
    EXPECT_NEAR(world.contacts(load)[0].force, 3 * kG, 30);
    world.remove(shelf);
    expect_times(log.run(0.1).of(kRelease), {5}, 0);
  }
}

TEST(Events, RemovalEndsContactsAsTheNextStepStarts) {
  World world = make_dull_room();
  const WallId shelf = world.add_wall({.points = {{0, 300}, {200, 300}}});
  add_ball(world, {100, 290});
  const std::vector<BodyId> column = add_row(world, 3, {400, 590}, {0, -20});
  EventLog log(world);
  EXPECT_EQ(log.run(5).count(kTouch), 4U);
  world.remove(shelf);
  world.remove(column[1]);
  add_ball(world, {700, 100});  // It may take the place of the one that went.
  log.forget();
  log.step();
  EXPECT_EQ(log.types(), std::vector(3, kRelease));
  expect_times(log.all(), {5, 5, 5}, 0);
  EXPECT_EQ(log.count_touching(), 1U);
}

TEST(Events, ChangesToSleepersEndTheirContacts) {
  using ColumnEdit = std::function<void(World&, BodyId top)>;
  for (const ColumnEdit& change : std::vector<ColumnEdit>{
           [](World& world, BodyId top) { world.set_position(top, {100, 100}); },
           [](World& world, BodyId top) { world.set_radius(top, 5); },
           [](World& world, BodyId top) { world.set_sensor(top, true); },
           [](World& world, BodyId top) { world.set_collides(top, false); },
           [](World& world, BodyId top) { world.set_ignores(top, {0}); }}) {
    World world = make_dull_room();
    const BodyId top = add_row(world, 2, {400, 590}, {0, -20})[1];
    EventLog log(world);
    log.run(5);
    change(world, top);
    EXPECT_TRUE(world.contacts(top).empty());
    log.step();
    EXPECT_EQ(log.count(kRelease), 1U);
  }
}

TEST(Events, EmittedBodiesEndAllThatTheyBegan) {
  World world = make_dull_room();
  world.add_emitter({.position = {400, 550}, .rate = 40, .lifetime = 1, .speed = 80, .count = 60});
  world.add_box({.position = {400, 590}, .size = Vec2{300, 20}, .fixed = true, .sensor = true});
  EventLog log(world);
  EXPECT_GT(log.run(3).count(kTouch), 60U);
  EXPECT_EQ(log.count(kRelease), log.count(kTouch));
  EXPECT_GT(log.count(EventType::kEnter), 10U);
  EXPECT_EQ(log.count(EventType::kExit), log.count(EventType::kEnter));
}

TEST(Events, RopeBreaksAsItComesTaut) {
  World world({.bounds = kOpen});
  const BodyId bob = world.add_disc({.velocity = {0, 5}, .radius = 0.1});
  const LinkId rope =
      world.add_rope({.from = Vec2{0, -1}, .to = bob, .length = 2.1, .strength = 1});
  EventLog log(world);
  expect_times(log.run(1).of(EventType::kBreak), {0.22}, 1 / 60.0);
  EXPECT_EQ(log.of(EventType::kBreak).at(0).a, (Target{.kind = Target::Kind::kLink, .link = rope}));
}

TEST(Events, JointBreaksUnderItsLoadAndItsBodiesThenTouch) {
  World world = make_dull_room();
  const BodyId post = world.add_box({.position = {100, 310}, .size = Vec2{40, 20}, .fixed = true});
  const BodyId cap = world.add_box({.position = {100, 290}, .size = Vec2{20, 20}, .mass = 3});
  const JointId weld = world.add_weld({.from = post, .to = cap, .strength = 4 * kG});
  EventLog log(world);
  EXPECT_TRUE(log.run(1).all().empty());
  world.set_mass(cap, 5);
  log.run(1);
  ASSERT_EQ(log.all().at(0).type, EventType::kBreak);
  EXPECT_EQ(log.all()[0].a, (Target{.kind = Target::Kind::kJoint, .joint = weld}));
  EXPECT_NEAR(log.all()[0].time, 1, 1.01 / 60);
  EXPECT_EQ(log.count(kTouch), 1U);
}

TEST(Events, AreListedOnlyIfAskedForAndChangeNothing) {
  World plain = make_gas({.count = 150}, {.gravity = kDown, .restitution = 0.3, .friction = 0.3});
  plain.add_disc({.position = {50, 50}, .velocity = {40, 0}, .radius = 20, .sensor = true});
  World watched = plain;
  watched.set_events(true);
  std::size_t count = 0;
  while (plain.time() < 4) {
    plain.step();
    watched.step();
    ASSERT_TRUE(plain.events().empty());
    ASSERT_EQ(watched.hash(), plain.hash());
    count += watched.events().size();
  }
  EXPECT_GT(count, plain.impact_count());
}

TEST(Events, AskingAgainBeginsWhatAlreadyTouches) {
  World world = make_dull_room();
  add_ball(world, {100, 590});
  run(world, 5);
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(EventLog(world).run(1).types(), std::vector{kTouch});
    world.set_events(false);
  }
}

TEST(Events, CopyTellsWhatItsOriginalDoes) {
  World world = make_gas({.count = 60}, {.gravity = kDown, .restitution = 0.3, .friction = 0.5});
  world.add_disc({.position = {40, 70}, .radius = 15, .fixed = true, .sensor = true});
  world.set_events(true);
  const auto are_same = [](const WorldEvent& a, const WorldEvent& b) {
    return a.type == b.type && a.a == b.a && a.b == b.b && a.time == b.time && a.point == b.point;
  };
  World copy;
  while (world.time() < 6) {
    if (world.steps() % 100 == 99) world.remove(world.bodies().front());
    copy = world;
    ASSERT_TRUE(std::ranges::equal(copy.events(), world.events(), are_same));
    copy.step();
    world.step();
    ASSERT_TRUE(std::ranges::equal(copy.events(), world.events(), are_same)) << world.time();
  }
}

TEST(ContactLists, GiveTheWeightOnEachSupportAwakeOrAsleep) {
  World world = make_dull_room();
  const BodyId table =
      world.add_box({.position = {400, 500}, .size = Vec2{200, 20}, .fixed = true});
  const BodyId crate = world.add_box({.position = {400, 470}, .size = Vec2{40, 40}, .mass = 5});
  const BodyId ball = add_ball(world, {400, 440}, {}, 2);
  for (const double seconds : {0.1, 5.0}) {
    run(world, seconds);
    const std::vector<BodyContact> contacts = world.contacts(crate);
    ASSERT_EQ(contacts.size(), 2U);
    EXPECT_EQ(contacts[0].other.body, table);
    EXPECT_TRUE(near(contacts[0].normal * contacts[0].force, {0, -7 * kG}, 1));
    EXPECT_TRUE(near(contacts[0].point, {400, 490}, 0.01));
    EXPECT_EQ(contacts[1].other.body, ball);
    EXPECT_TRUE(near(contacts[1].normal * contacts[1].force, {0, 2 * kG}, 1));
    ASSERT_EQ(world.contacts(table).size(), 1U);
    EXPECT_TRUE(near(world.contacts(table)[0].normal, {0, 1}, 1e-9));
  }
}

TEST(ContactLists, GiveTheResultantOfAWallThatHoldsABallAtTwoPoints) {
  World world({.bounds = kOpen, .gravity = kDown, .restitution = 0});
  world.add_wall({.points = {{-100, -100}, {0, 0}, {100, -100}}});
  const BodyId ball = add_ball(world, {0, -10 * std::numbers::sqrt2}, {}, 3);
  run(world, 0.2);
  const std::vector<BodyContact> contacts = world.contacts(ball);
  ASSERT_EQ(contacts.size(), 1U);
  EXPECT_TRUE(near(contacts[0].normal * contacts[0].force, {0, -3 * kG}, 1e-3));
}

TEST(ContactLists, TellTheGroundFromASideOfTheBounds) {
  World world = make_dull_room();
  const BodyId hero = add_block(world, {20, 580}, {40, 40});
  const std::vector<BodyContact> contacts = world.contacts(hero);
  ASSERT_EQ(contacts.size(), 2U);
  EXPECT_EQ(contacts[0].other, (Target{.kind = Target::Kind::kBounds, .part = 0}));
  EXPECT_TRUE(near(contacts[0].normal, {1, 0}, 1e-12));
  EXPECT_EQ(contacts[1].other, (Target{.kind = Target::Kind::kBounds, .part = 3}));
  EXPECT_TRUE(near(contacts[1].normal, {0, -1}, 1e-12));
  world.remove(hero);
  EXPECT_THROW(static_cast<void>(world.contacts(hero)), Error);
  EXPECT_THROW(static_cast<void>(world.overlaps(hero)), Error);
}

}  // namespace
}  // namespace carom::lab
