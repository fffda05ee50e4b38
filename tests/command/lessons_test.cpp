// Each lesson in scenes/ gives the textbook's answer, from its scene alone.
#include "base/numbers.hpp"
#include "text.hpp"

#include <carom/quantity.hpp>
#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <ostream>
#include <set>
#include <string>
#include <vector>

namespace carom {
namespace {

std::filesystem::path scenes_folder() { return std::filesystem::path(CAROM_SOURCE_DIR) / "scenes"; }

/// `settings` are as "theta=45 deg".
Scene lesson(const std::string& name, std::vector<std::string> settings = {}) {
  for (std::string& setting : settings) setting.insert(0, "parameters.");
  return read_scene(contents_of(scenes_folder() / (name + ".json5")),
                    {.source = name, .overrides = settings});
}

/// Runs it as the command does.
std::vector<Measurement> measure(Scene scene) {
  std::vector<Measurement> all;
  all.reserve(scene.measurements.size());
  for (const MeasurementDef& def : scene.measurements) all.emplace_back(def, scene);
  const Quantity until(scene.until.empty() ? "0" : scene.until, scene);
  const double steps = std::round(scene.duration.value() * scene.world.settings().rate);
  for (bool has_ended = false;; has_ended = step_until(scene.world, until)) {
    for (Measurement& each : all) each.observe(scene.world);
    if (has_ended || static_cast<double>(scene.world.steps()) >= steps) break;
  }
  EXPECT_TRUE(scene.warnings.empty());
  EXPECT_TRUE(scene.world.warnings().empty());
  return all;
}

double result(const std::string& name, const std::vector<std::string>& settings,
              std::size_t at = 0) {
  return measure(lesson(name, settings)).at(at).value();
}

struct Accuracy {
  const char* lesson;
  double tolerance;  // As a share of the theory, or of that at the defaults if it is greater.
  bool is_quick = true;

  friend std::ostream& operator<<(std::ostream& out, const Accuracy& of) {
    return out << of.lesson;
  }
};

constexpr Accuracy kAccuracies[]{{"atwood", 1e-6},         {"ballistic-pendulum", 1e-3},
                                 {"cyclotron", 5e-3},      {"damped-spring", 1e-3},
                                 {"driven-spring", 2e-3},  {"incline", 1e-6},
                                 {"kepler", 1e-4},         {"loop", 5e-3},
                                 {"melting", 0.12, false}, {"pendulum", 1e-3},
                                 {"piston", 0.02, false},  {"projectile", 1e-12},
                                 {"rolling-race", 1e-6},   {"rutherford", 5e-3},
                                 {"skydiver", 1e-4},       {"two-carts", 1e-9}};

class Lessons : public testing::TestWithParam<Accuracy> {};

TEST_P(Lessons, AgreeWithTheoryAtTheEndsOfEachSlider) {
  const auto [name, tolerance, is_quick] = GetParam();
  const Scene scene = lesson(name);
  std::vector<std::vector<std::string>> trials{{}};
  for (const Parameter& parameter : scene.parameters) {
    // A cyclotron's theory is for one that is in tune.
    if (!parameter.min || !is_quick || parameter.name == "tuning") continue;
    for (const double end : {parameter.min.value(), parameter.max.value()}) {
      trials.push_back({parameter.name + '=' + to_text(end)});
    }
  }

  std::map<std::string, double> scales;
  for (const std::vector<std::string>& settings : trials) {
    for (const Measurement& each : measure(lesson(name, settings))) {
      const double theory = each.theory().value();
      const double scale = scales.try_emplace(each.name(), std::abs(theory)).first->second;
      EXPECT_NEAR(each.value(), theory, tolerance * std::max(scale, std::abs(theory)))
          << each.name() << " with " << testing::PrintToString(settings);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Lessons, testing::ValuesIn(kAccuracies));

TEST(Course, EveryLessonIsCheckedAndHasAllItsParts) {
  std::set<std::string> found;
  for (const auto& entry : std::filesystem::directory_iterator(scenes_folder())) {
    const std::string name = entry.path().stem();
    const Scene scene = lesson(name);
    if (scene.question.empty()) continue;
    found.insert(name);
    EXPECT_FALSE(scene.answer.empty() || scene.plots.empty() || scene.measurements.empty()) << name;
    EXPECT_EQ(scene.units, (Units{.length = "m", .mass = "kg"})) << name;
    EXPECT_TRUE(std::ranges::any_of(scene.parameters, [](const Parameter& parameter) {
      return parameter.min && parameter.max;
    })) << name;
  }
  std::set<std::string> checked;
  for (const Accuracy& each : kAccuracies) checked.insert(each.lesson);
  EXPECT_EQ(found, checked);
}

// The figures that the answers quote, which owe nothing to the scenes' own formulas.
TEST(Course, AnswersHold) {
  EXPECT_NEAR(result("projectile", {"theta=45 deg"}), 400 / 9.81, 1e-9);
  EXPECT_NEAR(result("projectile", {"theta=20 deg"}), result("projectile", {"theta=70 deg"}), 1e-9);
  EXPECT_NEAR(result("incline", {"mu=0.58"}), 0, 1e-6);
  EXPECT_GT(result("incline", {"mu=0.57"}), 0.05);
  EXPECT_NEAR(result("two-carts", {"m2=1", "u2=0"}), 0, 1e-9);
  EXPECT_NEAR(result("pendulum", {"theta=23 deg"}) / 2.00607, 1.0102, 1e-4);
  EXPECT_NEAR(result("pendulum", {"theta=90 deg"}) / 2.00607, 1.1803, 1e-4);
  EXPECT_NEAR(result("driven-spring", {}) / 0.05, 6.283 / 0.8, 0.01);
  EXPECT_GT(result("loop", {"h=1.26"}, 1), 0.03);
  EXPECT_EQ(result("loop", {"h=1.24"}, 1), 0);
  EXPECT_NEAR(result("kepler", {"e=0.0167"}), 365.26, 0.05);
  EXPECT_NEAR(result("rutherford", {"aim=22.75"}), 90, 0.2);
  EXPECT_LT(result("cyclotron", {"tuning=1.1"}), result("cyclotron", {}) / 4);
}

}  // namespace
}  // namespace carom
