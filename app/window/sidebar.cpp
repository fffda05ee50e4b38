#include "draw/typography.hpp"
#include "window/panels.hpp"
#include "window/rows.hpp"
#include "window/theme.hpp"

#include <array>
#include <cmath>
#include <string>

namespace carom::app {
namespace {

void show_tools(Tool& chosen) {
  constexpr std::array kNames{"Drag (1)", "Cut (2)", "Add (3)"};
  const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
  for (std::size_t index = 0; index < kNames.size(); ++index) {
    const auto tool = static_cast<Tool>(index);
    if (index > 0) ImGui::SameLine();
    const ImGuiCol color = tool == chosen ? ImGuiCol_ButtonActive : ImGuiCol_Button;
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(color));
    if (ImGui::Button(kNames[index], {width, 0})) chosen = tool;
    ImGui::PopStyleColor();
  }
}

/// The nearest round number that the slider can tell from its neighbours, so that 0.5 can be hit.
double snapped(double value, Range range, bool logarithmic) {
  const double step = draw::round_up(logarithmic ? value / 40 : (range.high - range.low) / 40);
  return std::clamp(std::round(value / step) * step, range.low, range.high);
}

void show_slider(Player& player, const Knob& knob, double now) {
  const Range range = knob.range(player.start());
  // ImGui's logarithmic slider takes small numbers for zero, so this one works in ratios.
  const auto on_scale = [&](double value) { return knob.logarithmic ? std::log(value) : value; };
  const double lowest = on_scale(range.low);
  const double highest = on_scale(range.high);
  double place = on_scale(now);
  if (ImGui::SliderScalar("", ImGuiDataType_Double, &place, &lowest, &highest,
                          knob.logarithmic ? draw::brief(now).c_str() : "%.5g", kSliderFlags)) {
    const double value =
        snapped(knob.logarithmic ? std::exp(place) : place, range, knob.logarithmic);
    if (value != now) player.turn(knob, value);
  }
  if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
    ImGui::SetTooltip("%s\nCtrl+click to type a number.", knob.help);
  }
}

void show_knob(const Canvas& canvas, Player& player, NumberFields& fields, const Knob& knob) {
  const std::optional<double> now = knob.get(player.world());
  if (!now) return;
  ImGui::PushID(knob.name);
  name_row(canvas, knob.name, true);
  const NumberFields::Entry entry = fields.show(*now, false);
  if (!entry.is_open) show_slider(player, knob, *now);
  if (entry.finished) {
    player.enter(knob.name, *entry.finished, [&](double value) { return turn_of(knob, value); });
  }
  ImGui::PopID();
}

void show_overlays(const Canvas& canvas, Player& player, Preferences& preferences) {
  const float second_column = canvas.points(150);
  Overlays overlays = player.look().overlays;
  bool trails = player.look().trails.seconds > 0;
  ImGui::Checkbox("Velocity (V)", &overlays.velocity);
  ImGui::SameLine(second_column);
  if (ImGui::Checkbox("Trails (T)", &trails)) player.toggle_trails();
  ImGui::Checkbox("Speed (S)", &overlays.speed);
  ImGui::SameLine(second_column);
  ImGui::Checkbox("Tension (L)", &overlays.tension);
  ImGui::Checkbox("Names (N)", &overlays.names);
  ImGui::SameLine(second_column);
  ImGui::Checkbox("Plots (P)", &preferences.plots);
  if (overlays != player.look().overlays) player.set_overlays(overlays);
}

void show_keys(const Canvas& canvas) {
  constexpr std::array<std::array<const char*, 2>, 12> kKeys{{
      {"Space", "Pause or play"},
      {"← →", "A step; with Shift, 1 s"},
      {"↓ ↑", "Slower, faster"},
      {"R", "Restart; Shift discards"},
      {"Drag", "Throw a body, or pan"},
      {"Right drag", "Cut links and joints"},
      {"Wheel, F", "Zoom, fit"},
      {"A, Delete", "Add a disc, remove"},
      {"Home, End", "Ends of the timeline"},
      {"Ctrl+S", "Save the run"},
      {"F11", "Full screen"},
      {"Esc, Q", "Gallery, quit"},
  }};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, canvas.points(2)});
  for (const auto& [keys, effect] : kKeys) row(canvas, keys, effect);
  ImGui::PopStyleVar();
}

}  // namespace

void show_sidebar(Canvas& canvas, Player& player, Preferences& preferences, NumberFields& fields) {
  show_tools(preferences.tool);
  heading(canvas, "Physics");
  if (player.has_turned_knobs() && button_beside("Restore")) player.restore_knobs();
  for (const Knob& knob : knobs()) show_knob(canvas, player, fields, knob);
  heading(canvas, "Show");
  show_overlays(canvas, player, preferences);
  show_inspector(canvas, player, fields);
  heading(canvas, "Keys");
  show_keys(canvas);

  const std::vector<Warning> warnings = player.world().warnings();
  if (!warnings.empty()) heading(canvas, "Warnings");
  for (const Warning& warning : warnings) {
    canvas.text(warning.message, draw::kAmber, ImGui::GetContentRegionAvail().x, 12);
  }
}

}  // namespace carom::app
