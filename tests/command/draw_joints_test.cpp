// Pictures of joints, and of ropes over pulleys.
#include "draw/marks.hpp"
#include "pictures.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

namespace carom::draw {
namespace {

constexpr Color kJointGreen{0, 255, 0};

/// Two discs, at [60, 50] and [140, 50], and a green joint of one list between them.
Frame joined(const std::string& list, const std::string& keys = "") {
  return frame_after(0, R"(bounds: 'open', bodies: [{name: 'a', position: [60, 50], radius: 20},
      {name: 'b', position: [140, 50], radius: 20}], )" +
                            list + ": [{color: 'lime', from: 'a', to: 'b', " + keys + "}]");
}

template <typename Kind>
std::vector<Kind> all_of_color(const Frame& frame, Color color) {
  std::vector<Kind> found = all<Kind>(frame);
  std::erase_if(found, [&](const Kind& each) { return each.color != color; });
  return found;
}

TEST(JointPictures, HingeIsARingAndADotWhereAWheelHasARingAndAZigzag) {
  const Image hinge = rasterize(joined("hinges"));
  const Image wheel = rasterize(joined("wheels"));
  for (const Image& image : {hinge, wheel}) {
    EXPECT_GT(pixel(image, 145, 50).green, 150);
    EXPECT_LT(pixel(image, 143, 50).green, 100);
  }
  EXPECT_EQ(pixel(hinge, 140, 50), kJointGreen);
  EXPECT_LT(pixel(wheel, 140, 50).green, 100);

  const std::vector<Vec2> strut = all_of_color<Line>(joined("wheels"), kJointGreen).at(0).points;
  ASSERT_GT(strut.size(), 5U);
  for (std::size_t bend = 2; bend + 1 < strut.size(); ++bend) {
    EXPECT_LT((strut[bend].x - 140) * (strut[bend - 1].x - 140), 0);
    EXPECT_LT(strut[bend].y, strut[bend - 1].y);
  }
}

TEST(JointPictures, WeldIsASquare) {
  const Frame frame = joined("welds");
  const std::vector<Vec2> corners = all_of_color<Polygon>(frame, kJointGreen).at(0).corners;
  ASSERT_EQ(corners.size(), 4U);
  EXPECT_NEAR(length(corners[1] - corners[0]), length(corners[2] - corners[1]), 1e-9);
  EXPECT_LT(length((corners[0] + corners[2]) / 2 - Vec2{140, 50}), 1e-9);
  EXPECT_TRUE(all<Ring>(frame).empty());
}

TEST(JointPictures, SlidersStopsStandWhereItsBlockMeetsThemAtItsLimits) {
  const Frame frame = joined("sliders", "axis: [0, 1], limits: [-30, 10]");
  const std::vector<Vec2> block = all_of_color<Polygon>(frame, kJointGreen).at(0).corners;
  const double half = std::abs(block[0].y - 50);
  const Line rail = all_of_color<Line>(frame, kJointGreen).at(0);
  EXPECT_LT(length(rail.points.at(0) - Vec2{140, 20 - half - rail.width}), 1e-9);
  EXPECT_LT(length(rail.points.at(1) - Vec2{140, 60 + half + rail.width}), 1e-9);
  EXPECT_EQ(all_of_color<Line>(frame, kJointGreen).size(),
            all_of_color<Line>(joined("sliders"), kJointGreen).size() + 2);
}

TEST(JointPictures, GearsHaveTeethOnBothBodiesAndDashesBetween) {
  const Frame frame = joined("gears", "ratio: -1");
  const std::vector<Line> wheels = all_of_color<Line>(frame, kJointGreen);
  ASSERT_EQ(wheels.size(), 2U);
  for (const auto& [teeth, x] : {std::pair(wheels[0], 60.0), std::pair(wheels[1], 140.0)}) {
    const auto radius = [center = Vec2{x, 50}](Vec2 point) { return length(point - center); };
    const auto [root, tip] = std::ranges::minmax(teeth.points, {}, radius);
    EXPECT_NEAR(radius(root) / radius(tip), 0.75, 1e-9);
  }
  double dashed = 0;
  for (const Stroke& dash : all_of_color<Stroke>(frame, kJointGreen)) {
    EXPECT_EQ(dash.from.y, 50);
    dashed += length(dash.to - dash.from);
  }
  EXPECT_NEAR(dashed / 80, 0.5, 0.1);
}

