// The real window, on a virtual screen. The tests see only what a user sees: pixels and the title.
// They wait for states and never for times, so a loaded machine slows them and nothing more.
#include "base/vec2.hpp"
#include "sandbox.hpp"
#include "text.hpp"
#include "window/theme.hpp"

#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <optional>
#include <tuple>

namespace carom::app {
namespace {

constexpr Color kMagenta{255, 0, 255};
constexpr Color kGreen{0, 255, 0};

/// A program that runs in a folder of its own until the test ends.
class Background : public Sandbox {
 public:
  Background() = default;
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background() {
    if (process_ != 0 && kill(process_, SIGTERM) == 0) static_cast<void>(end());
  }

  void launch(const std::string& line) { process_ = start(line); }
  [[nodiscard]] Outcome end() { return wait(std::exchange(process_, 0)); }

 private:
  pid_t process_ = 0;
};

/// The pixels of one colour.
struct Patch {
  double area = 0;
  Vec2 middle{};

  [[nodiscard]] bool is_at(Vec2 place) const { return area > 0 && length(middle - place) < 4; }
};

/// The parameter is SDL's renderer: one draws triangles, and the other takes our rasteriser's
/// pixels.
class Window : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    screen_.launch(
        "exec Xvfb -displayfd 3 -screen 0 1000x700x24 -fbdir . -nocursor -noreset "
        "-nolisten tcp 3>number");
    ASSERT_TRUE(eventually([&] { return screen_.read("number").ends_with('\n'); })) << "No Xvfb";
    display_ = "export DISPLAY=:" + screen_.read("number");
  }

  void open(const std::string& arguments) {
    // Graphics drivers keep memory until the end, which a sanitizer would take for leaks of ours.
    carom_.launch(display_ + "SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=" + GetParam() +
                  " ASAN_OPTIONS=detect_leaks=0 exec carom view " + arguments);
    ASSERT_TRUE(eventually([&] { return find(kDarkPanels.panel).area > 0; })) << "No window";
    xdotool("search --name Carom windowfocus");
  }

