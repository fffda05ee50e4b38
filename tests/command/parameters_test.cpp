// Scenes as a teacher writes them: parameters, formulas, degrees, units, and y up.
#include "refusals.hpp"
#include "scene/units.hpp"
#include "text.hpp"

#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <numbers>
#include <string>
#include <tuple>
#include <vector>

namespace carom {
namespace {

constexpr std::string_view kThrow = R"-({
  bounds: "open", gravity: [0, "-g"],
  parameters: {
    weight: "m * g", g: 10, m: 2, M: 3, tilt: "10 deg",
    theta: {value: "30 deg", min: 0, max: "90 deg", step: "1 deg", label: "Angle"},
    v: {value: 20, min: 0, max: "5 * g", unit: "m/s"},
  },
  bodies: [{mass: "weight / g + M", angle: "tilt", velocity: ["v * cos(theta)", "v * sin(theta)"]}],
})-";

Scene throw_with(std::vector<std::string> overrides) {
  return read_scene(kThrow, {.source = "s", .overrides = std::move(overrides)});
}

TEST(Parameters, UseEachOtherInAnyOrder) {
  const Scene scene = throw_with({});
  const BodyId ball = scene.world.bodies().front();
  EXPECT_EQ(scene.world.mass(ball), 5);
  EXPECT_NEAR(scene.world.velocity(ball).y, 10, 1e-14);
  EXPECT_EQ(scene.parameters.back(),
            (Parameter{.name = "v", .value = 20, .min = 0, .max = 50, .unit = "m/s"}));
  EXPECT_TRUE(scene.parameters[5].degrees);
  EXPECT_EQ(scene.parameters[5].max, std::numbers::pi / 2);
  EXPECT_TRUE(scene.warnings.empty());
}

TEST(Parameters, AreSetByTheirExactNameAndKeepTheirSliders) {
  const Scene scene = throw_with({"parameters.M=7", "parameters.theta=90°", "parameters.v=g/2"});
  const BodyId ball = scene.world.bodies().front();
  EXPECT_EQ(scene.world.mass(ball), 9);
  EXPECT_EQ(scene.world.velocity(ball).y, 5);
  EXPECT_EQ(scene.parameters[5].label, "Angle");
  EXPECT_EQ(throw_with({"parameters.k={value: 4}", "rate=k"}).world.settings().rate, 4);
  EXPECT_EQ(throw_with({"gravity.y=1"}).world.settings().gravity.y, 1);
  EXPECT_TRUE(refusal(kThrow, {"parameters.thta=1"}).ends_with(R"(did you mean "theta"?)"));
  EXPECT_TRUE(contains(refusal(save_run(scene), {"parameters.v=1"}), "saved run"));
}

TEST(Parameters, MistakesNameTheirCause) {
  expect_refusals({
      {"{rate: '2 * thta', parameters: {theta: 1}}",
       R"(s:1:8: rate: the name "thta" is unknown; did you mean "theta"?)"},
      {"{rate: '1/0'}", R"(s:1:8: rate: must be a finite number, but the formula "1/0" is inf)"},
      {"{rate: '-1'}", "s:1:8: rate: must be above 0"},
      {"{seed: '1/3'}", "s:1:8: seed: must be a whole number"},
      {"{parameters: {a: 'b', b: '2 * a'}}",
       "s:1:18: parameters.a: depends on itself: a uses b uses a"},
      {"{parameters: {a: 1, a: 2}}", "s:1:21: parameters.a: is given twice"},
      {"{parameters: {pi: 3}}", "s:1:15: parameters.pi: cannot be a parameter's name"},
      {"{parameters: {'a b': 3}}", "s:1:15: parameters.a b: cannot be a parameter's name"},
      {"{parameters: {t: 3}}", "s:1:15: parameters.t: is the time"},
      {"{parameters: {a: {min: 1}}}", "s:1:18: parameters.a.value: is missing"},
      {"{parameters: {a: {value: 1, min: 2, max: 1}}}", "s:1:42: parameters.a.max: must be above"},
      {"{units: 'metric'}", R"(s:1:9: units: must be "SI" or)"},
      {"{until: 'ball.y < 0'}", R"(s:1:9: until: no body, link or joint is called "ball")"},
      {"{plots: [{y: ['t', 'kinetik']}]}", R"(s:1:20: plots[0].y[1]: the name "kinetik" is unk)"},
      {"{measurements: [{value: 't', theory: '('}]}", "s:1:38: measurements[0].theory: expected"},
  });
}

TEST(Parameters, CountsAndRangesMayBeFormulas) {
  const World world =
      read_scene("{scatter: [{count: '0.1 * 30', radius: 'r'}], parameters: {r: 2}}").world;
  EXPECT_EQ(world.body_count(), 3U);
  EXPECT_EQ(world.radius(world.bodies().front()), 2);
}

