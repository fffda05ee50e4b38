// The window's workings, without a window.
#include "window/player.hpp"

#include "base/vec2.hpp"
#include "playing.hpp"
#include "text.hpp"
#include "window/typed_number.hpp"

#include <gtest/gtest.h>
#include <malloc.h>

#include <cmath>
#include <map>
#include <numbers>
#include <set>
#include <tuple>

namespace carom::app {
namespace {

TEST_F(Playing, MovesEvenlyAtTrueSpeedOnAnyRefreshRate) {
  write("s.json5", "{bodies: [{position: [100, 100], velocity: [60, 0]}]}");
  for (const double refresh_rate : {24.0, 59.94, 144.0}) {
    for (const double speed : {1.0, 0.125}) {
      Player player({.scene = {.name = path("s.json5")}});
      player.set_speed(speed);
      for (int frame = 1; frame <= 50; ++frame) {
        player.advance(1 / refresh_rate);
        const draw::Frame picture = player.frame(draw::viewport_of(player.look().view));
        ASSERT_NEAR(std::get<draw::Disc>(picture.shapes.back()).center.x,
                    100 + 60 * speed * frame / refresh_rate, 1e-6);
      }
    }
  }
}

TEST_F(Playing, RewindingFindsEveryStepAgainWithWhatTheUserDid) {
  Player player = open();
  std::map<std::uint64_t, std::uint64_t> hashes;
  const auto note = [&] {
    hashes[player.world().steps()] = player.world().hash();
    player.advance(1.0 / 60);
  };
  for (int frame = 0; frame < 100; ++frame) {
    if (frame == 10) drag(player, "bob", {200, 0}, 30);
    if (frame == 15) player.hand().let_go(player.timeline());
    if (frame == 28) cut_links(player.timeline(), {0, 150}, {200, 150}, 0);
    if (frame == 50) player.turn(knobs()[0], 0.5);
    if (frame == 60) add_disc(player.timeline(), {-50, 50}, 5);
    note();
  }
  EXPECT_EQ(player.world().link_count(), 1U);
  EXPECT_EQ(player.world().body_count(), 14U);
  for (auto moment = hashes.rbegin(); moment != hashes.rend(); ++moment) {
    player.seek(moment->first);
    ASSERT_EQ(player.world().hash(), moment->second) << moment->first;
  }
  player.step_by(static_cast<std::int64_t>(hashes.rbegin()->first));
  EXPECT_EQ(player.world().hash(), hashes.rbegin()->second);
}

TEST_F(Playing, ChangingThePastDropsTheFutureAndEndsItsDrags) {
  for (const char* name : {"bob", "pin"}) {
    Player player = open();
    drag(player, name, {50, 0}, 80);
    player.seek(40);
    EXPECT_TRUE(player.world().driven(body(player, name)) || !player.world().grabbed().empty());
    player.turn(knobs()[1], 0.3);
    EXPECT_EQ(player.timeline().last_step(), 40U);
    EXPECT_EQ(player.timeline().readings().back().time, player.world().time());
    EXPECT_TRUE(player.world().grabbed().empty());
    EXPECT_TRUE(player.world().fixed(body(player, "pin")));
  }
}

TEST_F(Playing, ThrowKeepsThePointersSpeedOnAnyRefreshRate) {
  for (const double refresh_rate : {20.0, 60.0, 120.0}) {
    Player player = open();
    drag(player, "bob", {-300, 0}, static_cast<int>(refresh_rate / 2), refresh_rate);
    player.hand().let_go(player.timeline());
    EXPECT_NEAR(player.world().velocity(body(player, "bob")).x, -300, 30) << refresh_rate;
  }
}

TEST_F(Playing, PinsAndAnchorsCanBeMoved) {
  Player player = open();
  drag(player, "pin", {120, 0}, 30);
  player.hand().let_go(player.timeline());
  player.hand().take_anchor(anchor_at(player.world(), {403, 100}, 5).value());
  player.hand().aim_at({450, 80});
  play(player, 0.1);
  EXPECT_NEAR(player.world().present_length(player.world().links()[1]), 100, 0.01);
  EXPECT_NEAR(player.world().position(body(player, "pin")).x, 160, 1e-6);
  EXPECT_EQ(player.world().segment(player.world().links()[0]).from, (Vec2{450, 80}));
}

TEST(Hand, PicksBodiesByTheirTrueShape) {
  const World world = read_scene(R"({bodies: [
      {position: [100, 100], size: [100, 10]},
      {position: [300, 100], path: "M-50-50H50V50H-50ZM-40-40V40H40V-40Z"},
      {position: [300, 100], radius: 5},
      {position: [100, 114], size: [10, 10]}]})")
                          .world;
  const std::vector<BodyId> bodies = world.bodies();
  EXPECT_EQ(body_at(world, {148, 104}, 0), bodies[0]);
  EXPECT_EQ(body_at(world, {100, 70}, 8), BodyId{});
  EXPECT_EQ(body_at(world, {345, 145}, 0), bodies[1]);
  EXPECT_EQ(body_at(world, {320, 120}, 8), BodyId{});
  EXPECT_EQ(body_at(world, {300, 100}, 8), bodies[2]);
  // In the gap between two, which is from 105 to 109.
  EXPECT_EQ(body_at(world, {100, 106.5}, 8), bodies[0]);
  EXPECT_EQ(body_at(world, {100, 107.5}, 8), bodies[3]);
}

