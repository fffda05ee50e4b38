#include "base/numbers.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <random>
#include <utility>

namespace carom {
namespace {

/// Checks that both writers give one text, and that both readers take it back to `value`.
std::string round_trip(double value) {
  std::string text;
  append_number(text, value);
  EXPECT_EQ(parse_decimal(text), value) << text;
  EXPECT_EQ(portable::parse_decimal(text), value) << text;
  return text;
}

TEST(Numbers, AreLaidOutAsInJavaScript) {
  const std::initializer_list<std::pair<double, std::string_view>> cases{
      {0, "0"},
      {100000, "100000"},
      {12.5, "12.5"},
      {0.1 + 0.2, "0.30000000000000004"},
      {1e-6, "0.000001"},
      {1.5e-7, "1.5e-7"},
      {1e20, "100000000000000000000"},
      {1e21, "1e+21"},
      {1e23, "1e+23"},
      {std::numeric_limits<double>::denorm_min(), "5e-324"},
      {std::numeric_limits<double>::max(), "1.7976931348623157e+308"},
  };
  for (const auto& [value, text] : cases) EXPECT_EQ(round_trip(value), text);
}

TEST(Numbers, RandomBitsReadBackExactly) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    const auto value = std::bit_cast<double>(random() >> 1U);
    if (std::isfinite(value)) round_trip(value);
    round_trip(static_cast<double>(random() % 1'000'000) / 1000);
  }
}

TEST(Numbers, PowersOfTwoReadBackExactly) {
  for (int power = -1074; power <= 1023; ++power) round_trip(std::ldexp(1, power));
}

TEST(Numbers, EveryDigitCountsTowardRounding) {
  for (const auto parse : {parse_decimal, portable::parse_decimal}) {
    EXPECT_EQ(parse("9007199254740993"), 9007199254740992.0);
    EXPECT_EQ(parse("9007199254740993.000000000000000000001"), 9007199254740994.0);
    EXPECT_EQ(parse("0." + std::string(500, '0') + "1e501"), 1);
    EXPECT_EQ(parse("1e99999999999999999999999"), std::numeric_limits<double>::infinity());
    EXPECT_EQ(parse("1e-99999999999999999999999"), 0);
  }
}

}  // namespace
}  // namespace carom
