// Formulas by themselves: their syntax, their functions, and their derivatives.
#include "formula/formula.hpp"

#include "text.hpp"

#include <carom/error.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace carom {
namespace {

double value_of(std::string_view text) { return Formula(text)(std::span<const double>()); }

std::string complaint_about(std::string_view text) {
  try {
    return "accepted, with " + std::to_string(Formula(text).variables().size()) + " variables";
  } catch (const Error& error) {
    return error.reason();
  }
}

TEST(Formulas, KeepTheOrderOfOperations) {
  for (const auto& [text, value] : std::initializer_list<std::pair<const char*, double>>{
           {"-2^2", -4},
           {"2^3^2", 512},
           {"2**-1", 0.5},
           {"1/2*4", 2},
           {"7 - 2 - 1", 4},
           {"3 - -1", 4},
           {" +(1 + 2) * 3 ", 9},
           {"1.5e3 + .5 + 2.", 1502.5},
           {"180 deg", std::numbers::pi},
           {"-90°", -std::numbers::pi / 2},
           {"pi / deg", 180},
           {"1 + 1 < 3", 1},
           {"1 > 2 or 2 >= 2 and not 1 == 2", 1},
           {"1 != 1 || !(0 <= 1 && 1)", 0},
           {"if(1 < 2, 3, sqrt(-1))", 3},
           {"mod(-1, 3) + sign(-4) + min(2, max(0, 1))", 2},
           {"floor(2.5) + ceil(2.5) + round(2.5) + abs(-1)", 9},
           {"10^-19", 1e-19},
           {"log10(1000) + log2(1/8) + cbrt(-27)", -3}}) {
    EXPECT_EQ(value_of(text), value) << text;
  }
}

TEST(Formulas, MayBePastedFromATextbookOrTypedInFullWidth) {
  EXPECT_EQ(value_of("−3² × 2·π ÷ 4"), value_of("-3^2 * 2*pi / 4"));
  EXPECT_EQ(value_of("6 × 10²³ + 5⁻¹⁰ × √(4)"), value_of("6 * 10^23 + 5^-10 * 2"));
  EXPECT_EQ(value_of("1 / (30 degrees)"), value_of("1 / (30°)"));
  EXPECT_EQ(value_of("ｓｉｎ（３０º）\u00A0≤\u200B１"), 1);
  EXPECT_EQ(Formula("θ_0 * 'red × ball'.x + θ_0 + 球.vy").program().variables,
            (std::vector<std::string>{"θ_0", "red × ball.x", "球.vy"}));
}

TEST(Formulas, MistakesNameTheirCause) {
  for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {"", "expected a number or a name at the end"},
           {"(1", "expected ')' at the end"},
           {"1)", "expected an operator before \")\""},
           {"2 * / 3", "expected a number or a name before \"/\""},
           {"9,81", "as in 9.81"},
           {"sqrt(9,81)", "as in 9.81"},
           {"2pi", "multiply with *"},
           {"9.8 m/s", "leave units out"},
           {"2(1 + 2)", "multiply with *"},
           {"sqr(2)", "did you mean \"sqrt\"?"},
           {"atan2(1)", "atan2 takes 2 values, not 1"},
           {"x = 1", "compare with =="},
           {"0 < x < 1", "join two comparisons"},
           {"360 / n deg", "(a / b) deg"},
           {std::string(33, '(') + '1' + std::string(33, ')'), "over 32 deep"},
           {std::string(900, '-') + '1', "over 32 deep"},
           {std::string(1001, '1'), "at most 1000 bytes"}}) {
    EXPECT_TRUE(contains(complaint_about(text), cause)) << complaint_about(text);
  }
}

TEST(Formulas, ReachTheirLimits) {
  EXPECT_EQ(value_of(std::string(32, '(') + '1' + std::string(32, ')')), 1);
  std::string sum = "10";
  while (sum.size() < 1000) sum += "+1";
  EXPECT_EQ(value_of(sum), 509);
}

TEST(Formulas, AnyTextIsReadOrRefused) {
  constexpr std::array kPieces{"1",    "x",    "(",   ")", "-", "*",   "^", ",",
                               " deg", "sin(", "if(", "'", ".", "<",   "e", "not ",
                               "°",    "\xFF", "a.b", " ", "/", "max("};
  std::mt19937 random(1);  // NOLINT(*-msc*)
  int read = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    std::string text;
    for (auto count = random() % 9; count > 0; --count) text += kPieces[random() % kPieces.size()];
    if (!complaint_about(text).starts_with("accepted")) continue;
    const Formula formula(text);
    const double value = formula(std::vector(formula.variables().size(), 0.5));
    const double again = formula(std::vector(formula.variables().size(), Dual{0.5, {1, 0}})).value;
    EXPECT_TRUE(value == again || (std::isnan(value) && std::isnan(again))) << text;
    ++read;
  }
  EXPECT_GT(read, 500);
}

