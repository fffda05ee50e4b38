#include "base/vec2.hpp"
#include "draw/typography.hpp"
#include "scene/summary.hpp"
#include "window/panels.hpp"
#include "window/theme.hpp"

#include <array>
#include <cmath>
#include <string>

namespace carom::app {
namespace {

using draw::brief;

constexpr double kNameColumn = 102;  // In points.
constexpr ImGuiSliderFlags kSliderFlags =
    ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_NoInput;

void heading(Canvas& canvas, std::string_view text) {
  ImGui::Dummy({0, canvas.points(2)});
  ImGui::Separator();
  canvas.text(draw::elided(text, 12), kText, ImGui::GetContentRegionAvail().x, 13, true);
}

/// Starts a row, and leaves the cursor where its value goes.
void name_row(const Canvas& canvas, const char* name, bool beside_control = false) {
  if (beside_control) ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", name);
  ImGui::SameLine(canvas.points(kNameColumn));
  if (beside_control) ImGui::SetNextItemWidth(-1);
}

void row(const Canvas& canvas, const char* name, const std::string& value) {
  name_row(canvas, name);
  ImGui::TextWrapped("%s", value.c_str());
}

/// At the right end of the last line.
bool button_beside(const char* label) {
  ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(label).x -
                  2 * ImGui::GetStyle().FramePadding.x);
  return ImGui::SmallButton(label);
}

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
                          knob.logarithmic ? brief(now).c_str() : "%.5g", kSliderFlags)) {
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

/// A number that is dragged in proportion to its size.
void edit_size(const Canvas& canvas, Player& player, NumberFields& fields, const char* name,
               double value, void (World::*set)(BodyId, double)) {
  const BodyId body = player.selected();
  const auto change_to = [=](double size) {
    return Change{[=](World& world, BodyId& resized) { (world.*set)(resized, size); }, body};
  };
  // What is being typed for one body must not pass to the next.
  ImGui::PushID((name + std::to_string(body.value)).c_str());
  name_row(canvas, name, true);
  const NumberFields::Entry entry = fields.show(value, true);
  if (!entry.is_open &&
      ImGui::DragScalar("", ImGuiDataType_Double, &value, static_cast<float>(value / 100), nullptr,
                        nullptr, "%.4g", kSliderFlags)) {
    player.timeline().change(change_to(value));
  }
  if (entry.finished) player.enter(name, *entry.finished, change_to);
  ImGui::PopID();
}

void show_inspector(Canvas& canvas, Player& player, NumberFields& fields) {
  const World& world = player.world();
  const BodyId body = player.selected();
  if (!body) {
    heading(canvas, "Body");
    ImGui::TextDisabled("Click one to inspect it.");
    return;
  }
  heading(canvas, (world.name(body).empty() ? "Body " : "") + label(world, body));
  if (button_beside(world.fixed(body) ? "Free" : "Pin")) toggle_pin(player.timeline(), body);
  const auto pair = [](Vec2 value) { return brief(value.x) + ",  " + brief(value.y); };
  const bool is_disc = world.outlines(body).empty();
  const double speed = length(world.velocity(body));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, canvas.points(3)});
  row(canvas, "position", pair(world.position(body)));
  if (!is_disc) row(canvas, "centre", pair(world.center(body)));
  row(canvas, "velocity", pair(world.velocity(body)));
  row(canvas, "speed", brief(speed));
  if (!is_disc) row(canvas, "angle", brief(world.angle(body)));
  row(canvas, "spin", brief(world.spin(body)));
  row(canvas, "kinetic",
      brief((world.mass(body) * square(speed) + world.inertia(body) * square(world.spin(body))) /
            2));
  if (const std::vector<LinkId> links = world.links(body); !links.empty()) {
    std::string tensions = brief(world.tension(links[0]));
    if (links.size() > 1) tensions += ",  " + brief(world.tension(links[1]));
    row(canvas, "tension", links.size() > 2 ? tensions + " …" : tensions);
  }
  edit_size(canvas, player, fields, "mass", world.mass(body), &World::set_mass);
  if (is_disc) {
    edit_size(canvas, player, fields, "radius", world.radius(body), &World::set_radius);
  } else {
    edit_size(canvas, player, fields, "inertia", world.inertia(body), &World::set_inertia);
  }
  ImGui::PopStyleVar();
}

void show_keys(const Canvas& canvas) {
  constexpr std::array<std::array<const char*, 2>, 12> kKeys{{
      {"Space", "Pause or play"},
      {"← →", "A step; with Shift, 1 s"},
      {"↓ ↑", "Slower, faster"},
      {"R", "Restart; Shift discards"},
      {"Drag", "Throw a body, or pan"},
      {"Right drag", "Cut links"},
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
