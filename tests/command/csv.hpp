#pragma once

#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace carom {

/// A row of a table, by its headings.
struct CsvRow : std::map<std::string, std::string> {
  double operator()(const std::string& heading) const { return std::stod(at(heading)); }
};

/// Only its last cell may have a comma in it.
inline std::vector<CsvRow> rows_of_csv(const std::string& text) {
  std::istringstream lines(text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text);
  std::string line;
  std::getline(lines, line);
  std::istringstream header(line);
  std::vector<std::string> headings;
  for (std::string cell; std::getline(header, cell, ',');) headings.push_back(cell);

  std::vector<CsvRow> rows;
  while (std::getline(lines, line)) {
    std::istringstream cells(line);
    CsvRow& row = rows.emplace_back();
    for (const std::string& heading : headings)
      std::getline(cells, row[heading], &heading == &headings.back() ? '\n' : ',');
  }
  return rows;
}

}  // namespace carom
