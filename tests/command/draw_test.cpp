#include "base/vec2.hpp"
#include "draw/illustrator.hpp"
#include "draw/mesh.hpp"
#include "draw/plots.hpp"
#include "draw/raster.hpp"
#include "draw/svg.hpp"
#include "draw/text.hpp"
#include "draw/typography.hpp"
#include "pictures.hpp"
#include "text.hpp"

#include <carom/error.hpp>
#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <numbers>
#include <string>

namespace carom::draw {
namespace {

double length_of(const Line& line) {
  double sum = 0;
  for (std::size_t end = 1; end < line.points.size(); ++end) {
    sum += length(line.points[end] - line.points[end - 1]);
  }
  return sum;
}

std::pair<int, int> picture_size(std::string_view scene) {
  const Viewport viewport = viewport_of(look_of(read_scene(scene)).view);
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
  const Image image =
      picture("background: 'transparent', bodies: [{position: [50.5, 50.5], color: 'red'}]");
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

TEST(Pictures, SpringIsACoilFromAPinAndStretchesWithoutGainingTurns) {
  const auto spring_to = [](const std::string& x) {
    return frame_after(
        0, "bounds: 'open', bodies: [{name: 'a', position: [" + x +
               ", 50]}], springs: [{from: [20, 50], to: 'a', length: 90, stiffness: 1}]");
  };
  const Line relaxed = all<Line>(spring_to("110")).at(0);
  const Line stretched = all<Line>(spring_to("190")).at(0);
  EXPECT_EQ(stretched.points.front(), (Vec2{20, 50}));
  EXPECT_EQ(stretched.points.back(), (Vec2{190, 50}));
  EXPECT_EQ(stretched.points.size(), relaxed.points.size());
  EXPECT_GT(length_of(relaxed), 3 * 90);
  EXPECT_EQ(pixel(rasterize(spring_to("110")), 20, 53), kPinRed);
}

TEST(Pictures, SlackRopeHangsAtItsFullLength) {
  const Line rope = all<Line>(frame_after(0, R"(bounds: 'open', gravity: [0, 9],
      bodies: [{name: 'a', position: [120, 20]}], ropes: [{from: [20, 20], to: 'a', length: 150}])"))
                        .at(0);
  EXPECT_NEAR(length_of(rope), 150, 0.1);
  EXPECT_GT(rope.points[rope.points.size() / 2].y, 60);
}

TEST(Pictures, FluidTintsItsRegion) {
  const Image image = picture("forces: [{type: 'fluid', linear: 1, region: [0, 60, 1e9, 1e9]}]");
  EXPECT_EQ(pixel(image, 100, 59), Color{});
  EXPECT_GT(pixel(image, 100, 60).blue, 30);
}

TEST(Overlays, ArrowsAndColoursFollowTheVelocity) {
  const Frame frame = frame_after(
      0,
      "bodies: [{position: [50, 20], velocity: [10, 0]}, {position: [50, 50], velocity: [0, 5]}]",
      {.velocity = true, .speed = true});
  const std::vector<Polygon> heads = all<Polygon>(frame);
  EXPECT_NEAR(length(heads.at(0).corners[0] - Vec2{50 + kFullArrow, 20}), 0, 1e-9);
  EXPECT_NEAR(length(heads.at(1).corners[0] - Vec2{50, 50 + kFullArrow / 2}), 0, 1e-9);
  EXPECT_EQ(all<Disc>(frame).at(0).color, kSpeedRamp[4]);
  EXPECT_EQ(all<Disc>(frame).at(1).color, kSpeedRamp[2]);
  EXPECT_EQ(all<Label>(frame).at(0).text, "speed 0 to 10");
}

TEST(Overlays, TensionTellsAPullFromAPush) {
  const std::vector<Stroke> rods = all<Stroke>(frame_after(5, R"(gravity: [0, 10],
      bodies: [{name: 'a', position: [50, 50], mass: 1}, {name: 'b', position: [150, 50], mass: 1}],
      rods: [{from: [50, 10], to: 'a'}, {from: [150, 90], to: 'b'}])",
                                                           {.tension = true}));
  EXPECT_EQ(rods.at(1).color, kPinRed);  // The first stroke lies under the key.
  EXPECT_EQ(rods.at(2).color, kCornflower);
}

TEST(Overlays, TrailIsAsLongAsAskedAndBreaksAtAWrappingEdge) {
  const Image image = rasterize(frame_after(
      120, "bounds: 'wrap', bodies: [{position: [30, 50], velocity: [100, 0], color: 'red'}]", {},
      1));
  EXPECT_GT(pixel(image, 10, 50).red, pixel(image, 190, 50).red);
  EXPECT_GT(pixel(image, 190, 50).red, pixel(image, 150, 50).red);
  EXPECT_GT(pixel(image, 150, 50).red, 0);
  EXPECT_EQ(pixel(image, 120, 50).red, 0);
}

TEST(Text, AnyScriptHasItsOwnGlyphsOrACleanBox) {
  const auto pixels = [](const char* text) {
    return set_in_type({.text = text, .size = 20}, 1).image.pixels;
  };
  EXPECT_EQ(missing_glyphs("台球 Бильярд بلياردو"), "");
  EXPECT_NE(pixels("台"), pixels("球"));
  EXPECT_EQ(missing_glyphs("a\U0010FFFDb\U0010FFFD"), "\U0010FFFD");
  EXPECT_EQ(pixels("a\U0010FFFD"), pixels("a□"));
}

TEST(Text, IsNeverMarkup) {
  const auto advance = [](const char* text) {
    return set_in_type({.text = text, .size = 20}, 1).advance;
  };
  EXPECT_GT(advance("<i>a</i>"), 3 * advance("a"));
  EXPECT_GT(advance("&amp;"), 2 * advance("&"));
}

TEST(Text, IsCutAndBrokenBetweenCharacters) {
  EXPECT_EQ(elided("台球台球", 4), "台球台球");
  EXPECT_EQ(elided("台球台球", 3), "台球…");
  EXPECT_EQ(wrapped("台球 台球台球台", 4),
            (std::vector<std::string_view>{"台球 ", "台球台球", "台"}));
  EXPECT_EQ(brief(-0.123456), "−0.1235");
  EXPECT_EQ(brief(1.5e9), "1.5×10⁹");
}

TEST(Svg, KeepsTheScenesUnitsAndItsText) {
  const std::string svg =
      encode_svg(frame_after(0, R"(view: [0, 0, 4e-3, 2e-3], title: '球<&\u0001\uffff',
      walls: [{center: [9, 9], radius: 1}], bounds: 'wrap',
      bodies: [{position: [1e-4, 1.25e-3], radius: 2e-4, color: '#ff000080'}])"));
  EXPECT_TRUE(contains(svg, R"(width="800" height="400" viewBox="0 0 0.004 0.002")"));
  EXPECT_TRUE(contains(svg, "<title>球&#60;&#38; \uFFFD</title>"));
  EXPECT_TRUE(contains(svg, ">球&#60;&#38; \uFFFD</text>"));
  EXPECT_TRUE(contains(
      svg, R"(<circle cx="0.0001" cy="0.00125" r="0.0002" fill="#ff0000" fill-opacity="0.502"/>)"));
  EXPECT_EQ(svg.find("<circle"), svg.rfind("<circle"));
}

TEST(Mesh, CoversWhatTheRasteriserCovers) {
  const Color red{255, 0, 0};
  Line arc{.width = 6, .color = red};
  for (int point = 0; point <= 30; ++point) {
    arc.points.push_back(Vec2{100, 50} + 40 * Vec2{std::cos(point / 6.0), std::sin(point / 6.0)});
  }
  for (const Shape& shape : std::initializer_list<Shape>{
           Disc{{100, 50}, 7, red}, Disc{{100, 50}, 45, red}, Ring{{100, 50}, 30, 4, red}, arc,
           Stroke{{20, 20}, {150, 70}, 5, red}, Polygon{{{20, 20}, {90, 30}, {40, 80}}, red}}) {
    const Frame frame{.viewport = viewport_of({0, 0, 200, 100}), .shapes = {shape}};
    Mesh mesh;
    tessellate(frame, mesh);
    EXPECT_NEAR(painted_area(mesh) / red_area(rasterize(frame)), 1, 0.04) << shape.index();
  }
}

TEST(Mesh, TakesFourVerticesADiscAndStaysNearTheViewport) {
  Mesh mesh;
  tessellate(frame_after(0, "bounds: 'open', scatter: [{count: 500, radius: 1}]"), mesh);
  EXPECT_EQ(mesh.vertices.size(), 4 * 500U);

  tessellate(frame_after(0, R"(bounds: 'open', walls: [{points: [[-1e12, 9], [1e12, 9]]}],
      bodies: [{position: [100, 1000000060], radius: 1e9}, {position: [1e20, 0]}])"),
             mesh);
  EXPECT_GT(mesh.vertices.size(), 8U);
  EXPECT_LT(mesh.vertices.size(), 100U);
  for (const Vertex& vertex : mesh.vertices) EXPECT_LT(length({vertex.x, vertex.y}), 400);
}

std::string tick_texts(Range range) {
  const Ticks ticks = ticks_over(range, 5, true);
  std::string texts;
  for (const Ticks::Tick& tick : ticks.ticks) texts += tick.text + ' ';
  return texts + ticks.factor;
}

TEST(Plots, TicksAreRoundAtAnyScale) {
  EXPECT_EQ(tick_texts({-0.13, 0.29}), "−0.2 −0.1 0.0 0.1 0.2 0.3 ");
  EXPECT_EQ(tick_texts({-1e-3, 7.7e10}), "0 20 40 60 80 ×10⁹");
  EXPECT_EQ(tick_texts({0, 2e-5}), "0 5 10 15 20 ×10⁻⁶");
  EXPECT_EQ(tick_texts({100, 100 + 1e-12}), "90 95 100 105 110 ");
  EXPECT_EQ(tick_texts({0, 0}), "0.0 0.2 0.4 0.6 0.8 1.0 ");
}

TEST(Plots, PointsLieLevelWithTheirTicks) {
  const Chart chart{
      .x = {"across"}, .y = {"up"}, .series = {{"path", {}, {{0, 0}, {6, 300}, {10, 500}}}}};
  const Frame frame = frame_of(std::array{chart}, {});
  const std::vector<Label> labels = all<Label>(frame);
  const auto place_of = [&](std::string_view text) {
    const auto found = std::ranges::find(labels, text, &Label::text);
    return found == labels.end() ? Vec2{} : found->at;
  };
  const Vec2 point = all<Line>(frame).at(0).points.at(1);
  EXPECT_NEAR(point.x, place_of("6").x, 0.01);
  EXPECT_NEAR(point.y, place_of("300").y, 6);
  EXPECT_LT(place_of("300").y, place_of("100").y);
  for (const char* text : {"across", "up", "path"}) EXPECT_NE(place_of(text), Vec2{}) << text;
}

TEST(Plots, LongCurveIsThinnedAndKeepsItsPeaks) {
  Curve curve;
  for (int x = 0; x <= 100'000; ++x) curve.add({1.0 * x, x == 54'321 ? 9 : std::sin(x)});
  const std::vector<Vec2> points = curve.points();
  EXPECT_LE(points.size(), 4 * Curve::kMostRuns + 2);
  EXPECT_TRUE(std::ranges::is_sorted(points, {}, &Vec2::x));
  EXPECT_EQ(std::ranges::max(points, {}, &Vec2::y), (Vec2{54'321, 9}));
  EXPECT_EQ(points.back().x, 100'000);
}

TEST(Plots, MixedGasRelaxesOntoTheMaxwellBoltzmannCurve) {
  World world = read_scene(R"({size: [300, 300], scatter: [
      {count: 500, radius: 3, speed: 100, mass: 1}, {count: 500, radius: 3, mass: 9}]})")
                    .world;
  const auto misfit = [&] {
    double sum = 0;
    for (const auto& bin : speed_spread(world).bins)
      sum += std::abs(bin.bodies - bin.expected.value());
    return sum / 1000;
  };
  EXPECT_GT(misfit(), 1);
  while (world.time() < 3) world.step();
  EXPECT_LT(misfit(), 0.2);  // Chance alone leaves about 0.13.
}

}  // namespace
}  // namespace carom::draw
