// What a scene has for those who learn from it: its question, its sliders and its measurements.
#include "base/unicode.hpp"
#include "draw/typography.hpp"
#include "window/panels.hpp"
#include "window/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <numbers>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace carom::app {
namespace {

constexpr double kDegree = std::numbers::pi / 180;
constexpr double kStopsOnASlider = 200;  // At most, if it has no step of its own.
constexpr double kAnswerButton = 104;    // In points.

/// In the units that it is shown in. Three times 0.1 is 0.3 here, as if that had been typed.
double nearest_stop(double value, Range range, std::optional<double> step) {
  const double size = step.value_or(draw::round_up((range.high - range.low) / kStopsOnASlider));
  const double first = step ? range.low : 0;
  const double stop = first + std::round((value - first) / size) * size;
  return std::abs(stop) < 1e-9 * size ? 0
                                      : std::strtod(fmt::format("{:.12g}", stop).c_str(), nullptr);
}

void show_parameter(Canvas& canvas, Player& player, NumberFields& fields,
                    const Parameter& parameter) {
  const std::string& label = parameter.label.empty() ? parameter.name : parameter.label;
  const double unit = parameter.degrees ? kDegree : 1;
  const double now = parameter.value / unit;
  const Range limits{parameter.min.value_or(0), parameter.max.value_or(0)};
  const Range range{limits.low / unit, limits.high / unit};
  const auto text_of = [&](double value) {
    return parameter.degrees ? draw::brief(value) + "°"
                             : draw::amount_text(draw::brief(value), printable(parameter.unit));
  };
  canvas.text(label, canvas.colors().quiet_text, ImGui::GetContentRegionAvail().x, 13);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - canvas.points(3));
  if (!player.parameters().can_change() || !(range.low < range.high)) {
    ImGui::TextUnformatted(text_of(now).c_str());
    return;
  }

  ImGui::PushID(parameter.name.c_str());
  ImGui::SetNextItemWidth(-1);
  const NumberFields::Entry entry = fields.show(now, false);
  if (const auto moved = entry.is_open ? std::nullopt : slider(now, range, false, text_of(now))) {
    const std::optional<double> step =
        parameter.step ? std::optional(*parameter.step / unit) : std::nullopt;
    const double value =
        std::clamp(nearest_stop(*moved, range, step) * unit, limits.low, limits.high);
    if (value != parameter.value) player.set_parameter(parameter.name, value);
  }
  if (!entry.is_open) {
    explain(parameter.name + ", from " + text_of(range.low) + " to " + text_of(range.high) +
            ".\nIt restarts the scene. Ctrl+click to type a number.");
  }
  if (entry.finished) {
    if (const std::optional<double> typed = player.read_number(label, *entry.finished)) {
      player.set_parameter(parameter.name, *typed * unit);
    }
  }
  ImGui::PopID();
}

std::string measured_text(double value, const std::string& unit) {
  return std::isfinite(value) ? draw::amount_text(draw::brief(value), printable(unit)) : "not yet";
}

}  // namespace

void show_parameters(Canvas& canvas, Player& player, NumberFields& fields) {
  // A copy, since a slider replaces the scene.
  std::vector<Parameter> parameters = player.scene().parameters;
  std::erase_if(parameters, std::not_fn(has_slider));
  if (parameters.empty()) return;
  heading(canvas, "Parameters");
  ImGui::PushID("parameters");
  if (player.parameters().are_changed() && button_beside("Restore")) player.restore_parameters();
  for (const Parameter& parameter : parameters) show_parameter(canvas, player, fields, parameter);
  ImGui::PopID();
}

void show_measurements(Canvas& canvas, const Player& player) {
  if (player.measurements().empty()) return;
  const float middle = ImGui::GetContentRegionMax().x / 2 + canvas.points(7);
  heading(canvas, "Measured");
  const auto has_theory = [](const Measurement& each) { return each.theory().has_value(); };
  if (std::ranges::any_of(player.measurements(), has_theory)) {
    ImGui::SameLine(middle);
    canvas.text("Theory", canvas.colors().text, middle, 13, true);
  }
  for (const Measurement& measurement : player.measurements()) {
    canvas.text(measurement.name(), canvas.colors().quiet_text, ImGui::GetContentRegionAvail().x,
                13);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - canvas.points(4));
    ImGui::TextUnformatted(measured_text(measurement.value(), measurement.unit()).c_str());
    if (const std::optional<double> theory = measurement.theory()) {
      if (ImGui::GetItemRectSize().x < middle - canvas.points(20)) ImGui::SameLine();
      ImGui::SetCursorPosX(middle);
      ImGui::TextUnformatted(measured_text(*theory, measurement.unit()).c_str());
    }
  }
}

void QuestionPanel::show(Canvas& canvas, const Scene& scene) {
  if (scene.question != std::exchange(question_, scene.question)) shows_answer_ = false;
  const float top = ImGui::GetCursorPosY();
  const float button = canvas.points(kAnswerButton);
  const float room =
      ImGui::GetContentRegionAvail().x - (scene.answer.empty() ? 0 : button + canvas.points(10));
  if (!scene.answer.empty()) {
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - button);
    if (ImGui::Button(shows_answer_ ? "Hide answer" : "Show answer", {button, 0})) {
      shows_answer_ = !shows_answer_;
    }
    ImGui::SetCursorPosY(top);
  }
  canvas.text(scene.question, canvas.colors().text, room);
  if (shows_answer_) canvas.text(scene.answer, canvas.colors().answer, room);
  height_ = std::max(ImGui::GetCursorPosY(), top + ImGui::GetFrameHeightWithSpacing()) +
            ImGui::GetStyle().WindowPadding.y;
}

}  // namespace carom::app
