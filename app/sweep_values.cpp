#include "sweep_values.hpp"

#include "base/numbers.hpp"
#include "base/unicode.hpp"
#include "formula/formula.hpp"
#include "typed_numbers.hpp"
#include "usage_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string_view>

namespace carom::app {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;
// A share of a step. The last value counts if it misses TO by no more than this.
constexpr double kStepRounding = 1e-9;

[[noreturn]] void refuse_sweep(const std::string& reason) { throw Error("sweep", reason); }

/// At each `separator` that is outside of brackets.
std::vector<std::string> split_terms(std::string_view text, char separator) {
  std::vector<std::string> terms(1);
  int depth = 0;
  for (const char c : text) {
    depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (c == separator && depth == 0) {
      terms.emplace_back();
    } else {
      terms.back() += c;
    }
  }
  return terms;
}

/// Without the last digits, in which 0.1 × 3 is not 0.3.
double tidied(double number) {
  return std::copysign(parse_decimal(fmt::format("{:.15g}", std::abs(number))), number) + 0.0;
}

bool is_plain_number(std::string_view term) {
  return term.find_first_not_of("0123456789.+-eE ") == std::string_view::npos;
}

std::vector<double> values_between(double from, double to, double step) {
  if (step == 0) refuse_sweep("the step must not be 0");
  const double count = std::floor(std::abs((to - from) / step) + kStepRounding) + 1;
  if (!(count <= kMostSweepValues)) {
    refuse_sweep(
        fmt::format("that is {:.6g} values, and there may be at most {}", count, kMostSweepValues));
  }
  step = std::copysign(step, to - from);
  std::vector<double> values(static_cast<std::size_t>(count));
  for (std::size_t index = 0; index < values.size(); ++index) {
    const double value = from + static_cast<double>(index) * step;
    values[index] =
        index > 0 && std::abs(value) < kStepRounding * std::abs(step) ? 0 : tidied(value);
  }
  return values;
}

/// If any term has degrees, plain numbers are degrees too, as in "0:90:5 deg".
std::vector<double> numbers_of(const std::vector<std::string>& terms, const Scene& scene,
                               SweepValues& sweep) {
  const bool says_degrees = std::ranges::any_of(
      terms, [](const std::string& term) { return Formula(term).program().is_in_degrees(); });
  sweep.in_degrees = sweep.in_degrees || says_degrees;
  std::vector<double> numbers;
  for (const std::string& term : terms) {
    const double number = number_in(term, scene.parameters);
    const bool is_radians = sweep.in_degrees && !(says_degrees && is_plain_number(term));
    if (is_radians && is_plain_number(term) && std::abs(number) > 2 * std::numbers::pi)
      refuse_sweep(term + " would be taken as radians; for degrees, add \"deg\" at the end");
    numbers.push_back(is_radians ? tidied(number / kRadiansPerDegree) : number);
  }
  return numbers;
}

SweepValues subject_of(std::string name, const Scene& scene) {
  name.erase(name.find_last_not_of(' ') + 1);
  constexpr std::string_view kPrefix = "parameters.";
  if (name.starts_with(kPrefix)) name.erase(0, kPrefix.size());
  const auto parameter = std::ranges::find(scene.parameters, name, &Parameter::name);
  if (parameter == scene.parameters.end()) return {.name = name, .key = name, .label = name};
  return {.name = name,
          .key = std::string(kPrefix) + name,
          .label = parameter->label.empty() ? name : parameter->label,
          .unit = parameter->unit,
          .is_parameter = true,
          .in_degrees = parameter->degrees};
}

}  // namespace

std::string SweepValues::override_for(double value) const {
  return key + '=' + to_text(value) + (in_degrees ? " deg" : "");
}

std::string SweepValues::in_words(double value) const {
  return printable(name) + " = " + to_text(value) + (in_degrees ? "°" : "");
}

SweepValues read_sweep(const std::string& text, const Scene& scene) try {
  const std::size_t sign = text.find('=');
  const std::string_view terms = std::string_view(text).substr(sign + 1);
  const std::vector<std::string> range = split_terms(terms, ':');
  if (sign == 0 || sign == std::string::npos || (range.size() != 1 && range.size() != 3))
    refuse_sweep("must be NAME=FROM:TO:STEP or NAME=A,B,C");

  SweepValues sweep = subject_of(text.substr(0, sign), scene);
  const bool is_range = range.size() == 3;
  sweep.values = numbers_of(is_range ? range : split_terms(terms, ','), scene, sweep);
  if (is_range) sweep.values = values_between(sweep.values[0], sweep.values[1], sweep.values[2]);
  if (sweep.values.size() > kMostSweepValues)
    refuse_sweep(fmt::format("there may be at most {} values", kMostSweepValues));
  if (sweep.in_degrees) sweep.unit = "°";
  return sweep;
} catch (const Error& error) {
  throw UsageError(fmt::format("--sweep {}: {}", quote(text), error.reason()));
}

}  // namespace carom::app
