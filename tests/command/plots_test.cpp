// `--plot`, and what is said only of a gas.
#include "draw/plots.hpp"
#include "command.hpp"

#include <cmath>
#include <initializer_list>
#include <numbers>
#include <string>

namespace carom {
namespace {

class PlotFlag : public Command {
 protected:
  void expect_texts(const char* file, std::initializer_list<std::string> texts) {
    for (const std::string& text : texts) EXPECT_TRUE(contains(read(file), '>' + text + "</text>"));
  }
};

TEST_F(PlotFlag, PlotsHaveTitledAxesAndALegend) {
  EXPECT_EQ(run("carom run s.json --width 400 --plot energy e.svg --body red --plot motion m.svg "
                "--plot speeds s.svg --plot x x.png")
                .status,
            0);
  expect_texts("e.svg", {"Roll – Energy", "time (s)", "energy", "kinetic", "total", "10"});
  expect_texts("m.svg", {"x", "y (downward)", "vx", "vy (downward)", "red"});
  expect_texts("s.svg", {"speed", "bodies"});
  EXPECT_FALSE(contains(read("m.svg"), "body 1"));
  EXPECT_TRUE(contains(read("e.svg"), R"(width="400" height="250")"));
  EXPECT_TRUE(read("x.png").starts_with("\x89PNG"));
}

TEST_F(PlotFlag, AxesHaveTheScenesUnitsAndDirection) {
  EXPECT_EQ(
      run("carom run projectile --plot motion m.svg --plot energy e.svg --plot scene s.svg").status,
      0);
  expect_texts("m.svg", {"y (m)", "vy (m/s)"});
  expect_texts("e.svg", {"energy (J)"});
  expect_texts("s.svg", {"Projectile", "ball.x (m)", "ball.y (m)", "theory", "ball.vy", "t (s)"});
}

TEST_F(PlotFlag, FormulasGiveTheirNumbers) {
  EXPECT_EQ(
      run("carom run s.json --seconds 1 --plot 'red.angle, 1/t vs red.x theory t/2' a.csv").status,
      0);
  EXPECT_EQ(read("a.csv"), "red.x,red.angle,1/t,t/2\n30,0,,0\n35,0.25,2,0.25\n40,0.5,1,0.5\n");
}

TEST_F(PlotFlag, MistakesAreFoundBeforeTheRun) {
  expect_failure(2, "carom run s.json --plot enrgy a.svg", R"(did you mean "energy"?)");
  expect_failure(2, "carom run s.json --plot 'rde.x vs t' a.svg", R"(did you mean "red"?)");
  expect_failure(2, "carom run s.json --plot scene a.svg", "the scene has no plots");
}

TEST_F(PlotFlag, AngleOfABobIsItsSwing) {
  EXPECT_EQ(run("carom run pendulum --plot angle a.svg --plot spin s.svg").status, 0);
  expect_texts("a.svg", {"bob (swing)", "2.0", "−2.0"});  // It swings 2.09 to each side.
  expect_texts("s.svg", {"bob (swing)", "−6"});           // And turns at up to 5.4.
  EXPECT_EQ(run("carom run pendulum --set bodies.bob.spin=1 --plot angle a.svg").status, 0);
  expect_texts("a.svg", {"bob"});
}

TEST_F(PlotFlag, OnlyAGasHasAPressureAndAMaxwellBoltzmannCurve) {
  write("block.json",
        "{gravity: [0, 980], restitution: 0, bodies: [{position: [99, 580], size: [40, 40]}]}");
  for (const std::string scene : {"gas", "block.json", "pendulum", "cloth", "pyramid"}) {
    const Outcome outcome =
        run("carom run " + scene + " --seconds 0.5 --plot speeds s.svg --plot speeds s.csv");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(contains(outcome.out, "pressure"), scene == "gas") << scene;
    EXPECT_EQ(contains(read("s.svg"), "Maxwell"), scene == "gas") << scene;
    EXPECT_EQ(read("s.csv").ends_with(",\n"), scene != "gas") << scene;
  }
}

TEST_F(PlotFlag, SidesOfTheBoundsFollowThePicture) {
  write("up.json", "{y: 'up', gravity: [0, -980], bodies: [{position: [99, 99]}]}");
  EXPECT_EQ(run("carom run up.json --seconds 0.5 --events e.csv").status, 0);
  EXPECT_TRUE(contains(read("e.csv"), "bounds-bottom"));
}

TEST(Curves, KeepTheShapeOfALoopAndTheirGaps) {
  draw::Curve curve(64);
  for (int at = 0; at < 10000; ++at) {
    const double angle = 2 * std::numbers::pi * at / 5000;
    curve.add(at / 100 == 70 ? Vec2{std::nan(""), 0} : Vec2{std::cos(angle), std::sin(angle)});
  }
  const std::vector<Vec2> points = curve.points();
  EXPECT_LE(points.size(), 4 * 64 + 3U);
  EXPECT_EQ(std::ranges::count_if(points, [](Vec2 point) { return std::isnan(point.x); }), 1);
  for (std::size_t at = 1; at < points.size(); ++at) {
    const Vec2 middle = (points[at - 1] + points[at]) / 2;
    EXPECT_FALSE(std::hypot(middle.x, middle.y) < 0.98);
  }
}

}  // namespace
}  // namespace carom
