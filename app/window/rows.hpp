// The lines that the sidebar is made of.
#pragma once

#include "draw/typography.hpp"
#include "window/canvas.hpp"
#include "window/theme.hpp"

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

namespace carom::app {

constexpr double kNameColumn = 102;  // In points.
constexpr ImGuiSliderFlags kSliderFlags =
    ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_NoInput;

inline void heading(Canvas& canvas, std::string_view text) {
  ImGui::Dummy({0, canvas.points(2)});
  ImGui::Separator();
  canvas.text(draw::elided(text, 12), canvas.colors().text, ImGui::GetContentRegionAvail().x, 13,
              true);
}

/// Starts a row, and leaves the cursor where its value goes.
inline void name_row(const Canvas& canvas, const char* name, bool beside_control = false) {
  if (beside_control) ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", name);
  ImGui::SameLine(canvas.points(kNameColumn));
  if (beside_control) ImGui::SetNextItemWidth(-1);
}

inline void row(const Canvas& canvas, const char* name, const std::string& value) {
  name_row(canvas, name);
  ImGui::TextWrapped("%s", value.c_str());
}

/// For the last widget, while the pointer rests on it.
inline void explain(const std::string& help) {
  if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", help.c_str());
}

/// ImGui takes the text of a slider for printf's format.
inline std::string as_format(std::string_view text) {
  std::string format;
  for (const char c : text) format.append(c == '%' ? 2 : 1, c);
  return format;
}

/// Returns where it is being dragged to. It shows `text` in place of a number.
inline std::optional<double> slider(double now, Range range, bool logarithmic,
                                    const std::string& text) {
  // ImGui's logarithmic slider takes small numbers for zero, so this one works in ratios.
  const auto on_scale = [&](double value) { return logarithmic ? std::log(value) : value; };
  const double lowest = on_scale(range.low);
  const double highest = on_scale(range.high);
  double place = on_scale(now);
  if (!ImGui::SliderScalar("", ImGuiDataType_Double, &place, &lowest, &highest,
                           as_format(text).c_str(), kSliderFlags)) {
    return std::nullopt;
  }
  return logarithmic ? std::exp(place) : place;
}

/// One of a row, of which one is chosen.
inline bool choice_button(const char* label, bool is_chosen, float width = 0) {
  const ImGuiCol color = is_chosen ? ImGuiCol_ButtonActive : ImGuiCol_Button;
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(color));
  const bool pressed = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor();
  return pressed;
}

/// At the right end of the last line.
inline bool button_beside(const char* label) {
  ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(label).x -
                  2 * ImGui::GetStyle().FramePadding.x);
  return ImGui::SmallButton(label);
}

}  // namespace carom::app
