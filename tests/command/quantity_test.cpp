// Formulas that are read off a world, and the measurements that are made of them.
#include "measure/typed_plot.hpp"
#include "text.hpp"

#include <carom/quantity.hpp>
#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>
#include <tuple>
#include <utility>

namespace carom {
namespace {

constexpr std::string_view kSwing = R"-({
  y: "up", units: "SI", bounds: "open", gravity: [0, "-g"],
  parameters: {g: {value: 10, unit: "m/s²"}, start: "60 deg"},
  bodies: [{name: "bob", position: ["2 * sin(start)", "-2 * cos(start)"], radius: 0.1, mass: 3},
           {name: "red ball", position: [9, 0], velocity: [3, 4], spin: 2, radius: 1, mass: 2}],
  rods: [{name: "rod", from: "bob", to: [0, 0]}],
})-";

std::string objection_to(std::string_view formula, std::string_view text = kSwing) {
  try {
    return "accepted " + Quantity(formula, read_scene(text)).formula();
  } catch (const Error& error) {
    return error.reason();
  }
}

TEST(Quantities, ReadTheStateAndKnowTheirUnits) {
  const Scene scene = read_scene(kSwing);
  for (const auto& [formula, value, unit] :
       std::initializer_list<std::tuple<const char*, double, const char*>>{
           {"bob.y + 3", 2, "m"},
           {"'red ball'.speed", 5, "m/s"},
           {"'red ball'.kinetic", 27, "J"},
           {"'red ball'.angular_momentum", 74, "kg·m²/s"},
           {"hypot(px, py)", 10, "kg·m/s"},
           {"energy", -3, "J"},
           {"kT", 12.5, "J"},
           {"rod.angle / deg", 60, "°"},
           {"'red ball'.ay", -10, "m/s²"},
           {"rod.length", 2, "m"},
           {"g", 10, "m/s²"},
           {"bob.mass * 9.81", 29.43, ""},
           {"t + bob.mass", 3, ""}}) {
    const Quantity quantity(formula, scene);
    EXPECT_NEAR(quantity(scene.world), value, 1e-12) << formula;
    EXPECT_EQ(quantity.unit(), unit) << formula;
  }
}

TEST(Quantities, MistakesNameTheirCause) {
  for (const auto& [formula, cause] : {std::pair{"bbo.x", R"(did you mean "bob"?)"},
                                       {"bob.sped", R"(did you mean "speed"?)"},
                                       {"rod.x", "use tension, length, stretch or angle"},
                                       {"vx", "say whose, as in bob.vx"},
                                       {"bob", "which of its properties"},
                                       {"strat", R"(did you mean "start"?)"}}) {
    EXPECT_TRUE(contains(objection_to(formula), cause)) << objection_to(formula);
  }
  EXPECT_TRUE(
      contains(objection_to("big-cart.x", "{bodies: [{name: 'big-cart'}]}"), "'big-cart'.x"));
  EXPECT_TRUE(contains(objection_to("energy", "{parameters: {energy: 1}}"), "both a parameter"));
}

TEST(Quantities, HaveNoValueWhileTheirThingIsNotThere) {
  Scene scene = read_scene(R"({
    bounds: "open", gravity: [0, 10], plots: ["thread.tension"],
    emitters: [{name: "drop", rate: 1, radius: 0.1, position: [9, 0]}],
    bodies: [{name: "load", position: [0, 1], radius: 0.1, mass: 1}],
    ropes: [{name: "thread", from: [0, 0], to: "load", strength: 1}]})");
  const Quantity second("drop1.y > -1", scene);
  EXPECT_FALSE(second.holds(scene.world));
  while (scene.world.time() < 1.5) scene.world.step();
  EXPECT_TRUE(second.holds(scene.world));

  const Scene resumed = read_scene(save_run(scene));
  EXPECT_TRUE(std::isnan(Quantity("thread.tension", resumed)(resumed.world)));
  EXPECT_THROW(Quantity("thread.length", resumed), Error);
}

TEST(Measurements, TakeEachStatisticOfAFall) {
  Scene scene = read_scene(kSwing);
  const auto height = [&](Statistic statistic, double after = 0) {
    return Measurement({.value = "'red ball'.y",
                        .theory = "4 * t - g * t^2 / 2",
                        .statistic = statistic,
                        .after = after},
                       scene);
  };
  std::array all{height(Statistic::kLast),     height(Statistic::kMax),
                 height(Statistic::kMin),      height(Statistic::kMean),
                 height(Statistic::kMax, 0.5), height(Statistic::kLast, 2)};
  for (int step = 0; step <= 60; ++step) {
    if (step > 0) scene.world.step();
    for (Measurement& each : all) each.observe(scene.world);
  }
  EXPECT_NEAR(all[0].value(), -1, 1e-12);
  EXPECT_NEAR(all[0].theory().value(), -1, 1e-12);
  EXPECT_NEAR(all[1].value(), 0.8, 1e-12);
  EXPECT_NEAR(all[2].value(), -1, 1e-12);
  EXPECT_NEAR(all[3].value(), 2 - 5.0 / 3, 3e-4);  // The trapezoids' error is g·dt²/12.
  EXPECT_NEAR(all[4].value(), 0.75, 1e-12);
  EXPECT_TRUE(std::isnan(all[5].value()));
  EXPECT_EQ(std::tie(all[0].name(), all[0].unit()), std::tuple("'red ball'.y", "m"));
}

TEST(TypedPlots, HaveCurvesAnAxisAndTheory) {
  EXPECT_EQ(typed_plot("a.y"), (PlotDef{.y = {"a.y"}}));
  EXPECT_EQ(typed_plot("max(a.y, 0), 'b, c'.y vs a.x theory 9,81 * t, 0"),
            (PlotDef{.x = "a.x", .y = {"max(a.y, 0)", "'b, c'.y"}, .theory = {"9,81 * t", "0"}}));
}

}  // namespace
}  // namespace carom
