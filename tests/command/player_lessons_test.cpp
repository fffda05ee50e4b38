// What the window does with a lesson: its sliders, its end, its measurements and its plots.
#include "playing.hpp"
#include "text.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <string>

namespace carom::app {
namespace {

class PlayingALesson : public Playing {
 protected:
  static std::string throw_with(const std::string& speed, const std::string& more = "") {
    return "{parameters: {v: " + speed + ", theta: {value: '30 deg', min: 0, max: '90 deg'}}, " +
           more +
           R"(y: 'up', units: 'SI', bounds: 'open', gravity: [0, -10],
        bodies: [{name: 'ball', radius: 0.1, mass: 1, velocity: ['v * cos(theta)', 'v * sin(theta)']}],
        until: 'ball.y < 0', plots: [{x: 'ball.x', y: 'ball.y', theory: 'v * sin(theta) * t - 5 * t^2'}],
        measurements: [{name: 'height', value: 'ball.y', statistic: 'max', theory: '(v * sin(theta))^2 / 20'}]})";
  }

  [[nodiscard]] Player open_lesson() const {
    write("s.json5", throw_with("{value: 11, min: 1, max: 50}"));
    return Player({.scene = {.name = path("s.json5")}});
  }

  void rewrite(Player& player, const std::string& text) const {
    write("s.json5", text);
    player.set_paused(true);
    player.advance(1);
    player.advance(1);
  }

  static double speed_at_start(const Player& player) {
    return length(player.start().velocity(player.start().bodies().at(0)));
  }
};

TEST_F(PlayingALesson, PausesAtTheTrueMomentAndRunsAgainForASlider) {
  Player player = open_lesson();
  play(player, 3);
  EXPECT_TRUE(player.has_ended());
  EXPECT_NEAR(player.world().time(), 1.1, 1e-9);

  player.set_parameter("theta", 1);
  EXPECT_EQ(player.world().time(), 0);
  play(player, 3);
  EXPECT_NEAR(player.world().center(body(player, "ball")).x, 12.1 * std::sin(2), 1e-9);

  const std::uint64_t hash = player.world().hash();
  player.seek(20);
  player.set_paused(false);
  play(player, 3);
  EXPECT_EQ(player.world().hash(), hash);
  player.set_paused(false);
  play(player, 1);
  EXPECT_LT(player.world().center(body(player, "ball")).y, -10);
}

TEST_F(PlayingALesson, PausesAtItsDurationAndPlaysAtItsSpeedAtAnyScale) {
  for (const auto& [keys, clock] :
       {std::pair("rate: 1e15, duration: 2e-13, speed: 1e-13", "2.00×10⁻¹³ s"),
        {"rate: 1e-4, duration: 2e6, speed: 1e6", "2.00×10⁶ s"}}) {
    write("s.json5", '{' + std::string(keys) + '}');
    Player player({.scene = {.name = path("s.json5")}});
    play(player, 1.9);
    EXPECT_FALSE(player.paused());
    play(player, 0.2);
    EXPECT_TRUE(player.has_ended());
    EXPECT_EQ(player.time_text(player.world().time()), clock);
  }
}

TEST_F(PlayingALesson, ASliderSurvivesAReloadUnlessTheFileChangesItsValue) {
  Player player = open_lesson();
  player.set_parameter("v", 30);
  rewrite(player, throw_with("{value: 11, min: 1, max: 50}", "title: 'New', "));
  EXPECT_EQ(player.title(), "New");
  EXPECT_NEAR(speed_at_start(player), 30, 1e-12);
  rewrite(player, throw_with("{value: 11, min: 1, max: 25}"));
  EXPECT_NEAR(speed_at_start(player), 25, 1e-12);

  rewrite(player, "{broken");
  player.set_parameter("v", 20);
  EXPECT_NEAR(speed_at_start(player), 20, 1e-12);
  rewrite(player, throw_with("{value: 7, min: 1, max: 25}"));
  EXPECT_NEAR(speed_at_start(player), 7, 1e-12);
  EXPECT_FALSE(player.parameters().are_changed());
}