TEST_F(Playing, PlankHangsFromThePointThatWasPressed) {
  write("s.json5", R"({gravity: [0, 500], forces: [{type: "drag", linear: 3}],
      bodies: [{name: "plank", position: [400, 200], size: [200, 10], spin: 2}]})");
  Player player({.scene = {.name = path("s.json5")}});
  const World& world = player.world();
  const BodyId plank = body(player, "plank");
  const Press press(world, plank, {490, 200});
  play(player, 0.25);
  player.hand().take_body(player.timeline(), plank, press.offset(world, plank), true);
  player.hand().aim_at({500, 150});
  play(player, 10);
  EXPECT_LT(length(world.center(plank) - Vec2{500, 240}), 2);
  EXPECT_NEAR(std::sin(world.angle(plank)), -1, 1e-3);
}

TEST_F(Playing, PlacedBodyStopsWhereItsEdgeMeetsTheBounds) {
  write("s.json5", R"({bodies: [
      {name: "wedge", position: [400, 300], points: [[0, 0], [200, 0], [0, 10]]}]})");
  Player player({.scene = {.name = path("s.json5")}});
  place(player, body(player, "wedge"), {900, 900});
  EXPECT_LT(length(player.world().position(body(player, "wedge")) - Vec2{600, 590}), 1e-9);
  // A new disc is as large and as heavy.
  const BodyId disc = add_disc(player.timeline(), {100, 100}, 1);
  EXPECT_NEAR(player.world().mass(disc), 1000, 1e-9);
  EXPECT_NEAR(player.world().radius(disc), std::sqrt(1000 / std::numbers::pi), 1e-9);
}

TEST_F(Playing, TimelineKeepsToItsBudgetByForgettingTheOldest) {
  Player player = open(1.5);
  for (int second = 0; second < 25; ++second) {
    play(player, 1);
    ASSERT_LE(player.timeline().bytes(), 1'500'000U);
  }
  player.seek(0);
  EXPECT_GT(player.world().time(), 5);
  EXPECT_LT(player.world().time(), 23);

  Player forgetful = open(0);
  play(forgetful, 1);
  forgetful.seek(0);
  EXPECT_GE(forgetful.world().time(), 1);
}

TEST(Timeline, FootprintCoversWhatACopyAllocates) {
  const auto allocated = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const std::vector<char> probe(1 << 20);
  if (allocated() < probe.size()) GTEST_SKIP() << "A sanitizer has replaced the allocator.";
  for (const BuiltInScene& scene : built_in_scenes()) {
    World world = read_scene(scene.text).world;
    while (world.time() < 4 && world.steps() < 300) world.step();
    for (const bool events : {false, true}) {
      world.set_events(events);
      world.step();
      const std::size_t before = allocated();
      const std::vector<World> copies(4, world);
      EXPECT_LE(allocated() - before, 4 * footprint(world)) << scene.name;
    }
  }
}

