// Scenes, saved runs and summaries.
#include "common.hpp"

#include <carom/scene.hpp>

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

static std::string every_key() {
  std::ostringstream text;
  text << std::ifstream("every-key.json5").rdbuf();
  return text.str();
}

TEST(V1Scenes, EveryKeyIsTaken) {
  Scene scene = read_scene(every_key());
  World& world = scene.world;
  const auto body = [&](const char* name) { return world.find_body(name).value(); };
  const auto link = [&](const char* name) { return world.find_link(name).value(); };
  EXPECT_TRUE(scene.title == "Every key" && scene.background == (Color{0x10, 0x20, 0x30}));
  EXPECT_EQ(scene.view, (Box{0, 0, 1000, 500}));
  EXPECT_EQ(scene.overlays, (Overlays{.title = false,
                                      .time = true,
                                      .impacts = true,
                                      .names = true,
                                      .velocity = true,
                                      .speed = true,
                                      .tension = true}));
  const Trails& trails = scene.trails;
  EXPECT_TRUE(trails.seconds == 0.5 && trails.bodies == std::vector{body("ball")});
  EXPECT_EQ(world.body_count(), 8U + 3 + 6 + 22 + 12 + 14);
  EXPECT_TRUE(world.walls().size() == 2 && world.forces().size() == 5);

  step_for(world, 1);
  EXPECT_EQ(world.body_count(), 65U + 5);
  EXPECT_TRUE(is_near(world.position(body("ball")), {60, 100}));
  EXPECT_TRUE(is_near(world.position(body("shaker")), {150 + 20 * std::sin(2.5), 50}));
  EXPECT_TRUE(is_near(world.position(body("sprung")), {250, 150}, 0.01));
  EXPECT_TRUE(is_near(world.position(body("post2")), {710, 52 + 5 * std::sin(1.6)}));
  EXPECT_GT(world.velocity(body("blown")).x, 10);
  EXPECT_NEAR(world.present_length(link("rod")), 60, 0.01);
  EXPECT_NEAR(world.tension(link("rope")), 200, 1);
  EXPECT_LT(std::abs(world.energy().error), 0.01 * world.energy().kinetic);
}

TEST(V1Scenes, ASavedRunGoesOnAlike) {
  Scene scene = read_scene(every_key());
  step_for(scene.world, 0.2);
  Scene resumed = read_scene(save_run(scene));
  World bare = read_scene(save_run(scene.world)).world;
  EXPECT_EQ(resumed.title, scene.title);
  for (World* world : {&scene.world, &resumed.world, &bare}) step_for(*world, 0.2);
  EXPECT_EQ(summary_json(resumed.world), summary_json(scene.world));
  EXPECT_EQ(bare.hash(), scene.world.hash());
  EXPECT_NE(summary_json(bare).find("\"energy\""), std::string::npos);
}

TEST(V1Scenes, OptionsChangeTheText) {
  const SceneOptions options{.source = "mine", .seed = 9, .overrides = {"bounds=open"}};
  const WorldDef settings = read_scene("{seed: 2}", options).world.settings();
  EXPECT_TRUE(settings.seed == 9 && settings.bounds.type == BoundsType::kOpen);
}

TEST(V1Scenes, AMistakeHasItsPlace) {
  try {
    (void)read_scene("{\n  rate: -1}", {.source = "mine"});
    ADD_FAILURE();
  } catch (const SceneError& error) {
    const std::invalid_argument& base = error;
    EXPECT_EQ(base.what(), "mine:2:9: rate: " + error.reason());
    EXPECT_TRUE(error.line() == 2 && error.column() == 9 && error.field() == "rate");
  }
  EXPECT_THROW(static_cast<void>(read_scene("{")), Error);
  EXPECT_STREQ(SceneError("a", 1, 2, "b", "c").what(), "a:1:2: b: c");
}
