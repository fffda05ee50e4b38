// What is laid over a scene to see and measure it by.
#include "base/vec2.hpp"
#include "draw/free_body.hpp"
#include "draw/marks.hpp"
#include "draw/ruler.hpp"
#include "draw/strobe.hpp"
#include "draw/typography.hpp"
#include "pictures.hpp"
#include "text.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

namespace carom::draw {
namespace {

constexpr const char* kInSi = "units: {length: 'm', mass: 'kg'}, ";

/// In pixels: the farthest that a point or the middle of a chord is from where it should be.
double worst_of_trail(const Frame& frame, const auto& error_at) {
  double worst = 0;
  for (const Line& line : all<Line>(frame)) {
    for (std::size_t end = 1; end < line.points.size(); ++end) {
      worst = std::max({worst, std::abs(error_at(line.points[end])),
                        std::abs(error_at((line.points[end] + line.points[end - 1]) / 2))});
    }
  }
  return worst * frame.viewport.scale;
}

TEST(Trail, IsAParabolaHoweverLongItIsAndHoweverFewTheSteps) {
  for (const std::string rate : {"60", "2"}) {
    const Frame frame = frame_at(3, "rate: " + rate + R"(, bounds: 'open', size: [40, 20],
        gravity: [0, -10], trails: 1000, bodies: [{radius: 0.1, velocity: [10, 15]}])");
    EXPECT_LT(worst_of_trail(frame, [](Vec2 at) { return at.y - 1.5 * at.x + square(at.x) / 20; }),
              0.3);
    EXPECT_LT(length(all<Line>(frame).at(0).points.back()), 0.1);
  }
}

TEST(Trail, ReachesTheWallThatItBouncedOffWithinAStep) {
  const Frame frame = frame_at(2, R"(rate: 1, size: [400, 200], trails: 9, bounds: 'open',
      walls: [{center: [200, -1000], radius: 1000}],
      bodies: [{position: [50, 100], velocity: [100, -60]}])");
  EXPECT_LT(worst_of_trail(frame, [](Vec2 at) { return at.y - 10 - 0.6 * std::abs(at.x - 200); }),
            1e-6);
  EXPECT_FALSE(all<Line>(frame).empty());
}

TEST(Trail, KeepsItsShapeAndItsLengthOnceItMustBeThinned) {
  // Each of 200 bodies has room for 5,000 marks, and makes 7,200 steps.
  std::string others;
  for (int count = 0; count < 199; ++count)
    others += ", {position: [0, 0], collides: false, radius: 1}";
  const Frame frame = frame_at(120, R"(size: [400, 400], bounds: 'open', trails: 1000, bodies: [
      {name: 'a', position: [300, 200], velocity: [0, 100]})" +
                                        others + R"(],
      rods: [{from: [200, 200], to: 'a'}])");
  EXPECT_LT(worst_of_trail(frame, [](Vec2 at) { return length(at - Vec2{200, 200}) - 100; }), 0.3);
  double total = 0;
  for (const Line& line : all<Line>(frame)) total += draw::length_of(std::span(line.points));
  EXPECT_NEAR(total, 12'000, 20);
}

TEST(StrobePicture, HasImagesAtTheTrueMultiplesThroughABounce) {
  // It falls 5 in the first second, which ends within a step, and rises again.
  const Frame frame = frame_at(13 / 7.0, R"(rate: 7, size: [8, 6], gravity: [0, 10], strobe: 0.12,
      bodies: [{position: [1, 0.7], radius: 0.3, velocity: [2, -0.5]}])");
  const std::vector<Ring> images = all<Ring>(frame);
  ASSERT_EQ(images.size(), 16U);
  const double landing = (0.5 + std::sqrt(0.25 + 100)) / 10;
  for (double time = 0; const Ring& image : images) {
    const double flight = time < landing ? time : 2 * landing - time;
    EXPECT_NEAR(image.center.x, 1 + 2 * time, 1e-9);
    EXPECT_NEAR(image.center.y, 0.7 - 0.5 * flight + 5 * square(flight), 1e-9) << time;
    time += 0.12;
  }
  EXPECT_TRUE(contains(text_in(frame), "an image every 0.12 s"));
}

TEST(StrobePicture, KeepsOnlyTheNewestImages) {
  const std::vector<Ring> images = all<Ring>(frame_at(1, R"(size: [8, 6], strobe: 1e-12,
      bodies: [{position: [1, 1], radius: 0.3, velocity: [2, 0]}])"));
  ASSERT_EQ(images.size(), Strobe::kMostFlashes);
  EXPECT_NEAR(images.front().center.x, 3, 1e-6);
}

TEST(Keys, TensionCoversASwingAndHasNoPushesForARope) {
  // At the bottom it pulls with three times the weight.
  const Frame frame = frame_at(0.73, std::string(kInSi) + R"(size: [4, 3], gravity: [0, 9.81],
      overlays: {tension: true}, bodies: [{name: 'bob', position: [3.5, 0.5], radius: 0.1, mass: 1}],
      ropes: [{from: [2, 0.5], to: 'bob'}])");
  EXPECT_EQ(text_in(frame), "\ntension 0 to 30 N\n");
}

TEST(Keys, AJerkIsSaidToBeOffTheScaleAndDoesNotFlattenIt) {
  const std::string scene = std::string(kInSi) + R"(size: [4, 3], gravity: [0, 10], restitution: 0,
      rate: 10, overlays: {tension: true}, bodies: [
        {name: 'a', position: [1, 1], radius: 0.1, mass: 1}, {name: 'b', position: [3, 0.5], radius: 0.1, mass: 1}],
      ropes: [{from: [1, 0], to: 'a'}, {from: [3, 0], to: 'b', length: 2}])";
  EXPECT_EQ(text_in(frame_at(0.6, scene)), "\ntension 0 to 10 N or more\n");
  EXPECT_EQ(text_in(frame_at(2, scene)), "\ntension 0 to 10 N\n");
}

TEST(Keys, VelocityFollowsTheBodiesAndNotAFallThatCannotHappen) {
  const auto key_of = [](const std::string& keys) {
    return text_in(frame_at(0.1, kInSi + keys + ", gravity: [0, 10], overlays: {velocity: true}"));
  };
  EXPECT_EQ(key_of("size: [4, 3], bodies: [{position: [1, 2.9], radius: 0.1, velocity: [0.3, 0]}]"),
            "\nscale: velocity 0.3 m/s\n");
  EXPECT_EQ(
      key_of("bounds: 'open', view: [0, 0, 8, 6], bodies: [{position: [1, 0.9], radius: 0.1}]"),
      "\nscale: velocity 10 m/s\n");
}

TEST(Keys, SpeedCoversTheFastestOfAFew) {
  std::string slow;
  for (int count = 1; count < 9; ++count) {
    slow += ", {velocity: [1, 0], position: [50, " + std::to_string(50 * count) + "]}";
  }
  EXPECT_EQ(text_in(frame_at(
                0, "overlays: {speed: true}, bodies: [{position: [400, 300], velocity: [0, 100]}" +
                       slow + ']')),
            "\nspeed 0 to 100\n");
}

TEST(Names, StayWholeInThePictureAndOffEachOther) {
  const std::string long_name = "a name that is a good deal longer than twenty ems would be";
  const std::string first_body = "', bodies: [{position: [790, 300], name: '" + long_name;
  for (const char* y : {"down", "up"}) {
    const Frame frame = frame_at(0, std::string("y: '").append(y).append(first_body) + R"('},
        {position: [10, 10], name: 'top left'}, {position: [790, 10], name: 'top right'},
        {position: [10, 590], name: 'bottom left'}, {position: [790, 590], name: 'bottom right'},
        {position: [400, 400], name: 'first of three'}, {position: [421, 400], name: 'second of three'},
        {position: [442, 400], name: 'third of three'}],
        title: 'Names', overlays: {names: true, time: true, velocity: true})");
    EXPECT_EQ(illegible_in(frame), "");
    EXPECT_EQ(all<Label>(frame).size(), 11U);
    EXPECT_TRUE(contains(text_in(frame), long_name));
  }
}

/// In the scene: from the dot at its point of action, to its tip.
Segment arrow_in(const Frame& frame, Color hue) {
  const Color color = legible(hue, frame.background);
  Segment arrow;
  for (const Stroke& stroke : all<Stroke>(frame)) {
    if (stroke.color == color && stroke.from == stroke.to) arrow.from = stroke.from;
  }
  for (const Polygon& head : all<Polygon>(frame)) {
    if (head.color == color) arrow.to = head.corners[0];
  }
  return arrow;
}

TEST(FreeBodyDiagram, OfABlockOnASlopeIsToScaleAndAtThePointsOfAction) {
  for (const double up : {1.0, -1.0}) {
    const Frame frame = frame_at(1, kInSi + ("parameters: {up: " + std::to_string(up)) + "}, y: " +
                                        (up > 0 ? "'up', theme: 'light'" : "'down'") + R"(,
        bounds: 'open', view: [-2, -1.5, 4, 3], gravity: [0, '-10 * up'], friction: 0.9, restitution: 0,
        overlays: {forces: true, names: true}, walls: [{points: [[-4, '-3 * up'], [4, '3 * up']]}],
        bodies: [{name: 'block', size: [0.6, 0.2], mass: 2, position: [-0.06, '0.08 * up'],
                  angle: 'up * atan2(3, 4)', color: 'gray'}])");
    EXPECT_EQ(text_in(frame),
              "\nblock\nweight 20 N\nnormal 16 N\nfriction 12 N\nscale: force 20 N\n");
    EXPECT_EQ(illegible_in(frame), "");

    const double newton = frame.viewport.points(kFullForce) / 20;
    const auto expect_arrow = [&](Color hue, Vec2 from, Vec2 force) {
      const Segment arrow = arrow_in(frame, hue);
      EXPECT_LT(length(arrow.from - Vec2{from.x, up * from.y}), 2e-3);
      EXPECT_LT(length((arrow.to - arrow.from) / newton - Vec2{force.x, up * force.y}), 0.05);
    };
    expect_arrow(kCornflower, {-0.06, 0.08}, {0, -20});
    // For it not to turn, the slope must push straight under the centre of mass.
    expect_arrow(kMint, {-0.06, -0.045}, {-9.6, 12.8});
    expect_arrow(kCoral, {-0.06, -0.045}, {9.6, 7.2});
  }
}

TEST(FreeBodyDiagram, PartsArrowsThatRunTogetherAndCutsABlow) {
  const std::string scene = std::string(kInSi) + R"(size: [4, 3], gravity: [0, 10], restitution: 0,
      overlays: {forces: true}, bodies: [{name: 'a', position: [2, 2], radius: 0.2, mass: 1, color: 'gray'}])";
  const Frame resting = frame_at(2, scene);
  const double point = resting.viewport.points(1);
  EXPECT_GT(std::abs(arrow_in(resting, kMint).to.x - arrow_in(resting, kCornflower).to.x),
            5 * point);
  EXPECT_LT(resting.viewport.to_pixels(arrow_in(resting, kCornflower).to).y,
            resting.viewport.height);
  EXPECT_TRUE(contains(text_in(resting), "scale: force 10 N"));

