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

std::string verdict(bool met, std::string_view relation, double target) {
  return fmt::format(" ({} {} {:g})", met ? "meets" : "misses", relation, target);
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
  set("Mean, ms", milliseconds(result.mean_step));
  set("Slowest, ms", milliseconds(result.slowest_step));
}

void Table::set_accuracy(const Accuracy& accuracy) {
  if (accuracy.figures.empty()) return;
  std::string text = accuracy.figures;
  if (accuracy.accepted) text = (*accuracy.accepted ? "Meets: " : "Misses: ") + text;
  set("Accuracy", std::move(text));
}

void Table::print() const {
  if (rows_.empty()) return;
  std::vector<std::string> lines(rows_.size() + 2, "|");
  for (const std::string& heading : headings_) {
    std::vector<std::string> cells{heading, ""};
    for (const auto& row : rows_) cells.push_back(row.contains(heading) ? row.at(heading) : "");
    const std::size_t width = width_of(std::ranges::max(cells, {}, width_of));
    const bool words = heading == headings_.front() || heading == "Engine" || heading == "Accuracy";
    cells[1] = std::string(width - 1, '-') + (words ? '-' : ':');
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string space(width - width_of(cells[line]), ' ');
      lines[line] += fmt::format(" {} |", words ? cells[line] + space : space + cells[line]);
    }
  }
  fmt::print("\n### {}\n\n", title_);
  for (const std::string& line : lines) fmt::print("{}\n", line);
  std::fflush(stdout);
}

std::string three_figures(double value) {
  const int magnitude = value > 0 ? static_cast<int>(std::floor(std::log10(value))) : 0;
  return fmt::format("{:.{}f}", value, std::max(0, 2 - magnitude));
}

std::string milliseconds(double seconds) { return three_figures(1e3 * seconds); }
std::string times(double ratio) { return three_figures(ratio) + "×"; }
std::string percent(double share, int decimals) {
  return fmt::format("{:.{}f}%", 100 * share, decimals);
}

std::string at_least(double value, std::optional<double> target) {
  return target ? verdict(value >= *target, "≥", *target) : "";
}

std::string at_most(double value, std::optional<double> target) {
  return target ? verdict(value <= *target, "≤", *target) : "";
}

}  // namespace carom::bench
