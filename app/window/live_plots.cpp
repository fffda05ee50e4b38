// The plots under the scene.
#include "draw/plots.hpp"
#include "draw/roles.hpp"
#include "draw/typography.hpp"
#include "window/panels.hpp"
#include "window/theme.hpp"

#include <algorithm>
#include <deque>
#include <ranges>
#include <vector>

namespace carom::app {
namespace {

constexpr double kPlottedSeconds = 10;  // Of watching.
// The histogram looks at every body, so for a great many it is not redone at each frame.
constexpr std::size_t kBodiesInAFrame = 5000;
constexpr double kLongestPlotTitle = 10;  // In ems.

using Readings = std::ranges::subrange<std::deque<Reading>::const_iterator>;

draw::Chart position_chart(const World& world, BodyId body, const Readings& readings) {
  draw::Chart chart{.title = "Click a body to plot it", .y = {.title = "position"}};
  if (!body) return chart;
  draw::Curve x;
  draw::Curve y;
  for (const Reading& reading : readings) {
    const auto place = std::ranges::find(reading.places, body, &Reading::Place::body);
    if (place == reading.places.end()) continue;
    x.add({reading.time, place->center.x});
    y.add({reading.time, place->center.y});
  }
  chart.title = draw::elided(title_of(world, body), kLongestPlotTitle);
  chart.series = {{"x", draw::kMint, x.points()}, {"y (downward)", draw::kAmber, y.points()}};
  return chart;
}

std::vector<draw::Chart> joint_charts(const World& world, JointId joint, const Readings& readings) {
  std::vector<draw::Chart> charts;
  const auto add = [&](const char* name, const char* axis, Color hue,
                       double Reading::Joint::* quantity) {
    draw::Curve curve;
    for (const Reading& reading : readings) {
      const auto found = std::ranges::find(reading.joints, joint, &Reading::Joint::id);
      if (found != reading.joints.end()) curve.add({reading.time, (*found).*quantity});
    }
    charts.push_back({.y = {.title = axis, .holds = 0}, .series = {{name, hue, curve.points()}}});
  };
  if (draw::slides(world, joint)) {
    add("offset", "offset", draw::kMint, &Reading::Joint::travel);
  } else {
    add("angle", "angle (rad)", draw::kMint, &Reading::Joint::travel);
  }
  if (world.type(joint) != JointType::kGear) {
    add("force", "size of the force", draw::kAmber, &Reading::Joint::force);
  }
  add("torque", "torque", draw::kRose, &Reading::Joint::torque);
  charts[0].title = draw::elided(title_of(world, joint), kLongestPlotTitle);
  return charts;
}

}  // namespace

void LivePlots::show(Canvas& canvas, Player& player) {
  const World& world = player.world();
  const double span = std::max(kPlottedSeconds * player.look().speed, 60 / world.settings().rate);
  const double from = std::max(player.start().time(), world.time() - span);
  const std::deque<Reading>& all = player.timeline().readings();
  const Readings readings(std::ranges::lower_bound(all, from, {}, &Reading::time),
                          std::ranges::upper_bound(all, world.time(), {}, &Reading::time));

  draw::EnergyPlot ledger;
  for (const Reading& reading : readings) ledger.add(reading.time, reading.energy);
  const JointId joint = player.selected_joint();
  std::vector<draw::Chart> charts =
      joint ? joint_charts(world, joint, readings)
            : std::vector{position_chart(world, player.selected(), readings)};
  charts.insert(charts.begin(), ledger.chart());
  for (draw::Chart& chart : charts)
    chart.x = {.title = "time (s)", .holds = Range{from, from + span}};

  if (!joint) {
    if (--frames_until_speeds_ <= 0 || player.paused()) {
      speeds_ = draw::chart_of(draw::speed_spread(world));
      frames_until_speeds_ = static_cast<int>(world.body_count() / kBodiesInAFrame);
    }
    charts.push_back(speeds_);
  }

  const draw::Page page{.size = vec(ImGui::GetWindowSize()) / canvas.scale(),
                        .scale = canvas.scale(),
                        .text_size = 11,
                        .columns = static_cast<int>(charts.size()),
                        .background = kPanel};
  canvas.show(draw::frame_of(charts, page), ImGui::GetWindowPos());
}

}  // namespace carom::app