  const Frame landed = frame_at(3 / 7.0, scene + ", rate: 7");
  EXPECT_TRUE(contains(text_in(landed), "normal 30 N"));
  EXPECT_NEAR(arrow_in(landed, kMint).from.y - arrow_in(landed, kMint).to.y, kLongestForce * point,
              1e-9);
}

TEST(FreeBodyDiagram, SaysWhyThereIsNone) {
  EXPECT_EQ(text_in(frame_at(
                0, "gravity: [0, 9], overlays: {forces: true}, bodies: [{position: [99, 99]}]")),
            "\nforces are shown on bodies that have names\n");
}

TEST(Charges, HaveTheirSigns) {
  const auto strokes_of = [](const std::string& charge) {
    return all<Stroke>(
        frame_at(0, "bodies: [{position: [99, 99], radius: 0.1, charge: " + charge + "}]"));
  };
  EXPECT_TRUE(strokes_of("0").empty());
  EXPECT_EQ(strokes_of("1e-19").size(), 2U);
  const std::vector<Stroke> minus = strokes_of("-1e-19");
  ASSERT_EQ(minus.size(), 1U);
  EXPECT_EQ(minus[0].from.y, minus[0].to.y);
}

TEST(Fields, MagneticMarksFollowTheRightHandRuleEitherWayUp) {
  for (const std::string y : {"down", "up"}) {
    for (const std::string field : {"1", "-1"}) {
      const Frame frame = frame_at(
          1, ("y: '" + y).append("', forces: [{type: 'magnetic', field: ").append(field) + R"(}],
          bodies: [{position: [400, 300], velocity: [100, 0], charge: 1, mass: 1}])");
      // A positive charge that goes to the right is pushed down by a field that points at the
      // reader.
      const bool went_down = frame.viewport.to_pixels(all<Disc>(frame).at(0).center).y > 300;
      const Stroke mark = all<Stroke>(frame).at(0);
      EXPECT_EQ(mark.from == mark.to, went_down) << y << field;
    }
  }
}