  void quit() {
    xdotool("key q");
    const Outcome outcome = carom_.end();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  std::string xdotool(const std::string& words) const {
    return user_.run(display_ + "xdotool " + words).out;
  }

  void point_at(Vec2 place, const std::string& then = "") const {
    xdotool("mousemove " + std::to_string(std::lround(place.x)) + ' ' +
            std::to_string(std::lround(place.y)) + ' ' + then);
  }

  [[nodiscard]] std::string title() const { return xdotool("search --name Carom getwindowname"); }
  [[nodiscard]] bool title_gets(std::string_view part) const {
    return eventually([&] { return static_cast<bool>(contains(title(), part)); });
  }

  /// Xvfb keeps its screen in a file that ends with the pixels, as blue, green, red and a spare.
  [[nodiscard]] Patch find(Color color) const {
    constexpr std::size_t kWidth = 1000;
    constexpr std::size_t kPixels = kWidth * 700;
    const std::string file = screen_.read("Xvfb_screen0");
    const auto* pixel = reinterpret_cast<const std::uint8_t*>(&file.at(file.size() - 4 * kPixels));
    Patch patch;
    for (std::size_t index = 0; index < kPixels; ++index, pixel += 4) {
      if (pixel[2] != color.red || pixel[1] != color.green || pixel[0] != color.blue) continue;
      const std::size_t row = index / kWidth;
      patch.middle += {static_cast<double>(index % kWidth), static_cast<double>(row)};
      ++patch.area;
    }
    patch.middle = patch.middle / std::max(patch.area, 1.0);
    return patch;
  }

  /// Once it has shown the same twice, since the screen may be read halfway through a frame.
  [[nodiscard]] Patch find_still(Color color) const {
    Patch patch;
    EXPECT_TRUE(eventually([&] {
      const Patch before = std::exchange(patch, find(color));
      return patch.area > 0 && patch.area == before.area && patch.middle == before.middle;
    }));
    return patch;
  }

  [[nodiscard]] bool comes_to(Color color, Vec2 place) const {
    return eventually([&] { return find(color).is_at(place); });
  }

  /// Opens the field of the control there, and types over its number.
  void type_at(Vec2 place, const std::string& text) const {
    point_at(place, "keydown ctrl click 1 keyup ctrl type -- '" + text + "'");
  }

  /// The world as it is shown, by way of a saved run.
  [[nodiscard]] World saved_world() const {
    xdotool("key ctrl+s");
    std::string name;
    EXPECT_TRUE(eventually([&] {
      for (const std::string& file : carom_.files()) {
        if (file.ends_with(".json")) name = file;
      }
      return !name.empty();
    }));
    const std::string text = carom_.read(name);
    std::filesystem::remove(carom_.path(name));
    return read_scene(text).world;
  }

  [[nodiscard]] Vec2 saved_center() const {
    const World world = saved_world();
    return world.center(world.bodies().at(0));
  }

  /// Where `carom` runs.
  [[nodiscard]] const Sandbox& folder() const { return carom_; }

 private:
  Background screen_;
  Background carom_;
  Sandbox user_;
  std::string display_;
};

TEST_P(Window, DragsPausesRewindsAndReloads) {
  // The shipped spring, with a bob that nothing else on the screen looks like.
  ASSERT_EQ(folder().run("carom new s --from spring").status, 0);
  const std::string scene = folder().read("s.json5");
  ASSERT_NO_FATAL_FAILURE(open("s.json5 --paused --trails 0 --set bodies.bob.color=magenta"));
  ASSERT_TRUE(title_gets("Spring (paused at 0.00 s)"));
  const Patch start = find_still(kMagenta);

  // In slow motion the bob stays under the pointer until it is caught, however long a frame takes.
  point_at(start.middle, "key Down Down Down Down Down Down space mousedown 1");
  const Vec2 aside = start.middle + Vec2{-200, -60};
  point_at(aside, "key Up Up Up Up Up Up");
  ASSERT_TRUE(
      eventually([&] { return find(kMagenta).is_at(aside) && find_still(kMagenta).is_at(aside); }));

  // Let go, it swings back past the place where the spring hangs.
  const double anchor_x = find_still(draw::kPinRed).middle.x;
  xdotool("mouseup 1");
  ASSERT_TRUE(eventually([&] { return find(kMagenta).middle.x > anchor_x - 20; }));

  xdotool("key space");
  ASSERT_TRUE(title_gets("paused"));
  const std::string paused = title();
  EXPECT_FALSE(contains(paused, "0.00 s"));
  xdotool("key Right");
  ASSERT_TRUE(eventually([&] { return title() != paused; }));
  xdotool("key Left");
  ASSERT_TRUE(title_gets(paused));  // So time had stood still, apart from those two steps.

  xdotool("key ctrl+s");
  ASSERT_TRUE(eventually([&] { return find(kSuccess).area > 10'000; }));
  EXPECT_EQ(folder().files().size(), 2U);

  xdotool("key Home");
  ASSERT_TRUE(title_gets("paused at 0.00 s"));
  ASSERT_TRUE(comes_to(kMagenta, start.middle));

  folder().write("s.json5", scene + "oops");
  ASSERT_TRUE(title_gets("mistake in the file"));
  ASSERT_TRUE(eventually([&] { return find(kMistake).area > 10'000; }));
  xdotool("key space");
  ASSERT_TRUE(eventually([&] {
    const Patch bob = find(kMagenta);
    return bob.area > 0 && !bob.is_at(start.middle);
  }));
  xdotool("key space");

  std::string edited = scene;
  edited.replace(edited.find("radius: 15"), 10, "radius: 30");
  edited.replace(edited.find("\"Spring\""), 8, "'弹簧'");
  folder().write("s.json5", edited);
  ASSERT_TRUE(title_gets("弹簧 (paused at 0.00 s) - Carom"));
  ASSERT_TRUE(eventually([&] { return find(kMagenta).area > 3.5 * start.area; }));
  EXPECT_EQ(find(kMistake).area, 0);
  quit();
}

TEST_P(Window, CutsAddsPansZoomsAndOpensFromTheGallery) {
  folder().write("s.json5", R"({gravity: [0, 5000], restitution: 0,
      bodies: [{name: "a", position: [400, 300], radius: 30, color: "magenta"},
               {position: [50, 50], fixed: true}],
      rods: [{from: [400, 100], to: "a", color: "lime", thickness: 8}]})");
  ASSERT_NO_FATAL_FAILURE(open("s.json5"));
  xdotool("key p");  // The plots have the colours of discs too.
  ASSERT_TRUE(eventually([&] { return find(draw::kCoral).area == 0 && find(kGreen).area > 0; }));
  const Patch rod = find_still(kGreen);
  const Patch hanging = find_still(kMagenta);
  point_at(rod.middle - Vec2{60, 0}, "mousedown 3 mousemove_relative 120 0 mouseup 3");
  ASSERT_TRUE(eventually([&] { return find(kMagenta).middle.y > hanging.middle.y + 100; }));
  EXPECT_EQ(find(kGreen).area, 0);

  xdotool("key space Home");
  ASSERT_TRUE(comes_to(kGreen, rod.middle));
  const Vec2 beside = rod.middle + Vec2{120, 0};
  point_at(beside, "key a");
  ASSERT_TRUE(comes_to(draw::body_color(2), beside));

  point_at(rod.middle - Vec2{150, 0}, "mousedown 1 mousemove_relative 50 30 mouseup 1");
  ASSERT_TRUE(comes_to(kMagenta, hanging.middle + Vec2{50, 30}));
  point_at(hanging.middle + Vec2{50, 30}, "click --repeat 4 4");
  ASSERT_TRUE(eventually([&] { return find(kMagenta).area > 4 * hanging.area; }));

  point_at({120, 160}, "key Escape");
  ASSERT_TRUE(eventually([&] { return title() == "Carom\n" && find(kMagenta).area == 0; }));
  xdotool("click 1");
  ASSERT_TRUE(title_gets("Atwood"));
  quit();
}

TEST_P(Window, ShowsAConcaveBodyAndDragsItByAnyPoint) {
  // A key with a green tip, which stands on its heavy head.
  folder().write("s.json5", R"({gravity: [0, 980], restitution: 0, bodies: [
      {position: [300, 560], color: "magenta", shapes: [
        {path: "M-40-40H40V40H-40ZM-20-20V20H20V-20Z", density: 3},
        {position: [110, 0], size: [140, 20]},
        {position: [190, 0], size: [20, 20], color: "lime"}]}]})");
  ASSERT_NO_FATAL_FAILURE(open("s.json5"));
  const Patch key = find_still(kMagenta);
  const Patch tip = find_still(kGreen);
  EXPECT_NEAR(key.area / tip.area, (4800 + 2800) / 400.0, 4);

  const Vec2 beyond = tip.middle - Vec2{0, 250};
  point_at(tip.middle, "mousedown 1 sleep 0.5");
  point_at(beyond);
  ASSERT_TRUE(comes_to(kGreen, beyond));
  EXPECT_TRUE(eventually([&] {
    const Vec2 hanging = find(kMagenta).middle - beyond;
    return std::abs(hanging.x) < 10 && hanging.y > 60;
  }));
  xdotool("mouseup 1");
  quit();
}

TEST_P(Window, TakesATypedNumberOnceAndKeepsItOverARestart) {
  constexpr Vec2 kRestitution{875, 109};
  constexpr Vec2 kFriction{875, 136};
  constexpr Vec2 kGravity{875, 163};
  constexpr Vec2 kMass{875, 529};
  constexpr Vec2 kRadius{875, 554};
  folder().write("s.json5", R"({bodies: [
      {name: "a", position: [400, 300], velocity: [1700, 0], radius: 30, mass: 2, color: "magenta"}]})");
  ASSERT_NO_FATAL_FAILURE(open("s.json5"));

  // At a restitution of 0, it would stop at the first wall.
  type_at(kRestitution, "0,");
  for (const double side : {1, -1, 1, -1}) {
    ASSERT_TRUE(eventually([&] {
      const Patch ball = find(kMagenta);
      return ball.area > 0 && side * (ball.middle.x - 358) > 50;
    }));
  }
  xdotool("type 9999");
  xdotool("key Return space");
  ASSERT_TRUE(title_gets("paused"));

  type_at(kMass, "9.81/6");
  type_at(kGravity, "9,8");  // Each is left for the next.
  type_at(kRadius, "12,5");
  xdotool("key Tab");
  type_at(kFriction, "0.5");
  xdotool("key Escape");
  type_at(kGravity, "1,000");
  xdotool("key Return");
  ASSERT_TRUE(eventually([&] { return find(kMistake).area > 10'000; }));

  const auto numbers = [&] {
    const World world = saved_world();
    const WorldDef def = world.settings();
    const BodyId ball = world.bodies().at(0);
    return std::tuple(def.restitution, def.friction, def.gravity.y, world.mass(ball),
                      world.radius(ball));
  };
  EXPECT_EQ(numbers(), std::tuple(0.9999, 0, 9.8, 9.81 / 6, 12.5));
  xdotool("key r");
  ASSERT_TRUE(title_gets("paused at 0.00 s"));
  EXPECT_EQ(numbers(), std::tuple(0.9999, 0, 9.8, 9.81 / 6, 12.5));
  xdotool("key shift+r");
  EXPECT_EQ(numbers(), std::tuple(0.9999, 0, 9.8, 2, 30));
  quit();
}

TEST_P(Window, PosesInspectsCutsAndRestoresAJoint) {
  constexpr Vec2 kMotorSpeed{875, 531};
  folder().write("s.json5", R"({
      bodies: [{name: "bob", position: [400, 400], radius: 30, color: "magenta"}],
      hinges: [{to: "bob", at: [400, 200], motor: {speed: 1}}]})");
  ASSERT_NO_FATAL_FAILURE(open("s.json5 --paused"));
  const Vec2 hanging = find_still(kMagenta).middle;
  const Vec2 pivot = find_still(draw::kPinRed).middle;
  const double arm = length(hanging - pivot);

  // It stays on its circle, though the pointer leaves that.
  point_at(hanging, "mousedown 1 sleep 0.5");
  point_at(pivot + Vec2{1.2 * arm, 0});
  ASSERT_TRUE(comes_to(kMagenta, pivot + Vec2{arm, 0}));
  xdotool("mouseup 1");

  point_at(pivot, "click 1");
  ASSERT_TRUE(eventually([&] { return find(draw::kRose).area > 0; }));  // The plot of its torque.
  type_at(kMotorSpeed, "-2,5");
  xdotool("key Return Right Right");
  ASSERT_TRUE(title_gets("paused at 0.03 s"));
  const World changed = saved_world();
  EXPECT_EQ(changed.motor(changed.joints().at(0)), Motor{.speed = -2.5});

  point_at(pivot - Vec2{40, 0}, "mousedown 3 mousemove_relative 80 0 mouseup 3");
  ASSERT_TRUE(eventually([&] { return find(draw::kPinRed).area == 0; }));
  xdotool("key Left");
  ASSERT_TRUE(comes_to(draw::kPinRed, pivot));
  xdotool("key Delete");
  ASSERT_TRUE(eventually([&] { return find(draw::kPinRed).area == 0; }));
  quit();
}

TEST_P(Window, TeachesALessonWithYUp) {
  constexpr Vec2 kHeight{875, 129};
  constexpr Vec2 kAnswer{630, 85};
  constexpr Vec2 kOwnPlot{320, 468};
  constexpr Vec2 kFormula{430, 468};
  constexpr Vec2 kRulerEnd{387, 193};
  folder().write("s.json5", R"({title: "Drop", question: "When?", answer: "After √(2h/g).", y: "up",
      units: {time: "µs"}, size: [8, 6], gravity: [0, -10], parameters: {h: {value: 2.25, min: 1, max: 5.5}},
      bodies: [{name: "ball", position: [4, "h"], radius: 0.25, color: "magenta"}],
      until: "ball.y < 1", plots: [{y: "ball.y"}]})");
  ASSERT_NO_FATAL_FAILURE(open("s.json5"));
  ASSERT_TRUE(title_gets("Drop (paused at 0.50 µs)"));
  const Vec2 ball = find_still(kMagenta).middle;
  EXPECT_GT(ball.y, 330);

  type_at(kHeight, "4.2");
  xdotool("key Return");
  ASSERT_TRUE(title_gets("paused at 0.80 µs"));
  point_at(kHeight, "mousedown 1 sleep 0.3 mousemove_relative 100 0 sleep 0.3 mouseup 1");
  ASSERT_TRUE(title_gets("paused at 0.95 µs"));

  // Its letters are also the keys of overlays, and one would quit.
  EXPECT_EQ(find(draw::kViolet).area, 0);
  point_at(kOwnPlot, "click 1 sleep 0.3");
  point_at(kFormula, "click 1 type 'ball.x; 2; 3; sqrt(t)'");
  xdotool("key Return");
  ASSERT_TRUE(eventually([&] { return find(draw::kViolet).area > 0; }));

  // An end of the ruler is taken before the body that it has been put on.
  xdotool("sleep 0.3 key m sleep 0.3");
  point_at(kRulerEnd, "mousedown 1 sleep 0.3");
  point_at(ball,
           "sleep 0.3 mouseup 1 sleep 0.3 mousedown 1 sleep 0.3 mousemove_relative 90 0 sleep 0.3 "
           "mouseup 1 key m");
  EXPECT_NEAR(saved_center().x, 4, 1e-9);
  point_at(ball, "mousedown 1 sleep 0.3 mousemove_relative 0 -100 sleep 0.3 mouseup 1");
  ASSERT_TRUE(comes_to(kMagenta, ball - Vec2{0, 100}));
  EXPECT_NEAR(saved_center().y, 3, 0.1);

  EXPECT_EQ(find(kDarkPanels.answer).area, 0);
  point_at(kAnswer, "click 1");
  ASSERT_TRUE(eventually([&] { return find(kDarkPanels.answer).area > 0; }));
  xdotool("key b");
  ASSERT_TRUE(eventually(
      [&] { return find(kLightPanels.panel).area > 100'000 && find(draw::kPaper).area > 50'000; }));
  quit();
}

INSTANTIATE_TEST_SUITE_P(, Window, testing::Values("opengl", "software"),
                         [](const auto& each) { return each.param; });

TEST(NoDisplay, IsReportedWithTheWayToAFilm) {
  const Outcome outcome =
      Sandbox().run("ASAN_OPTIONS=detect_leaks=0 SDL_VIDEODRIVER=offscreen carom view cloth");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.err, "there is no display"));
  EXPECT_TRUE(contains(outcome.err, "carom run cloth --out film.gif"));
}

}  // namespace
}  // namespace carom::app
