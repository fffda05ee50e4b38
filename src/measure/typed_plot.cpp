#include "measure/typed_plot.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace carom {
namespace {

std::string trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(' ') + 1));
}

/// At the commas that lie outside brackets and quotes. One between digits is left for the formula
/// to refuse, since it may be a decimal comma.
std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items;
  std::size_t start = 0;
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\'') is_quoted = !is_quoted;
    if (is_quoted) continue;
    depth += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
    const bool is_in_number =
        at > 0 && at + 1 < text.size() && is_digit(text[at - 1]) && is_digit(text[at + 1]);
    if (text[at] == ',' && depth == 0 && !is_in_number) {
      items.push_back(trimmed(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  items.push_back(trimmed(text.substr(start)));
  return items;
}

}  // namespace

PlotDef typed_plot(std::string_view text) {
  constexpr std::string_view kTheory = " theory ";
  constexpr std::string_view kVersus = " vs ";
  PlotDef def;
  if (const std::size_t at = text.find(kTheory); at != std::string_view::npos) {
    def.theory = split_list(text.substr(at + kTheory.size()));
    text = text.substr(0, at);
  }
  if (const std::size_t at = text.find(kVersus); at != std::string_view::npos) {
    def.x = trimmed(text.substr(at + kVersus.size()));
    text = text.substr(0, at);
  }
  def.y = split_list(text);
  return def;
}

}  // namespace carom
