// The operators and functions that a formula may use, with their derivatives.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace carom::formula {

struct Function {
  /// One that takes a single argument ignores the second.
  using Rule = double (*)(double first, double second);

  std::string_view name;  ///< An operator's sign, or a function's word.
  std::size_t arity = 0;
  Rule value = nullptr;
  /// Its derivatives by each argument. Without one it is flat, but for jumps.
  Rule by_first = nullptr;
  Rule by_second = nullptr;
};

std::span<const Function> functions();

/// Null if there is none.
const Function* find_function(std::string_view name);

/// Whether a condition is neither 0 nor NaN.
constexpr bool is_true(double condition) { return condition < 0 || condition > 0; }

}  // namespace carom::formula
