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
constexpr double kLine = 17;
constexpr double kEngineStart = 136;
constexpr double kBarStart = 316;
constexpr double kLongestBar = 290;
constexpr double kTimesStart = 616;

constexpr std::string_view kHeading = R"(font-weight="bold" fill="#222736")";

std::string label(Vec2 at, std::string_view words, std::string_view style = "") {
  return fmt::format("<text x=\"{:.0f}\" y=\"{:.0f}\" {}>{}</text>\n", at.x, at.y, style, words);
}

/// One engine's line: a solid bar for its mean step, over a pale one for its slowest.
std::string bars(const Result& result, double y, double longest_step, std::string_view color) {
  const auto bar = [&](double seconds, double opacity) {
    return fmt::format(
        R"(<rect x="{}" y="{:.0f}" width="{:.1f}" height="13" fill="{}" opacity="{}"/>)", kBarStart,
        y - 11, kLongestBar * seconds / longest_step, color, opacity);
  };
  return label({kEngineStart, y}, result.engine) + bar(result.slowest_step, 0.3) +
         bar(result.mean_step, 1) +
         label({kTimesStart, y}, fmt::format("{} ms, slowest {}", milliseconds(result.mean_step),
                                             milliseconds(result.slowest_step)));
}

/// Moves `y` down past what it draws.
std::string panel(const Duels& duels, double& y) {
  std::string svg =
      label({kMargin, y += 2 * kLine}, duels.title, fmt::format(R"(font-size="15" {})", kHeading));
  for (const auto& [carom, rival] : duels.pairs) {
    const double longest_step = std::max(carom.slowest_step, rival.slowest_step);
    svg += label({kMargin, y += 1.5 * kLine}, carom.workload, kHeading);
    svg += bars(carom, y, longest_step, "#db695c");
    svg += label({kMargin, y += kLine}, times(rival.mean_step / carom.mean_step) + " as fast");
    svg += bars(rival, y, longest_step, "#81899d");
  }
  return svg;
}

}  // namespace

std::string chart_svg(const std::vector<Duels>& panels) {
  constexpr std::string_view kTitle = "The time of a step on one thread: a shorter bar is faster";
  double y = kMargin + 12;
  std::string body = label({kMargin, y}, kTitle, fmt::format(R"(font-size="17" {})", kHeading));
  body += label({kMargin, y += kLine + 3},
                "The solid bar is the mean over the whole run, and the pale bar the slowest step. "
                "Each workload has its own scale.");
  for (const Duels& duels : panels) body += panel(duels, y);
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