TEST_F(Playing, KnobsTurnTheWorldAndOutlastARestart) {
  Player player = open();
  const auto settings = [&] {
    const World& world = player.world();
    const BodyId bob = body(player, "bob");
    return std::vector{world.restitution(bob), world.friction(bob), world.settings().gravity.y,
                       world.forces().empty() ? 0 : world.drag(world.forces()[0]).linear,
                       world.stiffness(world.links()[0])};
  };
  const std::vector<double> own = settings();
  const std::vector<double> turned{0.5, 0.25, -30, 2, 80};
  play(player, 0.5);
  for (std::size_t knob = 0; knob < turned.size(); ++knob) player.turn(knobs()[knob], turned[knob]);
  EXPECT_EQ(settings(), turned);
  player.restart();
  EXPECT_EQ(player.world().time(), 0);
  EXPECT_EQ(settings(), turned);
  player.restore_knobs();
  EXPECT_EQ(settings(), own);
}

TEST_F(Playing, RestartKeepsEveryChangeButNoMotion) {
  Player player = open();
  const BodyId bob = body(player, "bob");
  const BodyId ball = body(player, "ball");
  const BodyId pin = body(player, "pin");
  const BodyId last = player.world().bodies().back();
  drag(player, "bob", {200, 0}, 30);
  player.hand().let_go(player.timeline());
  weigh(player, bob, "7");
  cut_links(player.timeline(), {0, 150}, {200, 150}, 0);
  remove_body(player.timeline(), last);
  drag(player, "pin", {120, 0}, 30);
  player.hand().let_go(player.timeline());
  toggle_pin(player.timeline(), ball);
  const Vec2 pinned_at = player.world().position(ball);
  player.hand().take_anchor({400, 100});
  player.hand().aim_at({450, 80});
  play(player, 0.1);
  player.set_paused(true);
  place(player, add_disc(player.timeline(), {50, 50}, 5), {300, 40});
  player.turn(knobs()[0], 0.5);

  std::set<std::uint64_t> hashes;
  for (int restarts = 0; restarts < 2; ++restarts) {
    player.restart();
    const World& world = player.world();
    EXPECT_EQ(world.time(), 0);
    EXPECT_EQ(std::tuple(world.mass(bob), world.position(bob), world.velocity(bob)),
              std::tuple(7, Vec2{400, 300}, Vec2{}));
    EXPECT_TRUE(world.fixed(ball) && world.position(ball) == pinned_at && pinned_at.y > 205);
    EXPECT_NEAR(world.position(pin).x, 160, 1e-6);
    EXPECT_EQ(std::tuple(world.link_count(), world.body_count(), world.contains(last)),
              std::tuple(1U, 13U, false));
    EXPECT_EQ(world.segment(world.links()[0]).from, (Vec2{450, 80}));
    EXPECT_EQ(world.position(world.bodies().back()), (Vec2{300, 40}));
    hashes.insert(world.hash());
    player.step_by(40);
  }
  EXPECT_EQ(hashes.size(), 1U);
  EXPECT_LE(player.notice().seconds_left, 0);

  player.discard_changes();
  EXPECT_FALSE(player.has_changes());
  EXPECT_EQ(player.world().settings().restitution, 0.5);
  player.restore_knobs();
  EXPECT_EQ(player.world().hash(), player.start().hash());
}

TEST_F(Playing, RestartFollowsAnAddedDiscAndTellsOfAnEmittedOne) {
  write("s.json5", "{emitters: [{position: [400, 300], rate: 10, speed: 300}]}");
  Player player({.scene = {.name = path("s.json5")}});
  play(player, 1);
  weigh(player, player.world().bodies()[0], "3");  // It has the id that the added disc will get.
  player.select(add_disc(player.timeline(), {50, 50}, 5));
  const double mass = player.world().mass(player.selected());
  player.restart();
  EXPECT_TRUE(
      contains(player.notice().text, "could not be kept: it was to a disc from an emitter"));
  ASSERT_EQ(player.world().bodies(), std::vector{player.selected()});
  EXPECT_EQ(player.world().mass(player.selected()), mass);

  play(player, 1);
  weigh(player, player.selected(), "5");
  player.restart();
  EXPECT_EQ(player.world().mass(player.selected()), 5);
}

