#include "draw/frame.hpp"
#include "draw/palette.hpp"
#include "draw/raster.hpp"

#include <carom/error.hpp>
#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <numbers>
#include <string>

namespace carom::draw {
namespace {

constexpr double kPi = std::numbers::pi;

/// A black picture of 200 × 100, with the scene's further `keys`.
Image picture(const std::string& keys) {
  return rasterize(frame_of(read_scene("{size: [200, 100], background: 'black', " + keys + '}')));
}

Color pixel(const Image& image, std::size_t x, std::size_t y) {
  return image.pixels.at(y * static_cast<std::size_t>(image.width) + x);
}

/// In pixels.
double red_area(const Image& image) {
  double area = 0;
  for (const Color color : image.pixels) area += color.red / 255.0;
  return area;
}

std::pair<int, int> picture_size(std::string_view scene) {
  const Viewport viewport = viewport_of(read_scene(scene));
  return {viewport.width, viewport.height};
}

TEST(Pictures, AreTrueToScaleOnlyAtEverydaySizes) {
  EXPECT_EQ(picture_size("{size: [200, 50]}"), std::pair(200, 50));
  EXPECT_EQ(picture_size("{size: [4096, 50]}"), std::pair(4096, 50));
  EXPECT_EQ(picture_size("{size: [8, 6]}"), std::pair(800, 600));
  EXPECT_EQ(picture_size("{view: [-2e11, -1e11, 4e11, 2e11]}"), std::pair(800, 400));
  EXPECT_EQ(picture_size("{size: [1e9, 1]}"), std::pair(800, 1));
  EXPECT_THROW(picture_size("{size: [1, 1e9]}"), Error);
}

TEST(Pictures, DiscCoversItsAreaWithASoftEdge) {
  const Image image = picture("bodies: [{position: [50.5, 40.5], radius: 20, color: 'red'}]");
  EXPECT_NEAR(red_area(image), kPi * 20 * 20, 1);
  EXPECT_EQ(pixel(image, 50, 40), (Color{255, 0, 0}));
  EXPECT_EQ(pixel(image, 70, 40), (Color{128, 0, 0}));
  EXPECT_EQ(pixel(image, 71, 40), (Color{0, 0, 0}));
}

TEST(Pictures, WallsCoverTheirThickness) {
  const std::string paint = ", thickness: 6, color: 'red'}]";
  EXPECT_NEAR(red_area(picture("walls: [{center: [100, 50], radius: 40" + paint)), 2 * kPi * 40 * 6,
              2);
  EXPECT_NEAR(red_area(picture("walls: [{points: [[20, 20], [100, 80]]" + paint)),
              100 * 6 + kPi * 3 * 3, 1);
  EXPECT_NEAR(red_area(picture("walls: [{points: [[0, 50], [200, 50]], color: 'red'}]")), 200 * 2,
              1);
}

TEST(Pictures, TranslucentWallIsEvenAtItsJoins) {
  const Image image = picture(
      "walls: [{points: [[20, 20], [80, 20], [80, 80]], thickness: 8, color: '#ff000080'}]");
  EXPECT_EQ(pixel(image, 50, 20), (Color{128, 0, 0}));
  EXPECT_EQ(pixel(image, 80, 20), (Color{128, 0, 0}));
}

TEST(Pictures, EdgesKeepTheirColourOnATransparentBackground) {
  const Image image = rasterize(frame_of(
      read_scene("{background: 'transparent', bodies: [{position: [50.5, 50.5], color: 'red'}]}")));
  EXPECT_EQ(pixel(image, 60, 50), (Color{255, 0, 0, 128}));
  EXPECT_EQ(pixel(image, 70, 50).alpha, 0);
}

TEST(Pictures, WrappedDiscShowsInAllFourCorners) {
  const Image image = picture("bounds: 'wrap', bodies: [{position: [3, 98], color: 'red'}]");
  EXPECT_NEAR(red_area(image), kPi * 10 * 10, 1);
  EXPECT_EQ(pixel(image, 199, 0), (Color{255, 0, 0}));
}

TEST(Pictures, ShapesOfAnySizeAndDistanceAreDrawnRight) {
  const std::string body = "bounds: 'open', bodies: [{color: 'red', ";
  EXPECT_NEAR(red_area(picture(body + "position: [100, 1000000060], radius: 1e9}]")), 200 * 40, 1);
  EXPECT_EQ(red_area(picture(body + "position: [1e20, -1e20]}]")), 0);
  EXPECT_GT(red_area(picture(body + "position: [50, 50], radius: 1e-6}]")), 1);
}

TEST(Pictures, BoundsShowInAWiderView) {
  const Image image = picture("view: [-50, -50, 300, 200]");
  EXPECT_EQ(pixel(image, 49, 100), wall_color({0, 0, 0}));
  EXPECT_EQ(pixel(image, 50, 100), (Color{0, 0, 0}));
}

TEST(Pictures, SpokeShowsTheAngleWhereThereIsFriction) {
  const std::string body = "bodies: [{position: [50, 50], radius: 30, color: 'white', ";
  const Image turned = picture(body + "angle: 1.5708}]");  // From x toward y: down.
  EXPECT_LT(pixel(turned, 50, 65).red, 200);
  EXPECT_EQ(pixel(turned, 65, 50).red, 255);
  EXPECT_LT(pixel(picture(body + "friction: 0.5}]"), 65, 50).red, 200);
  EXPECT_EQ(pixel(picture(body + "}]"), 65, 50).red, 255);
}

}  // namespace
}  // namespace carom::draw
