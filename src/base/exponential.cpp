#include "base/exponential.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace carom {
namespace {

// ln 2 in two parts. The first has 32 bits, so its multiples by any exponent are exact.
constexpr double kLnTwoHigh = 0x1.62e42feep-1;
constexpr double kLnTwoLow = 0x1.a39ef35793c76p-33;

/// Taylor's series of e^x − 1, which reaches rounding for sizes up to ln 2.
double growth_near_zero(double exponent) {
  double sum = 1;
  for (int term = 17; term > 1; --term) sum = 1 + sum * exponent / term;
  return sum * exponent;
}

double whole_power(double base, int exponent) {
  double product = 1;
  for (int rest = std::abs(exponent); rest > 0; rest /= 2, base *= base) {
    if (rest % 2 == 1) product *= base;
  }
  return exponent < 0 ? 1 / product : product;
}

}  // namespace

double exponential(double exponent) {
  if (std::isnan(exponent)) return exponent;
  exponent = std::clamp(exponent, -800.0, 800.0);  // Far enough to give zero and infinity.
  const double doublings = std::floor(exponent / std::numbers::ln2 + 0.5);
  const double rest = (exponent - doublings * kLnTwoHigh) - doublings * kLnTwoLow;
  return std::ldexp(1 + growth_near_zero(rest), static_cast<int>(doublings));
}

double exponential_less_one(double exponent) {
  return std::abs(exponent) < std::numbers::ln2 ? growth_near_zero(exponent)
                                                : exponential(exponent) - 1;
}

double logarithm(double value) {
  if (value == 0) return -std::numeric_limits<double>::infinity();
  if (!(value > 0)) return std::numeric_limits<double>::quiet_NaN();
  if (std::isinf(value)) return value;

  int doublings = 0;
  double near_one = std::frexp(value, &doublings);
  if (near_one < std::numbers::sqrt2 / 2) {
    near_one *= 2;
    --doublings;
  }
  // The series of 2·artanh(ratio), whose ratio is now under 0.172 in size.
  const double ratio = (near_one - 1) / (near_one + 1);
  double tail = 0;
  for (int odd = 23; odd > 1; odd -= 2) tail = (tail + 1.0 / odd) * ratio * ratio;
  return doublings * kLnTwoHigh + (2 * (ratio + ratio * tail) + doublings * kLnTwoLow);
}

double raised(double base, double exponent) {
  constexpr double kLongestProduct = 1024;  // Its roundings add up, one for each factor.
  const double whole = std::trunc(exponent);
  if (!(std::abs(whole) <= kLongestProduct)) {
    const double size =
        exponential(exponent * logarithm(whole == exponent ? std::abs(base) : base));
    return base < 0 && std::abs(std::fmod(exponent, 2)) == 1 ? -size : size;
  }
  const double product = whole_power(base, static_cast<int>(whole));
  const double rest = exponent - whole;
  if (rest == 0) return product;
  return product * (rest == 0.5 ? std::sqrt(base) : exponential(rest * logarithm(base)));
}

}  // namespace carom