TEST_F(Playing, RestartKeepsWhatTheTimelineForgotButNotAFutureThatWasDropped) {
  Player forgetful = open(0);
  weigh(forgetful, body(forgetful, "bob"), "2");
  play(forgetful, 1);
  forgetful.restart();
  EXPECT_EQ(forgetful.world().mass(body(forgetful, "bob")), 2);

  Player player = open();
  const auto masses = [&] {
    return std::pair(player.world().mass(body(player, "bob")),
                     player.world().mass(body(player, "ball")));
  };
  player.step_by(50);
  weigh(player, body(player, "bob"), "2");
  player.seek(10);
  player.restart();
  EXPECT_EQ(masses(), std::pair(2.0, 1.0));
  player.step_by(50);
  weigh(player, body(player, "bob"), "3");
  player.seek(10);
  weigh(player, body(player, "ball"), "4");
  player.restart();
  EXPECT_EQ(masses(), std::pair(2.0, 4.0));

  write("s.json5", "{title: 'New'}");
  player.advance(1);
  player.advance(1);
  EXPECT_TRUE(contains(player.notice().advice, "What you changed in the window no longer holds"));
}

TEST_F(Playing, PlotsShowAChangeThatIsMadeWhilePaused) {
  write("s.json5",
        "{gravity: [0, 100], bodies: [{name: 'a', position: [9, 300], radius: 5, mass: 2}]}");
  Player player({.scene = {.name = path("s.json5")}});
  player.turn(knobs()[2], 10);
  place(player, body(player, "a"), {9, 500});
  ASSERT_EQ(player.timeline().readings().size(), 1U);
  const Reading& reading = player.timeline().readings().back();
  EXPECT_EQ(reading.energy.potential, 2000);
  EXPECT_EQ(reading.places.at(0).center, (Vec2{9, 500}));
}

TEST(TypedNumber, IsTheOneThatWasMeant) {
  for (const auto& [typed, meant] :
       std::initializer_list<std::pair<const char*, double>>{{"9,8", 9.8},
                                                             {"0,5", 0.5},
                                                             {"9.81/6", 9.81 / 6},
                                                             {" -9,81 / 6 ", -9.81 / 6},
                                                             {"0,125", 0.125},
                                                             {"1.000", 1},
                                                             {"1234,567", 1234.567},
                                                             {"2*3/4", 1.5},
                                                             {"+,5", 0.5},
                                                             {"1,5e3", 1500},
                                                             {"−９。８", -9.8},
                                                             {"1E-2", 0.01}}) {
    EXPECT_EQ(read_typed_number(typed), meant) << typed;
  }
}

TEST_F(Playing, TypedNumberThatIsUnclearOrOutOfRangeGivesAMessageAndChangesNothing) {
  Player player = open();
  player.step_by(20);
  player.seek(10);
  const std::uint64_t hash = player.world().hash();
  const auto complaint = [&](std::size_t index, const char* typed) {
    const Knob& knob = knobs()[index];
    player.enter(knob.name, typed, [&](double value) { return turn_of(knob, value); });
    return player.notice().text;
  };
  EXPECT_TRUE(contains(complaint(2, "1,000"), R"(gravity: "1,000" could mean 1000 or 1.)"));
  EXPECT_TRUE(contains(complaint(2, "-9,810/6"), "could mean 9810 or 9.81"));
  for (const char* typed : {"", "9.8 m/s", "1 000", "1,000.5", "1.000,5", "1,2,3", "9/", "1+2",
                            "--1", "0x10", "1e999"}) {
    EXPECT_TRUE(contains(complaint(2, typed), "is not a number")) << typed;
  }
  for (const char* typed : {"1/0", "nan", "inf"}) {
    EXPECT_TRUE(contains(complaint(2, typed), "is not a finite number")) << typed;
  }
  EXPECT_TRUE(complaint(0, "1,5").starts_with("restitution: must be"));
  EXPECT_EQ(complaint(4, "0"), "stiffness: must be above 0, got 0");
  weigh(player, body(player, "bob"), "-1");
  EXPECT_TRUE(player.notice().text.starts_with("mass: must be above 0"));
  EXPECT_EQ(player.world().hash(), hash);
  EXPECT_EQ(player.timeline().last_step(), 20U);
  EXPECT_FALSE(player.has_turned_knobs() || player.has_changes());
}

