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
    if (choice_button(kNames[index], tool == chosen, width)) chosen = tool;
  }
}

/// The nearest round number that the slider can tell from its neighbours, so that 0.5 can be hit.
double snapped(double value, Range range, bool logarithmic) {
  const double step = draw::round_up(logarithmic ? value / 40 : (range.high - range.low) / 40);
  return std::clamp(std::round(value / step) * step, range.low, range.high);
}

void show_slider(Player& player, const Knob& knob, double now) {
  const Range range = knob.range(player.start());
  if (const std::optional<double> moved = slider(now, range, knob.logarithmic, draw::brief(now))) {
    const double value = snapped(*moved, range, knob.logarithmic);
    if (value != now) player.turn(knob, value);
  }
  explain(std::string(knob.help) + "\nCtrl+click to type a number.");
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

/// Beside a scene's own sliders, these are put away until they are asked for.
void show_physics(Canvas& canvas, Player& player, Preferences& preferences, NumberFields& fields) {
  heading(canvas, "Physics");
  if (player.has_turned_knobs()) {
    if (button_beside("Restore")) player.restore_knobs();
  } else if (player.parameters().can_change()) {
    bool& shown = preferences.physics_in_lessons;
    if (button_beside(shown ? "Hide" : "Show")) shown = !shown;
    if (!shown) return;
  }
  for (const Knob& knob : knobs()) show_knob(canvas, player, fields, knob);
}

void show_switches(const Canvas& canvas, Player& player, Preferences& preferences) {
  int count = 0;
  const auto is_switched = [&](const char* label, bool is_on) {
    if (count++ % 2 == 1) ImGui::SameLine(canvas.points(142));
    return ImGui::Checkbox(label, &is_on);
  };
  const draw::Look& look = player.look();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  for (const OverlaySwitch& each : kOverlaySwitches) {
    if (is_switched(each.label, look.overlays.*each.shown)) player.toggle(each.shown);
  }
  if (is_switched("Trails (T)", look.trails.seconds > 0)) player.toggle_trails();
  if (is_switched("Strobe (O)", look.strobe > 0)) player.toggle_strobe();
  if (is_switched("Plots (P)", preferences.plots)) preferences.plots = !preferences.plots;
  if (is_switched("Light (B)", look.theme == Theme::kLight)) player.toggle_theme();
  ImGui::PopStyleVar();
}

void show_strobe(const Canvas& canvas, Player& player, NumberFields& fields) {
  const draw::Look& look = player.look();
  ImGui::PushID("strobe");
  name_row(canvas, "strobe", true);
  const NumberFields::Entry entry = fields.show(look.strobe, false);
  std::optional<double> interval;
  if (!entry.is_open) {
    const Range range{look.speed / 100, look.speed * 2};
    interval = slider(look.strobe, range, true,
                      draw::amount_text(draw::brief(look.strobe), look.units.time));
    if (interval)
      interval =
          std::round(*interval / draw::round_up(*interval / 10)) * draw::round_up(*interval / 10);
    explain("The time between images.\nCtrl+click to type a number.");
  }
  if (entry.finished) interval = player.read_number("strobe", *entry.finished);
  if (interval && *interval != look.strobe) player.set_strobe(std::max(*interval, 0.0));
  ImGui::PopID();
}

void show_stopwatch(const Canvas& canvas, Player& player) {
  name_row(canvas, "stopwatch", true);
  const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  const bool is_running = player.look().stopwatch.is_running(player.world().time());
  if (ImGui::Button(is_running ? "Stop###watch" : "Start###watch", {width, 0})) {
    player.start_or_stop_stopwatch();
  }
  explain("K, or click the stopwatch.");
  ImGui::SameLine();
  if (ImGui::Button("Reset", {width, 0})) player.reset_stopwatch();
  explain("Shift+K");
}

void show_warning(Canvas& canvas, const std::string& text) {
  canvas.text(text, canvas.colors().warning, ImGui::GetContentRegionAvail().x, 12);
}

void show_keys(const Canvas& canvas) {
  constexpr std::array<std::array<const char*, 2>, 13> kKeys{{
      {"Space", "Pause or play"},
      {"← →", "A step; with Shift, 1 s"},
      {"↓ ↑", "Slower, faster"},
      {"R", "Restart; Shift discards"},
      {"Drag", "Throw a body, or pan"},
      {"Right drag", "Cut links and joints"},
      {"Wheel, F", "Zoom, fit"},
      {"A, Delete", "Add a disc, remove"},
      {"Home, End", "Ends of the timeline"},
      {"K, Shift+K", "Stopwatch: start, reset"},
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
  show_parameters(canvas, player, fields);
  show_measurements(canvas, player);
  if (!player.scene().warnings.empty()) heading(canvas, "Check the scene");
  for (const std::string& warning : player.scene().warnings) show_warning(canvas, warning);
  show_physics(canvas, player, preferences, fields);
  heading(canvas, "Show");
  show_switches(canvas, player, preferences);
  if (player.look().strobe > 0) show_strobe(canvas, player, fields);
  if (player.look().overlays.stopwatch) show_stopwatch(canvas, player);
  show_inspector(canvas, player, fields);
  heading(canvas, "Keys");
  show_keys(canvas);

  const std::vector<Warning> warnings = player.world().warnings();
  if (!warnings.empty()) heading(canvas, "Warnings");
  for (const Warning& warning : warnings) show_warning(canvas, warning.message);
}

}  // namespace carom::app
