// What a picture shows, which way up, in which colours, and in print.
#include "base/vec2.hpp"
#include "draw/framing.hpp"
#include "draw/pdf.hpp"
#include "draw/svg.hpp"
#include "pictures.hpp"
#include "sandbox.hpp"
#include "text.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

namespace carom::draw {
namespace {

constexpr const char* kEveryShape =
    R"(size: [200, 100], background: 'black', overlays: {title: false},
    bodies: [{position: [30, 20], color: 'red', angle: 1}, {position: [80, 30], sides: 3, radius: 14, color: 'red'},
             {position: [150, 70], points: [[0, 0], [30, 0], [30, 20], [15, 5], [0, 20]], color: 'red'}],
    walls: [{center: [100, 50], radius: 40, angles: [0.2, 2], thickness: 4, color: 'red'},
            {center: [170, 25], radius: 12, thickness: 3, color: 'red'},
            {points: [[10, 60], [40, 90], [60, 70]], thickness: 5, color: 'red'}],
    forces: [{type: 'fluid', linear: 1, region: [0, 0, 60, 40]}])";

/// The mean of each pixel's difference in red, from 0 to 255.
double mean_difference(const Image& image, const auto& red_at) {
  double sum = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) sum += std::abs(pixel(image, x, y).red - red_at(x, y));
  }
  return sum / static_cast<double>(image.pixels.size());
}

TEST(YUp, MirrorsEveryShape) {
  const Image down = rasterize(frame_at(0, kEveryShape));
  Frame frame = frame_at(0, kEveryShape);
  frame.viewport.y = YAxis::kUp;
  EXPECT_LT(
      mean_difference(rasterize(frame), [&](int x, int y) { return pixel(down, x, 99 - y).red; }),
      0.01);
}

TEST(YUp, TrianglesLieWhereThePixelsDo) {
  const Color red{255, 0, 0};
  for (const Shape& shape : std::initializer_list<Shape>{
           Stroke{{20, 10}, {150, 40}, 5, red}, Arc{{100, 20}, 30, {0.2, 2.9}, 3, red},
           Polygon{{{20, 20}, {90, 30}, {40, 45}}, red},
           Path{{{{20, 5}, {90, 10}, {80, 40}, {20, 45}}}, red}}) {
    Frame frame{.viewport = viewport_of({0, 0, 200, 100}), .shapes = {shape}};
    frame.viewport.y = YAxis::kUp;
    Mesh mesh;
    tessellate(frame, mesh);
    EXPECT_NEAR(painted_area(mesh) / red_area(rasterize(frame)), 1, 0.04) << shape.index();
    for (const Vertex& vertex : mesh.vertices) {
      EXPECT_NEAR(vertex.y, 70, 26) << shape.index();
    }
  }
}

TEST(YUp, KeepsTextUprightAndNamesAbove) {
  const auto named_at = [](const std::string& y, const std::string& place) {
    return frame_at(0, "y: '" + y +
                           "', size: [200, 100], title: 'Tag', overlays: {names: true}, bodies: "
                           "[{name: 'Pq', position: " +
                           place + "}]");
  };
  const Frame up = named_at("up", "[120, 30]");
  EXPECT_EQ(rasterize(up).pixels, rasterize(named_at("down", "[120, 70]")).pixels);
  const std::string svg = encode_svg(up);
  EXPECT_TRUE(contains(svg, R"(viewBox="0 -100 200 100")"));
  EXPECT_TRUE(contains(svg, "<g transform=\"scale(1 -1)\">\n"));
  EXPECT_TRUE(contains(svg, R"(<circle cx="120" cy="30")"));
  EXPECT_TRUE(contains(svg, "translate(120 46) scale(1 -1)"));
  EXPECT_EQ(up.viewport.to_scene({120, 70}), (Vec2{120, 30}));
}

Extent extent_in_view(const Box& view) {
  return {{view.x, view.y}, {view.x + view.width, view.y + view.height}};
}

TEST(Framing, HoldsTheWholeRunAtAnyScale) {
  for (const std::string unit : {"1e-10", "1", "1e11"}) {
    Scene scene =
        read_scene("{parameters: {u: " + unit + R"(}, bounds: 'open', gravity: [0, '-10 * u'],
        walls: [{points: [['-1e5 * u', '-2 * u'], ['1e5 * u', '-2 * u']]}],
        bodies: [{radius: 'u / 10', mass: 1, velocity: ['10 * u', '15 * u']}]})");
    const Box view = view_of(scene, 180);
    EXPECT_NEAR(view.width / std::stod(unit), 35, 5);
    for (; scene.world.steps() <= 180; scene.world.step()) {
      ASSERT_TRUE(extent_in_view(view).contains(scene.world.center(scene.world.bodies()[0])));
    }
  }
}

