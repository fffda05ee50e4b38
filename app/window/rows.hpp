// The lines that the sidebar is made of.
#pragma once

#include "draw/typography.hpp"
#include "window/canvas.hpp"
#include "window/theme.hpp"

#include <string>
#include <string_view>

namespace carom::app {

constexpr double kNameColumn = 102;  // In points.
constexpr ImGuiSliderFlags kSliderFlags =
    ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_NoInput;

inline void heading(Canvas& canvas, std::string_view text) {
  ImGui::Dummy({0, canvas.points(2)});
  ImGui::Separator();
  canvas.text(draw::elided(text, 12), kText, ImGui::GetContentRegionAvail().x, 13, true);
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

/// At the right end of the last line.
inline bool button_beside(const char* label) {
  ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(label).x -
                  2 * ImGui::GetStyle().FramePadding.x);
  return ImGui::SmallButton(label);
}

}  // namespace carom::app