struct Reference {
  const char* text;
  double (*function)(double);
  Range domain;
};

// clang-format off
constexpr Reference kReferences[]{
    {"sin(x)", std::sin, {-20, 20}},    {"cos(x)", std::cos, {-1.5, 1.5}},
    {"tan(x)", std::tan, {-1.5, 1.5}},  {"asin(x)", std::asin, {-0.99, 0.99}},
    {"acos(x)", std::acos, {-0.99, 0.99}}, {"atan(x)", std::atan, {-50, 50}},
    {"exp(x)", std::exp, {-700, 700}},  {"sinh(x)", std::sinh, {-3, 3}},
    {"sinh(x)", std::sinh, {1e-9, 2e-9}}, {"cosh(x)", std::cosh, {-30, 30}},
    {"tanh(x)", std::tanh, {-3, 3}},    {"ln(x)", std::log, {0.5, 2}},
    {"log(x)", std::log, {1e-300, 1e300}}, {"log10(x)", std::log10, {2, 1e9}},
    {"log2(x)", std::log2, {1e-9, 0.5}}, {"sqrt(x)", std::sqrt, {0.1, 1e9}},
    {"cbrt(x)", std::cbrt, {-1e9, -1}}, {"abs(x)", std::fabs, {-2, -1}},
    {"2^x", std::exp2, {-60, 60}},
    {"x^-2.3", [](double x) { return std::pow(x, -2.3); }, {0.1, 100}},
    {"pow(x, 3) / x", [](double x) { return x * x; }, {-9, -1}},
    {"atan2(-1, x) + atan2(x, 9)", [](double x) { return std::atan2(-1, x) + std::atan2(x, 9); }, {-5, 0}},
    {"hypot(x, 2 * x)", [](double x) { return std::hypot(x, 2 * x); }, {1, 5}},
    {"min(x, 2 * x) * max(x, -x) - mod(9 * x, x + 9)", [](double x) { return x * x - 9 * x; }, {0.1, 1}},
    {"if(x > 0, x, -3 * x)", [](double x) { return -3 * x; }, {-2, -1}}};
// clang-format on

TEST(Formulas, FunctionsAndTheirSlopesAgreeWithThePlatform) {
  std::mt19937_64 random(1);  // NOLINT(*-msc*)
  for (const auto& [text, function, domain] : kReferences) {
    const Formula formula(text);
    for (int trial = 0; trial < 300; ++trial) {
      const double x = std::uniform_real_distribution(domain.low, domain.high)(random);
      const Dual got = formula(std::array{Dual{x, {0, 2}}});
      ASSERT_NEAR(got.value, function(x), 2e-15 * std::abs(function(x))) << text << " at " << x;

      const double step = 1e-7 * std::max(std::abs(x), std::min(domain.high - domain.low, 0.1));
      const double slope = (function(x + step) - function(x - step)) / (2 * step);
      const double noise = 1e-15 * std::abs(function(x)) / step;
      ASSERT_NEAR(got.gradient.y / 2, slope, 1e-6 * std::abs(slope) + noise) << text << " at " << x;
      ASSERT_EQ(got.gradient.x, 0);
    }
  }
}

TEST(Formulas, GoToInfinityOrHaveNoValueAsThePlatformsDo) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  for (const auto& [text, value] :
       std::initializer_list<std::pair<const char*, double>>{{"exp(1000)", kInfinity},
                                                             {"exp(-1/0)", 0},
                                                             {"ln(0)", -kInfinity},
                                                             {"0^0", 1},
                                                             {"0^1.5", 0},
                                                             {"0^-1.5", kInfinity},
                                                             {"(-1)^2001", -1},
                                                             {"tanh(1e9)", 1},
                                                             {"atan(1/0)", std::numbers::pi / 2},
                                                             {"cbrt(0)", 0},
                                                             {"0/0 or 1", 1}}) {
    EXPECT_EQ(value_of(text), value) << text;
  }
  for (const char* text : {"ln(-1)", "(-8)^(1/3)", "asin(2)", "sin(1/0)", "0/0 < 1", "not 0/0 < 1",
                           "min(0/0, 1)", "sign(0/0)"}) {
    EXPECT_TRUE(std::isnan(value_of(text))) << text;
  }
}

TEST(Formulas, DistanceHasNoSlopeAtTheOrigin) {
  const Dual got = Formula("sqrt(x^2 + y^2)^3")(std::array{Dual{0, {1, 0}}, Dual{0, {0, 1}}});
  EXPECT_EQ(std::tuple(got.value, got.gradient), std::tuple(0, Vec2{}));
}

}  // namespace
}  // namespace carom
