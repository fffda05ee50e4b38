// What a scene says for those who learn from it: its units, its parameters, and what to measure.
// Like all definitions, these only ever gain fields at the end.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace carom {

/// The names of a scene's units. They label axes, tables and the clock, and convert nothing.
struct Units {
  std::string length{};
  std::string mass{};
  std::string time = "s";
  std::string energy{};  ///< If empty, it is spelled from the first three, or is "J" in SI.

  friend bool operator==(const Units&, const Units&) = default;
};

/// A named number that formulas may use.
struct Parameter {
  std::string name{};
  double value = 0;
  /// With both, it has a slider.
  std::optional<double> min{};
  std::optional<double> max{};
  std::optional<double> step{};  ///< Of the slider.
  std::string unit{};
  std::string label{};  ///< What the slider is called; the name if empty.
  /// Whether it is shown in degrees. Its numbers are radians all the same.
  bool degrees = false;

  friend bool operator==(const Parameter&, const Parameter&) = default;
};

/// Quantities against another. Each is a formula, as a `Quantity` takes.
struct PlotDef {
  std::string title{};
  std::string x = "t";
  std::vector<std::string> y{};
  std::vector<std::string> theory{};  ///< Laid over the others, as dashed curves.
  std::string x_label{};              ///< In place of the formula and its unit.
  std::string y_label{};

  friend bool operator==(const PlotDef&, const PlotDef&) = default;
};

enum class Statistic : std::uint8_t { kLast, kMean, kMin, kMax };

/// One number that a run gives.
struct MeasurementDef {
  std::string name{};    ///< The formula, if empty.
  std::string value{};   ///< A formula, as a `Quantity` takes.
  std::string theory{};  ///< Another, for what it should be. It is taken at the end.
  Statistic statistic = Statistic::kLast;
  double after = 0;    ///< The time from which the statistic counts.
  std::string unit{};  ///< In place of the one that follows from the formula.

  friend bool operator==(const MeasurementDef&, const MeasurementDef&) = default;
};

}  // namespace carom