TEST(Fields, ElectricArrowsPointItsWayWithinItsRegion) {
  const std::vector<Stroke> shafts = all<Stroke>(frame_at(
      0, "forces: [{type: 'electric', field: [0, -3e-9], region: [200, 100, 256, 1e20]}]"));
  EXPECT_EQ(shafts.size(), 4U * 8);
  for (const Stroke& shaft : shafts) {
    EXPECT_EQ(shaft.to.x, shaft.from.x);
    EXPECT_LT(shaft.to.y, shaft.from.y);
    EXPECT_NEAR(shaft.to.x, 328, 128);
    EXPECT_GT(shaft.to.y, 100);
  }
}

TEST(ClockText, TellsOneStepFromTheNextAtAnyScale) {
  EXPECT_EQ(clock_text(2.5, 60, "s"), "2.50 s");
  EXPECT_EQ(clock_text(0.003, 1000, "s"), "0.003 s");
  EXPECT_EQ(clock_text(1.251e-12, 1e15, "s"), "1.251×10⁻¹² s");
  EXPECT_EQ(clock_text(1e-15, 1e15, "s"), "1.00×10⁻¹⁵ s");
  EXPECT_EQ(clock_text(0, 1e15, "s"), "0 s");
  EXPECT_EQ(clock_text(7200, 1 / 3600.0, "s"), "7200 s");
  EXPECT_EQ(clock_text(365 * 86400, 1 / 86400.0, "s"), "3.154×10⁷ s");
  EXPECT_EQ(text_in(frame_at(
                0.5, "units: {time: 'yr'}, rate: 400, overlays: {time: true, stopwatch: true}")),
            "\n0.500 yr\n0.500 yr\n");
}

