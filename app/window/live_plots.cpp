// The plots under the scene.
#include "draw/plots.hpp"
#include "draw/roles.hpp"
#include "draw/typography.hpp"
#include "scene/units.hpp"
#include "window/panels.hpp"
#include "window/rows.hpp"

#include <algorithm>
#include <cctype>
#include <deque>
#include <ranges>
#include <vector>

namespace carom::app {
namespace {

constexpr double kPlottedSeconds = 10;  // Of watching.
// The histogram looks at every body, so for a great many it is not redone at each frame.
constexpr std::size_t kBodiesInAFrame = 5000;
constexpr std::size_t kFewestInAHistogram = 5;
constexpr double kLongestPlotTitle = 10;  // In ems.

using Readings = std::ranges::subrange<std::deque<Reading>::const_iterator>;

draw::Chart position_chart(const World& world, BodyId body, const Readings& readings,
                           const draw::Look& look) {
  draw::Chart chart{.title = "Click a body to plot it",
                    .y = {.title = with_unit("position", look.units.length)}};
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
  chart.series = {{"x", draw::kMint, x.points()},
                  {look.y == YAxis::kUp ? "y" : "y (downward)", draw::kAmber, y.points()}};
  return chart;
}

std::vector<draw::Chart> joint_charts(const World& world, JointId joint, const Readings& readings,
                                      const Units& units) {
  std::vector<draw::Chart> charts;
  const auto add = [&](const char* name, const std::string& axis, Color hue,
                       double Reading::Joint::* quantity) {
    draw::Curve curve;
    for (const Reading& reading : readings) {
      const auto found = std::ranges::find(reading.joints, joint, &Reading::Joint::id);
      if (found != reading.joints.end()) curve.add({reading.time, (*found).*quantity});
    }
    charts.push_back({.y = {.title = axis, .holds = 0}, .series = {{name, hue, curve.points()}}});
  };
  if (draw::slides(world, joint)) {
    add("offset", with_unit("offset", units.length), draw::kMint, &Reading::Joint::travel);
  } else {
    add("angle", "angle (rad)", draw::kMint, &Reading::Joint::travel);
  }
  if (world.type(joint) != JointType::kGear) {
    add("force", with_unit("size of the force", unit_of(dimension::kForce, units)), draw::kAmber,
        &Reading::Joint::force);
  }
  add("torque", with_unit("torque", torque_unit(units)), draw::kRose, &Reading::Joint::torque);
  charts[0].title = draw::elided(title_of(world, joint), kLongestPlotTitle);
  return charts;
}

/// Those between semicolons, since commas part the arguments of functions.
std::vector<std::string> formulas_in(std::string_view text) {
  std::vector<std::string> formulas;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(';'));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    const std::size_t first = part.find_first_not_of(' ');
    if (first == std::string_view::npos) continue;
    formulas.emplace_back(part.substr(first, part.find_last_not_of(' ') + 1 - first));
  }
  return formulas;
}

std::string advice_on_formulas(const World& world) {
  const std::vector<BodyId> leading = draw::leading_bodies(world, 1);
  std::string name = leading.empty() ? "" : world.name(leading[0]);
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.empty() || !std::ranges::all_of(name, is_plain)) name = "ball";
  return "Type formulas and press Enter: " + name + ".vx against " + name +
         ".x, say, or kinetic; potential against t. They may use the scene's parameters and the "
         "names of its bodies, links and joints.";
}

}  // namespace

void LivePlots::show(Canvas& canvas, Player& player) {
  const Study& study = player.timeline().study();
  ImGui::SetCursorPosY(0);
  show_tabs(canvas, !study.plots.empty());
  if (page_ == Page::kOwn) show_fields(canvas, player);

  const std::uint64_t step = player.world().steps();
  std::vector<draw::Chart> charts;
  if (page_ == Page::kScene) {
    for (const PlotRecord& plot : study.plots) charts.push_back(plot.chart_at(step));
  } else if (page_ == Page::kUsual) {
    charts = usual_charts(player);
  } else if (study.own_plot && mistake_.empty()) {
    charts.push_back(study.own_plot->chart_at(step));
  } else {
    ImGui::Spacing();
    canvas.text(mistake_.empty() ? advice_on_formulas(player.world()) : mistake_,
                mistake_.empty() ? canvas.colors().quiet_text : canvas.colors().warning,
                ImGui::GetContentRegionAvail().x);
    return;
  }

  const Vec2 tabs{0, ImGui::GetFrameHeight() + canvas.points(2)};
  const draw::Page page{.size = (vec(ImGui::GetWindowSize()) - tabs) / canvas.scale(),
                        .scale = canvas.scale(),
                        .text_size = 11,
                        .columns = static_cast<int>(charts.size()),
                        .background = canvas.colors().panel};
  if (page.size.y < 1) return;
  canvas.show(draw::frame_of(charts, page), im(vec(ImGui::GetWindowPos()) + tabs));
}

void LivePlots::show_tabs(const Canvas& canvas, bool scene_has_plots) {
  const auto tab = [&](const char* label, Page page) {
    if (choice_button(label, page_ == page)) page_ = page;
  };
  if (scene_has_plots) {
    tab("Scene's plots", Page::kScene);
    ImGui::SameLine(0, canvas.points(4));
  } else if (page_ == Page::kScene) {
    page_ = Page::kUsual;
  }
  tab("Energy and motion", Page::kUsual);
  ImGui::SameLine(0, canvas.points(4));
  tab("Your own", Page::kOwn);
}

void LivePlots::show_fields(Canvas& canvas, Player& player) {
  ImGui::SameLine(0, canvas.points(14));
  const float width =
      std::max(canvas.points(30), (ImGui::GetContentRegionAvail().x - canvas.points(160)) / 3);
  bool is_entered = false;
  const auto field = [&](const char* name, Field& text) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    ImGui::PushID(name);
    ImGui::InputText("", text.data(), text.size());
    ImGui::PopID();
    if (ImGui::IsItemActive()) typing_until_ = ImGui::GetFrameCount();
    is_entered = is_entered || ImGui::IsItemDeactivatedAfterEdit();
  };
  field("plot", y_);
  ImGui::SameLine();
  field("against", x_);
  ImGui::SameLine();
  field("theory", theory_);
  if (!is_entered) return;
  const std::vector<std::string> x = formulas_in(x_.data());
  mistake_ = player
                 .set_own_plot({.x = x.empty() ? "t" : x_.data(),
                                .y = formulas_in(y_.data()),
                                .theory = formulas_in(theory_.data())})
                 .value_or("");
}

std::vector<draw::Chart> LivePlots::usual_charts(Player& player) {
  const Units& units = player.look().units;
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
      joint ? joint_charts(world, joint, readings, units)
            : std::vector{position_chart(world, player.selected(), readings, player.look())};
  charts.insert(charts.begin(), ledger.chart(units));
  for (draw::Chart& chart : charts)
    chart.x = {.title = with_unit("time", units.time), .holds = Range{from, from + span}};

  if (!joint && world.body_count() >= kFewestInAHistogram) {
    if (--frames_until_speeds_ <= 0 || player.paused()) {
      speeds_ = draw::chart_of(draw::speed_spread(world), units);
      frames_until_speeds_ = static_cast<int>(world.body_count() / kBodiesInAFrame);
    }
    charts.push_back(speeds_);
  }
  return charts;
}

}  // namespace carom::app
