// Arithmetic that is given as text. It reaches nothing but its variables, and gives the same bits
// on every platform.
#pragma once

#include <carom/values.hpp>

#include "formula/program.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

/// A value, with its derivatives along x and y.
struct Dual {
  double value = 0;
  Vec2 gradient{};
};

/// Evaluating one allocates nothing, and any number of threads may do so at once.
class Formula {
 public:
  /// Throws `Error` about `field` if the text is broken, or past a limit.
  explicit Formula(std::string_view text, std::string_view field = "formula");

  /// The names that it uses, other than constants and functions, in order of first use.
  [[nodiscard]] std::span<const std::string> variables() const { return program_.variables; }
  /// Throws `Error` about `field`, with the nearest name, if a variable is not one of `known`.
  void check_variables(std::span<const std::string_view> known, std::string_view field) const;
  /// Makes a variable a constant. Those after it move up.
  void bind(std::string_view name, double value);

  /// Takes a value for each variable. The result may be infinite or NaN.
  [[nodiscard]] double operator()(std::span<const double> values) const;
  /// The same, with exact derivatives by the chain rule.
  [[nodiscard]] Dual operator()(std::span<const Dual> values) const;

  /// What its sines, cosines and tangents are taken of.
  [[nodiscard]] std::vector<double> angles(std::span<const double> values) const;

  [[nodiscard]] const formula::Program& program() const { return program_; }

 private:
  formula::Program program_;
};

}  // namespace carom
