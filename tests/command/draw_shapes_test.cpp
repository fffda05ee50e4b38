// Pictures of bodies that are not discs.
#include "draw/svg.hpp"
#include "pictures.hpp"
#include "text.hpp"

#include <gtest/gtest.h>

#include <string>

namespace carom::draw {
namespace {

constexpr Color kRed{255, 0, 0};
constexpr const char* kFrame = "path: 'M-30-30H30V30H-30ZM-10-10V10H10V-10Z'";

/// A scene whose one body is red, and has these keys.
std::string red_body(const std::string& keys) {
  return "bodies: [{color: 'red', position: [100.3, 50.6], " + keys + "}]";
}

TEST(ShapePictures, EveryShapeCoversItsAreaInPixelsAndInTriangles) {
  const std::initializer_list<std::pair<std::string, double>> shapes{
      {"size: [60, 30]", 1800},
      {"size: [60, 30], rounding: 10", 1800 - (4 - kPi) * 100},
      {"length: 50, radius: 12", 50 * 24 + kPi * 144},
      {"sides: 3, radius: 40", 0.75 * std::sqrt(3) * 1600},
      {"points: [[-40, 0], [40, -3], [40, 3]]", 240},
      {"points: [[0, 0], [40, 0], [40, 10], [10, 10], [10, 30], [0, 30]]", 600},
      {kFrame, 3200},
      {"shapes: [{size: [60, 10]}, {size: [10, 60]}]", 1100},
      {"shapes: [{radius: 10, position: [-20, 0]}, {size: [20, 20]}]", 400 + kPi * 100}};
  for (const auto& [keys, area] : shapes) {
    for (const char* angle : {"0", "0.7", "-2"}) {
      Frame frame = frame_after(0, "bounds: 'open', " + red_body(keys + ", angle: " + angle));
      EXPECT_NEAR(red_area(rasterize(frame)), area, 4) << keys << " at " << angle;
      std::get<Path>(frame.shapes.at(0)).halo.alpha = 0;
      Mesh mesh;
      tessellate(frame, mesh);
      EXPECT_NEAR(painted_area(mesh), area, 4) << keys << " at " << angle;
    }
  }
}

TEST(ShapePictures, RoundedConcaveOutlineCoversWhatTheEngineWeighs) {
  const std::string scene =
      red_body("rounding: 4, points: [[0, 0], [60, 0], [60, 20], [20, 20], [20, 45], [0, 45]]");
  const World world = read_scene('{' + scene + '}').world;
  EXPECT_NEAR(red_area(picture(scene)), world.mass(world.bodies()[0]), 2);
}

TEST(ShapePictures, EdgesAreSoftAndHolesAreEmpty) {
  const Image image =
      picture("bodies: [{color: 'red', position: [100.5, 50.25], " + std::string(kFrame) + "}]");
  EXPECT_EQ(pixel(image, 100, 50), Color{});
  EXPECT_EQ(pixel(image, 120, 50), kRed);
  EXPECT_NEAR(pixel(image, 110, 50).red, 255 * 0.5, 1);
  EXPECT_NEAR(pixel(image, 100, 80).red, 255 * 0.25, 1);
  EXPECT_EQ(pixel(image, 100, 81), Color{});
}

TEST(ShapePictures, OneBodyHasNoSeamWhereTwoHaveOne) {
  const Image one = picture(red_body(
      "shapes: [{size: [20, 20], position: [-10, 0]}, {size: [20, 20], position: [10, 0]}]"));
  EXPECT_EQ(pixel(one, 100, 50), kRed);
  const Image two = picture(R"(bodies: [{color: 'red', size: [20, 20], position: [90, 50]},
                                        {color: 'red', size: [20, 20], position: [110, 50]}])");
  EXPECT_LT(pixel(two, 99, 50).red, 128);
}

TEST(ShapePictures, ShapesKeepTheirOwnColoursAndFixedOnesAreGrey) {
  const std::string compound = R"(bodies: [{position: [100, 50], angle: 1.5708, fixed: true,
      shapes: [{size: [20, 20], position: [-20, 0]}, {radius: 8, position: [20, 0], color: 'red'}]}])";
  EXPECT_EQ(pixel(picture(compound), 100, 30), wall_color({}));
  EXPECT_EQ(pixel(picture(compound), 100, 70), kRed);

  const Frame by_speed = frame_after(
      0, red_body("velocity: [10, 0], shapes: [{size: [9, 9], color: 'blue'}]"), {.speed = true});
  EXPECT_EQ(all<Path>(by_speed).at(0).color, kSpeedRamp[4]);
}

