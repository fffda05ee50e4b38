#include "sweep_results.hpp"

#include "base/numbers.hpp"
#include "base/unicode.hpp"
#include "draw/palette.hpp"
#include "scene/tables.hpp"
#include "scene/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace carom::app {
namespace {

constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

const std::string& note_on(const SweepRun& run) { return run.error.empty() ? run.note : run.error; }

bool has_notes(const SweepResults& results) {
  return std::ranges::any_of(results.runs,
                             [](const SweepRun& run) { return !note_on(run).empty(); });
}

Finding finding_in(const SweepRun& run, std::size_t column) {
  const std::vector<Finding>& findings = run.findings.measurements;
  return column < findings.size() ? findings[column] : Finding{.value = kNoNumber};
}

std::vector<std::string> headings_of(const SweepResults& results) {
  std::vector<std::string> headings{with_unit(results.sweep.name, results.sweep.unit)};
  for (const Finding& column : results.columns) {
    headings.push_back(with_unit(column.name, column.unit));
    if (column.theory) headings.push_back(with_unit(column.name + " theory", column.unit));
  }
  return headings;
}

std::vector<double> cells_of(const SweepResults& results, const SweepRun& run) {
  std::vector<double> cells{run.value};
  for (std::size_t column = 0; column < results.columns.size(); ++column) {
    const Finding finding = finding_in(run, column);
    cells.push_back(finding.value);
    if (results.columns[column].theory) cells.push_back(finding.theory.value_or(kNoNumber));
  }
  return cells;
}

void add_series(const SweepResults& results, std::size_t column, draw::Chart& chart) {
  const Color hue = draw::body_color(column);
  draw::Series measured{.name = results.columns[column].name, .hue = hue, .marked = true};
  draw::Series theory{.name = measured.name + " theory", .hue = hue, .dashed = true};
  for (const SweepRun& run : results.runs) {
    if (!run.error.empty()) continue;
    const Finding finding = finding_in(run, column);
    measured.points.push_back({run.value, finding.value});
    if (finding.theory) theory.points.push_back({run.value, *finding.theory});
  }
  std::ranges::sort(theory.points, {}, &Vec2::x);
  if (!results.theories[column].empty()) theory.points = results.theories[column];
  chart.series.push_back(std::move(measured));
  if (!theory.points.empty()) chart.series.push_back(std::move(theory));
}

}  // namespace

std::string readable_table(const SweepResults& results) {
  std::vector<std::vector<std::string>> rows{headings_of(results)};
  for (std::string& heading : rows[0]) heading = printable(heading);
  for (const SweepRun& run : results.runs) {
    std::vector<std::string>& row = rows.emplace_back();
    for (const double cell : cells_of(results, run))
      row.push_back(std::isnan(cell) ? "-" : fmt::format("{:.6g}", cell + 0.0));
    row[0] = fmt::format("{:.10g}", run.value);
  }
  const auto columns_in = [](const std::string& text) {
    return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0U) != 0x80; });
  };
  std::vector<std::ptrdiff_t> widths(rows[0].size());
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t at = 0; at < row.size(); ++at)
      widths[at] = std::max(widths[at], columns_in(row[at]));
  }

  std::string text;
  for (std::size_t line = 0; line < rows.size(); ++line) {
    for (std::size_t at = 0; at < widths.size(); ++at) {
      const std::string& cell = rows[line][at];
      text.append(static_cast<std::size_t>(2 + widths[at] - columns_in(cell)), ' ').append(cell);
    }
    if (line > 0 && !note_on(results.runs[line - 1]).empty())
      text += "  " + printable(note_on(results.runs[line - 1]));
    text += '\n';
  }
  return text;
}

std::string csv_table(const SweepResults& results) {
  const bool is_noted = has_notes(results);
  std::string text;
  for (const std::string& heading : headings_of(results)) {
    append_text(text, heading);
    text += ',';
  }
  if (is_noted) text += "note,";
  for (const SweepRun& run : results.runs) {
    text.back() = '\n';
    for (const double cell : cells_of(results, run)) {
      if (!std::isnan(cell)) append_number(text, cell);
      text += ',';
    }
    if (!is_noted) continue;
    append_text(text, note_on(run));
    text += ',';
  }
  text.pop_back();
  return header_of(text, is_ascii(text));
}

std::string json_table(const SweepResults& results) {
  JsonWriter json(JsonWriter::Style::kReport);
  json.open_object();
  json.next("name");
  write(json, results.sweep.name);
  json.next("unit");
  write(json, results.sweep.unit);
  json.next("runs");
  json.open_list(true);
  for (const SweepRun& run : results.runs) {
    json.next();
    Fields fields = Fields{{"value", run.value}} + present_fields(run.findings);
    if (!run.error.empty()) fields.emplace_back("error", run.error);
    write_object(json, fields);
  }
  json.close(']');
  json.close('}');
  return std::move(json.text += '\n');
}

std::vector<draw::Chart> charts_of(const SweepResults& results) {
  std::vector<draw::Chart> charts;
  std::vector<std::string> units;  // Of each chart.
  for (std::size_t column = 0; column < results.columns.size(); ++column) {
    const Finding& heading = results.columns[column];
    // Two that have no unit may well be of different kinds.
    const auto shared = heading.unit.empty() ? units.end() : std::ranges::find(units, heading.unit);
    const auto place = static_cast<std::size_t>(shared - units.begin());
    if (place == charts.size()) {
      units.push_back(heading.unit);
      charts.push_back({.x = {.title = with_unit(results.sweep.label, results.sweep.unit)}});
    }
    std::string& title = charts[place].y.title;
    title += (title.empty() ? "" : ", ") + heading.name;
    add_series(results, column, charts[place]);
  }
  for (std::size_t place = 0; place < charts.size(); ++place)
    charts[place].y.title = with_unit(charts[place].y.title, units[place]);
  return charts;
}

}  // namespace carom::app
