#include "chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "table.hpp"

namespace carom::bench {
namespace {

// In pixels.
constexpr double kChartWidth = 800;
constexpr double kMargin = 16;
constexpr double kLine = 20;
constexpr double kBarStart = 190;
constexpr double kLongestBar = 280;
constexpr double kNoteStart = 560;

constexpr std::string_view kHeading = R"(font-weight="bold" fill="#222736")";

std::string label(Vec2 at, std::string_view words, std::string_view style = "") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{}\" {}>{}</text>\n", at.x, at.y, style, words);
}

/// What a reader should weigh the speed against.
std::string accuracy_note(const Result& result, const Result& carom) {
  const Accuracy& accuracy = result.accuracy;
  if (result.steps < carom.steps) return fmt::format("{} of {} steps", result.steps, carom.steps);
  if (accuracy.worst_stretch) return "stretch " + percent(*accuracy.worst_stretch, 1);
  const std::string overlap = "overlap " + percent(accuracy.overlap.value_or(Overlap{}).worst, 0);
  const bool elastic = carom.accuracy.energy_kept > 0.999;
  return elastic ? overlap + ", energy " + percent(accuracy.energy_kept, 0) : overlap;
}

/// Moves `y` down past what it draws.
std::string panel(Results results, double& y) {
  const Result carom = results.front();
  std::ranges::sort(results, {}, &Result::median_step);
  std::string svg = label({kMargin, y += 1.6 * kLine}, carom.workload, kHeading);
  for (const Result& result : results) {
    y += kLine;
    const bool ours = result.engine == kCarom || result.engine == kCaromWasm;
    const std::string_view style = ours ? kHeading : "";
    const double length = kLongestBar * results.front().median_step / result.median_step;
    svg += label({kMargin, y}, result.engine.name, style);
    svg += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{:.1f}\" height=\"14\" fill=\"{}\"/>\n",
                       kBarStart, y - 12, length, ours ? "#db695c" : "#81899d");
    svg += label({kBarStart + length + 6, y}, milliseconds(result.median_step) + " ms", style);
    svg += label({kNoteStart, y}, accuracy_note(result, carom), style);
  }
  return svg;
}

}  // namespace

std::string chart_svg(const std::vector<Results>& races) {
  constexpr std::string_view kTitle = "Speed on one thread: a longer bar is faster";
  double y = kMargin + 12;
  std::string body = label({kMargin, y}, kTitle, fmt::format(R"(font-size="17" {})", kHeading));
  body += label({kMargin, y += kLine},
                "Beside each bar are the median step, and the worst errors after the last.");
  for (const Results& results : races) body += panel(results, y);
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{0}" height="{1}" )"
      R"(viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="13" fill="#4e525e">
<title>{2}</title>
<rect width="{0}" height="{1}" fill="#ffffff"/>
{3}</svg>
)",
      kChartWidth, y + kMargin, kTitle, body);
}

}  // namespace carom::bench