TEST(ShapePictures, WrappedBodyShowsInAllFourCorners) {
  const Image image = picture(R"(bounds: 'wrap',
      bodies: [{color: 'red', position: [190, 90], points: [[0, 0], [40, 0], [0, 40]]}])");
  EXPECT_NEAR(red_area(image), 800, 1);
  for (const std::size_t x : {0, 199}) {
    for (const std::size_t y : {0, 99}) EXPECT_EQ(pixel(image, x, y), kRed);
  }
}

TEST(ShapePictures, AreRightAtAnySizeAndNeverTooSmallToSee) {
  const std::string body = "bounds: 'open', bodies: [{color: 'red', ";
  Frame huge = frame_after(0, body + "position: [100, 1000000060], size: [2e9, 2e9]}]");
  EXPECT_NEAR(red_area(rasterize(huge)), 200 * 40, 1);
  Mesh mesh;
  tessellate(huge, mesh);
  for (const Vertex& vertex : mesh.vertices) EXPECT_LT(length({vertex.x, vertex.y}), 400);

  EXPECT_EQ(red_area(picture(body + "position: [1e12, -1e12], size: [9, 9]}]")), 0);
  EXPECT_GT(red_area(picture(body + "position: [50, 50], size: [1e-6, 1e-6]}]")), 10);
  EXPECT_NEAR(red_area(picture(body + "position: [100, 50], size: [100, 0.01]}]")), 120, 3);
}

TEST(ShapePictures, MarksStartAtTheCentreOfMassAndNamesClearTheTop) {
  // Its centre of mass starts at [60, 50], far from its origin.
  const Frame frame = frame_after(30, R"(bounds: 'open', bodies: [{name: 'plank', velocity: [40, 0],
      points: [[10, 45], [110, 45], [110, 55], [10, 55]]}])",
                                  {.title = false, .names = true, .velocity = true}, 1);
  const Line trail = all<Line>(frame).back();
  EXPECT_LT(length(trail.points.front() - Vec2{80, 50}), 1e-9);
  EXPECT_NEAR(trail.points.back().y, 50, 1e-9);
  EXPECT_LT(length(all<Stroke>(frame).at(1).from - Vec2{80, 50}), 1e-9);
  EXPECT_LT(length(all<Label>(frame).at(0).at - Vec2{80, 45 - 6}), 1e-9);
}

TEST(ShapePictures, BetweenStepsABodyTurnsAboutItsCentreOfMass) {
  Scene scene = read_scene(R"({bounds: 'open', bodies: [
      {spin: 60, points: [[90, 40], [110, 40], [110, 60], [90, 60]]}]})");
  scene.world.step();
  const Frame frame = Illustrator().frame(scene.world, viewport_of({0, 0, 200, 100}), 0.5);
  const Contour corners = all<Path>(frame).at(0).contours.at(0);
  EXPECT_LT(length((corners.at(0) + corners.at(2)) / 2 - Vec2{100, 50}), 1e-9);
  const Vec2 side = corners[1] - corners[0];
  EXPECT_NEAR(std::remainder(std::atan2(side.y, side.x) - 0.5, kPi / 2), 0, 1e-9);
}

TEST(ShapePictures, SvgHasOnePathForABodyAndItsHoles) {
  const std::string svg = encode_svg(
      frame_after(0, "bodies: [{color: 'red', position: [100, 50], " + std::string(kFrame) + "}]"));
  const std::size_t start = svg.find("<path d=\"M");
  ASSERT_EQ(start, svg.rfind("<path"));
  const std::string path = svg.substr(start, svg.find('>', start) - start);
  for (const char* part : {"70 20", "130 80", "ZM", "90 40", "110 60", "fill=\"#ff0000\""}) {
    EXPECT_TRUE(contains(path, part));
  }
  EXPECT_FALSE(contains(svg, "<circle"));
}

}  // namespace
}  // namespace carom::draw