TEST_F(PlayingALesson, ASliderKeepsOtherChangesAndAValueThatBreaksTheSceneChangesNothing) {
  write("s.json5",
        "{parameters: {r: {value: 5, min: 0, max: 9}}, bodies: [{name: 'a', position: [50, 50], "
        "radius: 'r'}]}");
  Player player({.scene = {.name = path("s.json5")}});
  weigh(player, body(player, "a"), "3");
  player.set_parameter("r", 8);
  EXPECT_EQ(player.world().mass(body(player, "a")), 3);
  player.set_parameter("r", 0);
  EXPECT_TRUE(contains(player.notice().text, "radius"));
  EXPECT_EQ(player.world().radius(body(player, "a")), 8);
  player.restore_parameters();
  EXPECT_EQ(player.world().radius(body(player, "a")), 5);
}

TEST_F(PlayingALesson, MeasurementsAndPlotsGoBackWithTheTimeline) {
  Player player = open_lesson();
  play(player, 3);
  const auto path_now = [&] {
    return player.timeline()
        .study()
        .plots.at(0)
        .chart_at(player.world().steps())
        .series.at(0)
        .points;
  };
  EXPECT_NEAR(player.measurements()[0].value(), 1.5125, 1e-9);
  EXPECT_NEAR(player.measurements()[0].theory().value_or(0), 1.5125, 1e-9);
  EXPECT_NEAR(path_now().back().y, 0, 1e-9);

  player.seek(12);
  EXPECT_NEAR(player.measurements()[0].value(), 0.9, 1e-9);
  EXPECT_EQ(path_now().size(), 13U);
  place(player, body(player, "ball"), {0, 50});
  player.step_by(1);
  EXPECT_GT(path_now().back().y, 50);
}

TEST_F(PlayingALesson, APlotOfOnesOwnShowsThePastAndLeavesThePresent) {
  Player player = open_lesson();
  player.step_by(50);
  player.seek(40);
  const std::uint64_t hash = player.world().hash();
  EXPECT_TRUE(contains(player.set_own_plot({.y = {"bal.vy"}}).value_or(""), "ball"));
  ASSERT_EQ(player.set_own_plot({.x = "ball.y", .y = {"ball.vy^2"}}), std::nullopt);
  EXPECT_EQ(player.world().hash(), hash);
  EXPECT_EQ(player.timeline().last_step(), 50U);
  const std::optional<PlotRecord>& plot = player.timeline().study().own_plot;
  ASSERT_TRUE(plot);
  const std::vector<Vec2> points = plot->chart_at(40).series.at(0).points;
  EXPECT_EQ(points.size(), 41U);
  for (const Vec2 point : points) EXPECT_NEAR(point.y, 30.25 - 20 * point.x, 1e-9);
}

TEST_F(PlayingALesson, ASavedRunKeepsTheLessonAndItsLookButHasNoSliders) {
  Player player = open_lesson();
  player.set_parameter("v", 30);
  player.toggle_theme();
  player.toggle_strobe();
  player.step_by(30);
  player.save();
  const Player resumed({.scene = {.name = path("s-0.5s.json")}});
  EXPECT_EQ(resumed.scene().parameters, player.scene().parameters);
  EXPECT_EQ(resumed.scene().plots, player.scene().plots);
  EXPECT_EQ(resumed.look().y, YAxis::kUp);
  EXPECT_EQ(resumed.look().background, draw::kPaper);
  EXPECT_EQ(resumed.look().strobe, 0.1);
  EXPECT_TRUE(player.parameters().can_change());
  EXPECT_FALSE(resumed.parameters().can_change());
}

TEST(CameraWithYUp, KeepsWhatIsUnderThePointer) {
  const draw::Look look{.view = {0, 0, 8, 6}, .y = YAxis::kUp};
  Camera camera;
  const auto now = [&] { return camera.viewport(look, 800, 600, 1); };
  const Vec2 place = now().to_scene({100, 100});
  EXPECT_GT(place.y, 4);
  camera.zoom(now(), {100, 100}, 3);
  camera.pan(now(), {20, 30});
  EXPECT_LT(length(now().to_pixels(place) - Vec2{120, 130}), 1e-9);
}

}  // namespace
}  // namespace carom::app
