#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "race.hpp"

namespace carom::bench {

/// Filled row by row, and printed as Markdown. A column is made by the first cell that is set in
/// it, to the right of the cell before.
class Table {
 public:
  explicit Table(std::string title) : title_(std::move(title)) {}

  void add_row(const std::string& heading, std::string text);
  void set(const std::string& heading, std::string text);
  void set_times(const Result& result);
  void set_accuracy(const Accuracy& accuracy);
  void print() const;

 private:
  std::string title_;
  std::vector<std::string> headings_;
  std::vector<std::map<std::string, std::string>> rows_;
  std::ptrdiff_t next_column_ = 0;
};

std::string three_figures(double value);
std::string milliseconds(double seconds);
std::string times(double ratio);
std::string percent(double share, int decimals);
/// What follows a figure if it has a target, such as " (meets ≥ 6)".
std::string at_least(double value, std::optional<double> target);
std::string at_most(double value, std::optional<double> target);

}  // namespace carom::bench