TEST(Parameters, OneThatABodyHidesFromAForceIsPointedOut) {
  constexpr std::string_view kText = R"({
    parameters: {m: 2, q: 3, x: 4}, bodies: [{mass: "m"}, {fixed: true}],
    forces: [{type: "formula", potential: "m * y"}]})";
  EXPECT_TRUE(read_scene(kText).warnings.empty());
  for (const char* change :
       {"bodies.0.mass=1", "forces.0.potential=q * y", "forces.0.potential=x"}) {
    EXPECT_TRUE(contains(read_scene(kText, {.overrides = {change}}).warnings.at(0), "body's own"));
  }
}

TEST(Degrees, AnyAngleThatLooksLikeThemIsPointedOut) {
  for (const auto& [text, warning] :
       Cases{{"{emitters: [{direction: 45}]}",
              "s:1:25: emitters[0].direction: 45 is taken as radians"},
             {"{emitters: [{spread: 22.5}]}", R"(write "22.5 deg")"},
             {"{bodies: [{angle: -30}]}", "bodies[0].angle"},
             {"{scatter: [{angle: [0, 360]}]}", "scatter[0].angle[1]"},
             {"{rows: [{step: {angle: 15}}]}", "rows[0].step.angle"},
             {"{bodies: [{motion: [{amplitude: [1, 0], omega: 90, phase: 90}]}]}", "phase"},
             {"{walls: [{center: [0, 0], radius: 1, angles: [0, 180]}]}", "walls[0].angles[1]"},
             {"{bodies: [{name: 'a'}], hinges: [{to: 'a', limits: [0, 90]}]}", "limits[1]"},
             {"{bodies: [{name: 'a'}], hinges: [{to: 'a', motor: {speed: 90, target: 90}}]}",
              "target"},
             {"{parameters: {a: 60}, gravity: ['cos(a)', 0]}", "gravity[0]: 60 is taken"}}) {
    const std::vector<std::string> warnings = read_scene(text, {.source = "s"}).warnings;
    ASSERT_EQ(warnings.size(), 1U) << text;
    EXPECT_TRUE(contains(warnings[0], warning)) << warnings[0];
  }
  EXPECT_TRUE(contains(throw_with({"parameters.theta=60"}).warnings.at(0), "60 deg"));
  EXPECT_TRUE(contains(throw_with({"parameters.tilt=60"}).warnings.at(0), "60 deg"));
}

TEST(Degrees, RadiansAndLengthsPassInSilence) {
  EXPECT_TRUE(read_scene(R"({
    bodies: [{name: "a", angle: 31.4159, spin: 45}], scatter: [{angle: [0, 6.3]}],
    emitters: [{direction: "45 deg", spread: "720°"}], sliders: [{to: "a", limits: [0, 90]}]})")
                  .warnings.empty());
}

TEST(YUp, TopOfAClothIsThatOfThePicture) {
  for (const auto& [place, count] : {std::pair{"top", 3}, {"top_corners", 2}, {"top_left", 1}}) {
    const World world =
        read_scene("{y: 'up', cloths: [{position: [50, 50], columns: 3, rows: 4, spacing: 20}]}",
                   {.overrides = {std::string("cloths.0.pinned=") + place}})
            .world;
    std::vector<double> heights;
    for (const BodyId body : world.bodies()) {
      if (world.fixed(body)) heights.push_back(world.position(body).y);
    }
    EXPECT_EQ(heights, std::vector<double>(count, 110)) << place;
  }
}

TEST(Units, FollowFromThoseThatAreNamed) {
  using namespace dimension;  // NOLINT(*-using-namespace)
  const Units metric = read_scene("{units: 'SI'}").units;
  EXPECT_EQ(unit_of(kEnergy, metric), "J");
  EXPECT_EQ(unit_of(kForce, metric), "N");
  EXPECT_EQ(unit_of(kMomentum, metric), "kg·m/s");
  const Units sky = read_scene("{units: {length: 'AU', time: 'yr'}}").units;
  EXPECT_EQ(unit_of(kAcceleration, sky), "AU/yr²");
  EXPECT_EQ(unit_of(kEnergy, sky), "");
  EXPECT_EQ(unit_of(kForce, {.length = "nm", .energy = "eV"}), "eV/nm");
  EXPECT_EQ(unit_of(kRate, {}), "1/s");
}

TEST(SavedLessons, KeepAllThatTheSceneSaid) {
  const Scene scene = throw_with(
      {"y=up", "theme=light", "strobe=0.5", "units=SI", "duration=3", "until=t > v", "speed=0.25",
       "question=How far?", "answer=So far.", "overlays.forces=true",
       "plots=[{title: 'T', x: 'px', y: ['py', 't'], theory: 0, x_label: 'X', y_label: 'Y'}]",
       "measurements=[{name: 'N', value: 't', theory: 'g', statistic: 'max', after: 1}]",
       "measurements.0.unit=U"});
  const auto said = [](const Scene& s) {
    return std::tie(s.y, s.theme, s.strobe, s.units, s.duration, s.until, s.speed, s.question,
                    s.answer, s.overlays, s.plots, s.measurements, s.parameters);
  };
  EXPECT_EQ(std::tuple(scene.y, scene.speed, scene.plots.at(0).theory.at(0)),
            std::tuple(YAxis::kUp, 0.25, "0"));
  EXPECT_TRUE(said(read_scene(save_run(scene))) == said(scene));
}

}  // namespace
}  // namespace carom
