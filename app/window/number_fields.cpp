#include "window/number_fields.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>

namespace carom::app {
namespace {

constexpr const char* kFieldLabel = "##typed";

bool is_pointer_on_next_item() {
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 high{low.x + ImGui::CalcItemWidth(), low.y + ImGui::GetFrameHeight()};
  return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
         ImGui::IsMouseHoveringRect(low, high);
}

}  // namespace

bool NumberFields::Draft::is_current() const { return last_frame >= ImGui::GetFrameCount() - 1; }

NumberFields::Entry NumberFields::show(double value, bool opens_on_double_click) {
  std::erase_if(drafts_, [](const auto& each) { return !each.second.is_current(); });

  const ImGuiID id = ImGui::GetID(kFieldLabel);
  if (!drafts_.contains(id)) {
    const bool asks = (ImGui::GetIO().KeyCtrl && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) ||
                      (opens_on_double_click && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left));
    if (!asks || !is_pointer_on_next_item()) return {};
    // The same click then lands in the field, so that no key after it can be missed.
    Draft& opened = drafts_[id];
    opened.first = fmt::format("{:.6g}", value);
    opened.first.copy(opened.text.data(), opened.text.size() - 1);
  }

  Draft& draft = drafts_[id];
  draft.last_frame = ImGui::GetFrameCount();
  ImGui::InputText(kFieldLabel, draft.text.data(), draft.text.size(),
                   ImGuiInputTextFlags_AutoSelectAll);
  Entry entry{.is_open = true};
  if (ImGui::IsItemActive() && !ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Tab))) return entry;
  // Escape has put the first text back.
  if (draft.text.data() != draft.first) entry.finished = draft.text.data();
  drafts_.erase(id);
  return entry;
}

bool NumberFields::has_keyboard() const {
  return std::ranges::any_of(drafts_, [](const auto& each) { return each.second.is_current(); });
}

}  // namespace carom::app
