#include "table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>

namespace carom::bench {
namespace {

std::size_t width_of(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0U) != 0x80; });
}

std::string three_figures(double value) {
  const int magnitude = value > 0 ? static_cast<int>(std::floor(std::log10(value))) : 0;
  return fmt::format("{:.{}f}", value, std::max(0, 2 - magnitude));
}

std::string verdict(bool met, std::string_view relation, double target) {
  return fmt::format(" ({} {} {})", met ? "meets" : "misses", relation, target);
}

}  // namespace

void Table::add_row(const std::string& heading, std::string text) {
  rows_.emplace_back();
  next_column_ = 0;
  set(heading, std::move(text));
}

void Table::set(const std::string& heading, std::string text) {
  auto column = std::ranges::find(headings_, heading);
  if (column == headings_.end())
    column = headings_.insert(headings_.begin() + next_column_, heading);
  next_column_ = column - headings_.begin() + 1;
  rows_.back()[heading] = std::move(text);
}

void Table::set_times(const Result& result) {
  set("Median, ms", milliseconds(result.median_step));
  if (result.slowest_step) set("Slowest, ms", milliseconds(*result.slowest_step));
}

void Table::set_accuracy(const Accuracy& accuracy) {
  // Only an exact engine's figure needs so many places.
  const bool exact = std::abs(accuracy.energy_kept - 1) < 1e-4;
  set("Energy kept", percent(accuracy.energy_kept, exact ? 8 : 2));
  if (accuracy.overlap) {
    set("Worst overlap", percent(accuracy.overlap->worst, 1));
    set("Mean overlap", percent(accuracy.overlap->mean, 2));
  }
  if (accuracy.worst_stretch) set("Worst stretch", percent(*accuracy.worst_stretch, 2));
  set("RMS speed", fmt::format("{:.2f}", accuracy.rms_speed));
  if (accuracy.escaped.value_or(0) > 0) set("Escaped", fmt::format("{}", *accuracy.escaped));
}

void Table::print() const {
  std::vector<std::string> lines(rows_.size() + 2, "|");
  for (const std::string& heading : headings_) {
    std::vector<std::string> cells{heading, ""};
    for (const auto& row : rows_) cells.push_back(row.contains(heading) ? row.at(heading) : "");
    const std::size_t width = width_of(std::ranges::max(cells, {}, width_of));
    const bool first = heading == headings_.front();
    cells[1] = std::string(width - 1, '-') + (first ? '-' : ':');
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string space(width - width_of(cells[line]), ' ');
      lines[line] += fmt::format(" {} |", first ? cells[line] + space : space + cells[line]);
    }
  }
  fmt::print("\n### {}\n\n", title_);
  for (const std::string& line : lines) fmt::print("{}\n", line);
  std::fflush(stdout);
}

std::string milliseconds(double seconds) { return three_figures(1e3 * seconds); }
std::string times(double ratio) { return three_figures(ratio) + "×"; }
std::string percent(double share, int decimals) {
  return fmt::format("{:.{}f}%", 100 * share, decimals);
}
std::string at_least(double value, double target) { return verdict(value >= target, "≥", target); }
std::string at_most(double value, double target) { return verdict(value <= target, "≤", target); }

}  // namespace carom::bench
