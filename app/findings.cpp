#include "findings.hpp"

#include "base/unicode.hpp"
#include "report.hpp"

#include <fmt/core.h>

#include <cmath>

namespace carom::app {
namespace {

std::string amount(double number, const std::string& unit) {
  if (std::isnan(number)) return "nothing";
  return fmt::format("{:.6g}{}{}", number, unit.empty() || unit == "°" ? "" : " ", unit);
}

std::string in_words(const Finding& finding) {
  std::string text = finding.name + " = " + amount(finding.value, finding.unit);
  if (!finding.theory) return text;
  text += "; theory gives " + amount(*finding.theory, finding.unit);
  // Less does not show in the digits.
  constexpr double kLeastPercent = 1e-4;
  const double percent = 100 * (finding.value / *finding.theory - 1);
  if (std::abs(percent) >= kLeastPercent && std::abs(percent) <= 99)
    text += fmt::format(" ({:+.2g}%)", percent);
  return text;
}

}  // namespace

Findings findings_of(const Experiment& experiment, const Scene& scene) {
  Findings findings;
  if (const std::optional<Quantity>& condition = experiment.condition())
    findings.until = {condition->formula(), experiment.has_met_condition(), scene.world.time()};
  for (const Measurement& each : experiment.measurements())
    findings.measurements.push_back({each.name(), each.value(), each.theory(), each.unit()});
  return findings;
}

Fields fields_of(Finding& finding) {
  return {{"name", finding.name},
          {"value", finding.value},
          {"theory", finding.theory},
          {"unit", finding.unit}};
}

Fields fields_of(Ending& ending) {
  return {{"condition", ending.condition}, {"met", ending.met}, {"time", ending.time}};
}

Fields present_fields(const Findings& findings) {
  Fields fields;
  if (findings.until) fields.emplace_back("until", findings.until);
  if (!findings.measurements.empty()) fields.emplace_back("measurements", findings.measurements);
  return fields;
}

std::string readable_findings(const Experiment& experiment, const Scene& scene) {
  const Findings findings = findings_of(experiment, scene);
  std::string text;
  if (findings.until)
    text += report_row("until", printable(findings.until->condition) + ' ' + experiment.verdict());
  for (const Finding& finding : findings.measurements)
    text += report_row("measured", printable(in_words(finding)));
  return text;
}

}  // namespace carom::app