TEST(StopwatchReading, CountsOnlyWhileItRunsAndGoesBackWithTheScene) {
  Stopwatch stopwatch;
  stopwatch.start_or_stop(2);
  stopwatch.start_or_stop(5);
  EXPECT_EQ(stopwatch.reading(4), 2);
  EXPECT_EQ(stopwatch.reading(6), 3);
  stopwatch.start_or_stop(1);
  EXPECT_EQ(stopwatch.reading(6), 1);
  stopwatch.reset();
  EXPECT_EQ(stopwatch.reading(6), 0);
  EXPECT_FALSE(stopwatch.is_running(6));
}

TEST(Axes, NumbersStandAtTheirPlacesInTheScenesUnit) {
  for (const std::string y : {"down", "up"}) {
    const Frame frame = frame_at(0, kInSi + ("y: '" + y) + R"(', title: 'Axes', bounds: 'open',
        view: [-2e-9, 0, 16e-9, 9e-9], overlays: {axes: true, grid: true})");
    EXPECT_EQ(illegible_in(frame), "");
    EXPECT_TRUE(contains(text_in(frame), "\nx (×10⁻⁹ m)\n"));
    std::vector<Label> sixes = all<Label>(frame);
    std::erase_if(sixes, [](const Label& label) { return label.text != "6"; });
    ASSERT_EQ(sixes.size(), 2U);
    EXPECT_NEAR(sixes[0].at.x, 6e-9, 1e-15);
    EXPECT_NEAR(sixes[1].at.y, 6e-9, frame.viewport.points(5));
  }
}

TEST(Grid, HasTheSpacingThatItsKeySays) {
  const Frame frame = frame_at(0, std::string(kInSi) + "size: [8, 6], overlays: {grid: true}");
  EXPECT_EQ(text_in(frame), "\ngrid 0.5 m\n");
  const Image image = rasterize(frame);
  EXPECT_EQ(pixel(image, 155, 105), kBackground);
  EXPECT_GT(pixel(image, 160, 105).red, kBackground.red);
  EXPECT_GT(pixel(image, 150, 105).red, pixel(image, 160, 105).red);
}

TEST(Ruler, ReadsItsLengthAndItsAngle) {
  EXPECT_EQ(reading_of({{1, 1}, {4, 5}}, "m"), "5 m at 53.1°");
  EXPECT_EQ(reading_of({{1, 1}, {1, -1}}, ""), "2 at −90°");
  const Frame frame = frame_at(0, std::string(kInSi) + "size: [8, 6], overlays: {ruler: true}");
  EXPECT_EQ(text_in(frame), "\n2 m\n");
  const std::vector<Ring> ends = all<Ring>(frame);
  EXPECT_NEAR(length(ends.at(1).center - ends.at(0).center), 2, 1e-12);
}

}  // namespace
}  // namespace carom::draw