TEST_F(Playing, MistakeInTheFileLeavesTheLastGoodSceneRunning) {
  Player player = open();
  write("s.json5", "{\n rate: -1}");
  play(player, 1);
  EXPECT_TRUE(contains(player.mistake(), "s.json5:2:8: rate: must be above 0"));
  std::filesystem::remove(path("s.json5"));
  play(player, 1);
  EXPECT_TRUE(contains(player.mistake(), "cannot read"));
  EXPECT_GE(player.world().time(), 2);

  write("s.json5", "{title: 'New'}");
  play(player, 1);
  EXPECT_EQ(player.mistake(), "");
  EXPECT_EQ(player.title(), "New");
  EXPECT_LT(player.world().time(), 1);
}

TEST_F(Playing, SavedRunOpensAtItsMomentAndGoesOnTheSame) {
  Player player = open();
  player.step_by(90);
  player.turn(knobs()[0], 0.5);
  player.set_overlays({.title = false, .velocity = true});
  player.save();
  EXPECT_EQ(player.notice().text, "Saved " + path("s-1.5s.json").string());
  EXPECT_EQ(read_scene(read("s-1.5s.json")).overlays, (Overlays{.velocity = true}));

  Player resumed({.scene = {.name = path("s-1.5s.json")}});
  const std::uint64_t saved = player.world().hash();
  player.step_by(60);
  resumed.step_by(60);
  EXPECT_EQ(summary_json(resumed.world()), summary_json(player.world()));
  resumed.save();
  resumed.seek(0);
  EXPECT_EQ(resumed.world().hash(), saved);
  resumed.step_by(5);
  resumed.restart();
  EXPECT_EQ(resumed.world().hash(), saved);
  resumed.save();
  EXPECT_EQ(files(),
            (std::set<std::string>{"s.json5", "s-1.5s.json", "s-1.5s_2.json", "s-2.5s.json"}));
}

TEST_F(Playing, NoDragOutlivesASave) {
  for (const char* name : {"bob", "pin"}) {
    Player player = open();
    drag(player, name, {50, 0}, 80);
    player.seek(30);
    player.save();
    EXPECT_GT(player.timeline().last_step(), 30U);
    const World world = read_scene(read("s-0.5s.json")).world;
    EXPECT_TRUE(world.grabbed().empty() && world.fixed(body(player, "pin"))) << name;
    std::filesystem::remove(path("s-0.5s.json"));
  }
  World held = read_scene(kScene).world;
  held.grab(held.bodies()[0], {400, 300});
  write("held.json", save_run(held));
  EXPECT_TRUE(Player({.scene = {.name = path("held.json")}}).world().grabbed().empty());
}

TEST_F(Playing, RunIsSavedThoughABodyWithATrailIsGone) {
  write("s.json5", "{bounds: 'open', bodies: [{name: 'a'}], trails: {seconds: 1, bodies: ['a']}}");
  Player player({.scene = {.name = path("s.json5")}});
  player.timeline().edit({[](World& world) { world.remove(world.bodies()[0]); }});
  player.save();
  EXPECT_EQ(read_scene(read("s-0s.json")).world.body_count(), 0U);
}

TEST_F(Playing, FailureToSaveIsShownForAWhile) {
  Player player = open();
  std::filesystem::remove_all(path(""));
  player.save();
  play(player, 1);
  EXPECT_TRUE(player.notice().is_failure && player.notice().seconds_left > 0);
  EXPECT_TRUE(contains(player.notice().text, "cannot write"));
  play(player, 15, 10);
  EXPECT_LE(player.notice().seconds_left, 0);
}

TEST(Camera, ZoomKeepsWhatIsUnderThePointer) {
  Camera camera;
  const auto viewport = [&] { return camera.viewport({.view = {0, 0, 8, 6}}, 1000, 500, 1); };
  const Vec2 place = viewport().to_scene({900, 100});
  const double scale = viewport().scale;
  camera.zoom(viewport(), {900, 100}, 3);
  camera.pan(viewport(), {-40, 25});
  EXPECT_NEAR(viewport().scale, 3 * scale, 1e-9);
  EXPECT_NEAR(length(viewport().to_pixels(place) - Vec2{860, 125}), 0, 1e-9);
}

}  // namespace
}  // namespace carom::app