TEST(Framing, LeavesAScenesOwnAreaAlone) {
  for (const std::string keys : {"bodies: [{position: [400, 300], velocity: [900, 0]}]",
                                 "scatter: [{count: 50, radius: 0.5}]", "title: 'Empty'",
                                 "bodies: [{position: [400, -50]}, {position: [400, 500]}]",
                                 "emitters: [{position: [400, 50], rate: 9}]",
                                 "size: [800, 600], bodies: [{position: [1, 1], radius: 0.1}]"}) {
    EXPECT_EQ(view_of(read_scene("{bounds: 'open', " + keys + '}'), 600), (Box{0, 0, 800, 600}))
        << keys;
  }
}

TEST(Framing, GrowsForTheEndOfARunThatWasTooLongToForesee) {
  Scene scene = read_scene("{bounds: 'open', bodies: [{radius: 0.1, velocity: [-1, 1]}]}");
  const Box view = view_of(scene, 40'000);
  while (scene.world.steps() < 40'000) scene.world.step();
  const Vec2 end = scene.world.center(scene.world.bodies()[0]);
  EXPECT_FALSE(extent_in_view(view).contains(end));
  EXPECT_TRUE(extent_in_view(updated_view(scene, view)).contains(end));
}

TEST(PlayingSpeed, IsTheScenesOrOneThatCanBeWatched) {
  EXPECT_EQ(playing_speed(read_scene("{rate: 1000}")), 1);
  EXPECT_EQ(playing_speed(read_scene("{rate: 1e15, speed: 3e-13}")), 3e-13);
  EXPECT_DOUBLE_EQ(playing_speed(read_scene("{rate: 1e15}")), 6e-14);
  EXPECT_DOUBLE_EQ(playing_speed(read_scene("{rate: 1e-4, duration: 3e7}")), 3e6);
}

TEST(LightTheme, IsInkOnPaperOnWhichAWhiteBodyShows) {
  const Frame frame =
      frame_at(0, "theme: 'light', title: 'T', bodies: [{position: [400, 300], color: 'white'}]");
  const Image image = rasterize(frame);
  EXPECT_EQ(pixel(image, 200, 300), kPaper);
  EXPECT_LT(pixel(image, 409, 300).red, 200);
  EXPECT_TRUE(is_dark(all<Label>(frame).at(0).color));
  const Frame wall = frame_at(
      0, "theme: 'light', bounds: 'open', walls: [{points: [[0, 0], [9, 9]], color: 'white'}]");
  EXPECT_LT(luma_of(all<Line>(wall).at(0).color), 130);
}

TEST(LightTheme, FlagReplacesOnlyABackgroundThatIsDark) {
  const Sandbox folder;
  folder.write("s.json", "{background: 'navy'}");
  const auto background = [&](const std::string& flags) {
    EXPECT_EQ(folder.run("carom run s.json --seconds 0 --out s.svg " + flags).status, 0);
    const std::string svg = folder.read("s.svg");
    return svg.substr(svg.find("fill=") + 6, 7);
  };
  EXPECT_EQ(background("--theme light"), "#ffffff");
  EXPECT_EQ(background("--theme dark"), "#000080");
  EXPECT_EQ(background("--theme light --set background=ivory"), "#fffff0");
  EXPECT_TRUE(
      contains(folder.run("carom run s.json --theme pale").err, R"(must be "light" or "dark")"));
}

TEST(Pdf, ShowsWhatThePixelsShow) {
  const Sandbox folder;
  const std::string huge = R"(size: [200, 100], bounds: 'open', background: 'black',
      walls: [{points: [[-1e12, 9], [1e12, 9]], color: 'red'}],
      bodies: [{position: [100, 1000000060], radius: 1e9, color: 'red'}, {position: [1e20, 0]},
               {position: [-1e8, 30], size: [200000100, 10], color: 'red'}])";
  for (const std::string& keys :
       {std::string(kEveryShape), kEveryShape + std::string(", y: 'up'"), huge}) {
    const Frame frame = frame_at(0, keys);
    folder.write("a.pdf", encode_pdf(frame));
    const std::string ppm = folder.run("pdftoppm -r 96 a.pdf").out;
    ASSERT_TRUE(ppm.starts_with("P6\n200 100\n255\n"));
    const auto red_at = [&](int x, int y) {
      return static_cast<std::uint8_t>(ppm.at(15 + 3 * static_cast<std::size_t>(200 * y + x)));
    };
    EXPECT_LT(mean_difference(rasterize(frame), red_at), 3);
  }
}

TEST(Pdf, KeepsTheTextOfPicturesAndPlots) {
  const Sandbox folder;
  folder.write("s.json", R"({title: "Wurf \\) 台球\uffff", y: "up", overlays: {names: true},
      bodies: [{name: "ball", position: [400, 300]}]})");
  ASSERT_EQ(folder.run("carom run s.json --seconds 1 --out a.pdf --plot energy b.pdf").status, 0);
  const std::string picture = folder.run("pdftotext a.pdf -").out;
  EXPECT_TRUE(contains(picture, "Wurf \\) 台球"));
  EXPECT_TRUE(contains(picture, "ball"));
  EXPECT_TRUE(contains(folder.run("pdftotext b.pdf -").out, "kinetic"));
}

}  // namespace
}  // namespace carom::draw
