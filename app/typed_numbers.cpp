#include "typed_numbers.hpp"

#include "base/numbers.hpp"
#include "base/unicode.hpp"
#include "formula/formula.hpp"
#include "usage_error.hpp"

#include <carom/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>
#include <vector>

namespace carom::app {

double number_in(std::string_view text, std::span<const Parameter> parameters) {
  const Formula formula(text);
  std::vector<std::string_view> names;
  for (const Parameter& parameter : parameters) names.emplace_back(parameter.name);
  formula.check_variables(names, "formula");
  std::vector<double> values;
  for (const std::string& name : formula.variables())
    values.push_back(std::ranges::find(parameters, name, &Parameter::name)->value);
  const double number = formula(values);
  if (!std::isfinite(number)) throw Error("formula", "it has no finite value");
  return number;
}

template <typename Number>
Number flag_number(std::string_view flag, std::string_view text, Number least, Number most,
                   std::span<const Parameter> parameters) {
  constexpr bool kIsWhole = std::is_integral_v<Number>;
  std::string reason;
  try {
    const double number = number_in(text, parameters);
    const bool is_whole =
        number == std::trunc(number) && number <= static_cast<double>(kMaxWholeNumber);
    if (number >= static_cast<double>(least) && number <= static_cast<double>(most) &&
        (is_whole || !kIsWhole))
      return static_cast<Number>(number);
  } catch (const Error& error) {
    reason = ": " + error.reason();
  }
  const bool has_limit = most < std::numeric_limits<Number>::max();
  throw UsageError(fmt::format(
      "{}: must be {}{}, got {}{}", flag, kIsWhole ? "a whole number" : "a number",
      has_limit ? fmt::format(" from {} to {}", least, most) : fmt::format(", {} or more", least),
      quote(text), reason));
}

using Parameters = std::span<const Parameter>;
template double flag_number(std::string_view, std::string_view, double, double, Parameters);
template int flag_number(std::string_view, std::string_view, int, int, Parameters);
template std::int64_t flag_number(std::string_view, std::string_view, std::int64_t, std::int64_t,
                                  Parameters);
template std::uint64_t flag_number(std::string_view, std::string_view, std::uint64_t, std::uint64_t,
                                   Parameters);

}  // namespace carom::app
