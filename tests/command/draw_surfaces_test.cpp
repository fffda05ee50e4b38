// Pictures of arcs, belts, one-way surfaces and sensors.
#include "draw/svg.hpp"
#include "pictures.hpp"
#include "text.hpp"

#include <gtest/gtest.h>

#include <string>

namespace carom::draw {
namespace {

struct Chevron {
  Vec2 tip;
  Vec2 way;  // Of unit length.
};

std::vector<Chevron> chevrons_in(const Frame& frame, Color color) {
  std::vector<Chevron> found;
  for (const Line& line : all<Line>(frame)) {
    if (line.color != color || line.points.size() != 3) continue;
    const Vec2 way = line.points[1] - (line.points[0] + line.points[2]) / 2;
    found.push_back({line.points[1], way / length(way)});
  }
  return found;
}

Frame red_arc(const std::string& keys) {
  return frame_after(0, "bounds: 'open', walls: [{color: 'red', thickness: 6, " + keys + "}]");
}

TEST(SurfacePictures, ArcCoversItsAreaInPixelsAndInTriangles) {
  for (const auto& [angles, sweep] :
       {std::pair("[0, 1]", 1.0), std::pair("[-2, 2.5]", 4.5), std::pair("[3, -3]", 2 * kPi - 6),
        std::pair("[40, 43]", 3.0)}) {
    const Frame frame = red_arc(std::string("center: [100, 50], radius: 40, angles: ") + angles);
    const double band = 40 * sweep * 6;
    EXPECT_NEAR(red_area(rasterize(frame)), band + 9 * kPi, 3) << angles;
    Mesh mesh;
    tessellate(frame, mesh);
    // Each end is a whole disc there, half of which lies over the band.
    EXPECT_NEAR(painted_area(mesh), band + 18 * kPi, 4) << angles;
  }
}

TEST(SurfacePictures, ArcLiesWhereTheEngineHasItAtAnySize) {
  const Frame bowl = red_arc("center: [100, 50], radius: 40, angles: [0, 3.14]");
  EXPECT_EQ(pixel(rasterize(bowl), 100, 90).red, 255);
  EXPECT_EQ(pixel(rasterize(bowl), 100, 10).red, 0);
  EXPECT_TRUE(contains(encode_svg(bowl), "d=\"M140 50A40 40 0 0 1 120"));

  // Only its two ends are in view, with a gap of 100 between them.
  const Frame huge =
      red_arc("center: [100, 1000050], radius: 1e6, angles: [-1.570746327, -1.570846327]");
  EXPECT_NEAR(red_area(rasterize(huge)), 600 + 9 * kPi, 3);
  Mesh mesh;
  tessellate(huge, mesh);
  EXPECT_LT(mesh.vertices.size(), 200U);
}

TEST(SurfacePictures, BeltsChevronsPointAndRideTheWayThatItRuns) {
  for (const double speed : {30, -30}) {
    const std::string belt =
        "walls: [{points: [[180, 50], [20, 50]], surface_speed: " + std::to_string(speed) + "}]";
    const Chevron first = chevrons_in(frame_after(0, belt), drive_color({})).at(2);
    const Chevron later = chevrons_in(frame_after(6, belt), drive_color({})).at(2);
    EXPECT_LT(length(first.way + Vec2{speed / 30, 0}), 1e-9);
    EXPECT_LT(length(later.tip - first.tip + Vec2{speed / 10, 0}), 1e-9);
  }
}

TEST(SurfacePictures, BeltRunsRoundBodiesAndRingsAsPositiveSpinWould) {
  for (const char* thing : {"bodies: [{position: [100, 50], radius: 30",
                            "bodies: [{position: [100, 50], size: [90, 40], angle: 2",
                            "walls: [{center: [100, 50], radius: 30"}) {
    const std::vector<Chevron> marks =
        chevrons_in(frame_after(0, thing + std::string(", surface_speed: 5}]")), drive_color({}));
    EXPECT_GT(marks.size(), 4U);
    for (const auto& [tip, way] : marks) EXPECT_GT(cross(tip - Vec2{100, 50}, way), 19) << thing;
  }
}

TEST(SurfacePictures, OneWayChevronsPointTheWayThroughAndTurnWithTheirBody) {
  for (const char* thing :
       {"walls: [{points: [[20, 50], [180, 50]], one_way: [0, -3]}]",
        "bodies: [{position: [100, 50], size: [10, 160], angle: 1.5707963, one_way: [-1, 0]}]"}) {
    const std::vector<Chevron> marks = chevrons_in(frame_after(0, thing), ink_color({}));
    EXPECT_EQ(marks.size(), 6U);
    for (const auto& [tip, way] : marks) {
      EXPECT_LT(length(way - Vec2{0, -1}), 1e-6);
      EXPECT_NEAR(tip.y, 50, 3);
    }
  }
}

TEST(SurfacePictures, SensorShowsWhatIsBehindItAndHasADashedEdge) {
  for (const char* shape : {"radius: 30", "size: [60, 60]"}) {
    const Frame frame =
        frame_after(0, R"(bounds: 'open', bodies: [{position: [100, 50], color: 'red'},
        {position: [100, 50], color: 'blue', sensor: true, )" +
                           std::string(shape) + "}]");
    const Color middle = pixel(rasterize(frame), 100, 50);
    EXPECT_TRUE(middle.red > 200 && middle.blue > 30) << shape;
    EXPECT_GT(all<Stroke>(frame).size(), 20U);
  }
}

TEST(SurfacePictures, OfACompoundOnlyTheSensorShapeIsSeeThrough) {
  const Image image = picture(R"(bodies: [{position: [100, 50], color: 'red',
      shapes: [{size: [40, 40]}, {size: [40, 40], position: [40, 0], sensor: true}]}])");
  EXPECT_EQ(pixel(image, 100, 50).red, 255);
  EXPECT_NEAR(pixel(image, 140, 50).red, 45, 2);
}

TEST(SurfacePictures, MarksCostOnlyWhatIsInView) {
  const Frame frame = frame_after(0, R"(bounds: 'open',
      walls: [{points: [[-1e12, 50], [1e12, 50]], surface_speed: 1, one_way: [0, -1]}],
      bodies: [{position: [0, 1000000080], size: [2e9, 2e9], sensor: true}])");
  EXPECT_GT(frame.shapes.size(), 40U);
  EXPECT_LT(frame.shapes.size(), 200U);
}

}  // namespace
}  // namespace carom::draw