TEST(JointPictures, MotorsArrowPointsTheWayThatItDrives) {
  const auto arrow = [](const char* list, const std::string& motor) {
    return all_of_color<Line>(joined(list, "motor: " + motor), drive_color({}));
  };
  for (const auto& [motor, way] : {std::pair("{speed: 2}", 1), std::pair("{speed: -2}", -1),
                                   std::pair("{speed: 2, target: -5}", -1)}) {
    for (const char* list : {"hinges", "wheels", "sliders"}) {
      const std::vector<Line> lines = arrow(list, motor);
      ASSERT_EQ(lines.size(), 2U);
      const Vec2 tail = lines[0].points.front() - Vec2{140, 50};
      const Vec2 tip = lines[1].points.at(1) - Vec2{140, 50};
      EXPECT_GT(way * (list[0] == 's' ? tip.x - tail.x : cross(tail, tip)), 0) << list << motor;
    }
  }
  EXPECT_EQ(arrow("hinges", "{torque: 5}").size(), 1U);  // A brake has no head.
  EXPECT_EQ(arrow("hinges", "{target: 0}").size(), 1U);
  EXPECT_TRUE(all_of_color<Line>(joined("hinges"), drive_color({})).empty());
}

TEST(JointPictures, PivotOnTheGroundIsRedAndHasAnArmToItsBody) {
  const Image image =
      picture("bodies: [{name: 'a', position: [140, 50]}], hinges: [{to: 'a', at: [60, 50]}]");
  EXPECT_EQ(pixel(image, 60, 50), kPinRed);
  EXPECT_EQ(pixel(image, 100, 50), wall_color({}));
}

TEST(JointPictures, TransparentJointIsLeftOut) {
  const std::string body = "bodies: [{name: 'a', position: [140, 50]}]";
  EXPECT_EQ(picture(body + ", hinges: [{to: 'a', at: [60, 50], motor: {speed: 1}, color: '#0000'}]")
                .pixels,
            picture(body).pixels);
}

TEST(JointPictures, MarkOnAWrappingEdgeShowsOnBothSides) {
  const Image image = picture(R"(bounds: 'wrap', bodies: [{name: 'a', position: [10, 50]}],
      hinges: [{to: 'a', at: [0, 50]}])");
  EXPECT_EQ(pixel(image, 0, 50), kPinRed);
  EXPECT_EQ(pixel(image, 199, 50), kPinRed);
}

TEST(JointPictures, MarkKeepsWithItsBodiesBetweenSteps) {
  Scene scene = read_scene(R"({bounds: 'open', bodies: [{name: 'a', velocity: [600, 0]},
      {name: 'b', position: [30, 0], velocity: [600, 0]}], hinges: [{from: 'a', to: 'b'}]})");
  scene.world.step();
  const Frame frame = Illustrator().frame(scene.world, viewport_of({0, 0, 200, 100}), 0.5);
  EXPECT_LT(length(all<Ring>(frame).at(0).center - Vec2{35, 0}), 1e-9);
}

TEST(JointPictures, RopeRunsOverItsPulleysAtItsFullLength) {
  for (const double rope_length : {200, 230}) {
    const Frame frame = frame_after(0, R"(bounds: 'open', gravity: [0, 10],
        bodies: [{name: 'a', position: [60, 80]}, {name: 'b', position: [140, 80]}],
        ropes: [{from: 'a', to: 'b', through: [[60, 20], [140, 20]], length: )" +
                                           std::to_string(rope_length) + "}]");
    const std::vector<Vec2> rope = all<Line>(frame).at(0).points;
    EXPECT_NEAR(length_of(rope), rope_length, 1);
    const std::vector<Ring> pulleys = all<Ring>(frame);
    ASSERT_EQ(pulleys.size(), 2U);
    EXPECT_EQ(pulleys[1].center, (Vec2{140, 20}));
    for (const Ring& pulley : pulleys) {
      EXPECT_TRUE(
          std::ranges::any_of(rope, [&](Vec2 at) { return length(at - pulley.center) < 1e-9; }));
    }
  }
}

}  // namespace
}  // namespace carom::draw
