// The window's workings, without a window.
#include "window/player.hpp"

#include "base/vec2.hpp"
#include "sandbox.hpp"
#include "text.hpp"

#include <gtest/gtest.h>
#include <malloc.h>

#include <map>

namespace carom::app {
namespace {

constexpr std::string_view kScene = R"({
  gravity: [0, 100],
  bodies: [{name: "bob", position: [400, 300], mass: 1}, {name: "pin", position: [100, 100], fixed: true},
           {name: "ball", position: [100, 200], mass: 1}],
  scatter: [{count: 10, speed: 100, region: [500, 400, 300, 200]}],
  springs: [{from: [400, 100], to: "bob", stiffness: 10}],
  rods: [{from: "pin", to: "ball"}]})";

class Playing : public testing::Test, protected Sandbox {
 protected:
  [[nodiscard]] Player open(double memory = 256) const {
    write("s.json5", kScene);
    return Player({.scene = {.name = path("s.json5")}, .memory = memory});
  }

  static void play(Player& player, double seconds, double refresh_rate = 60) {
    for (auto frames = std::lround(seconds * refresh_rate); frames > 0; --frames) {
      player.advance(1 / refresh_rate);
    }
  }

  static BodyId body(const Player& player, const char* name) {
    return player.world().find_body(name).value();
  }

  /// Drags a body at a steady velocity, and keeps hold of it.
  static void drag(Player& player, const char* name, Vec2 velocity, int frames,
                   double refresh_rate = 60) {
    const Vec2 from = player.world().position(body(player, name));
    player.hand().take_body(player.timeline(), body(player, name), {}, true);
    for (int frame = 1; frame <= frames; ++frame) {
      player.hand().aim_at(from + velocity * (frame / refresh_rate));
      player.advance(1 / refresh_rate);
    }
  }
};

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
    const std::size_t before = allocated();
    const std::vector<World> copies(4, world);
    EXPECT_LE(allocated() - before, 4 * footprint(world)) << scene.name;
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
  const auto viewport = [&] { return camera.viewport({0, 0, 8, 6}, 1000, 500, 1); };
  const Vec2 place = viewport().to_scene({900, 100});
  const double scale = viewport().scale;
  camera.zoom(viewport(), {900, 100}, 3);
  camera.pan(viewport(), {-40, 25});
  EXPECT_NEAR(viewport().scale, 3 * scale, 1e-9);
  EXPECT_NEAR(length(viewport().to_pixels(place) - Vec2{860, 125}), 0, 1e-9);
}

}  // namespace
}  // namespace carom::app
