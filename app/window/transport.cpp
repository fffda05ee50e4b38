// The bar under the scene, which controls time.
#include "draw/typography.hpp"
#include "window/panels.hpp"
#include "window/theme.hpp"

#include <algorithm>
#include <cmath>

namespace carom::app {
namespace {

/// A track from the oldest step that is kept to the newest.
void show_timeline(Canvas& canvas, Player& player, float width) {
  const Timeline& timeline = player.timeline();
  const auto first = static_cast<double>(timeline.first_step());
  const double span = static_cast<double>(timeline.last_step()) - first;
  const float radius = canvas.points(7);
  const Vec2 left = vec(ImGui::GetCursorScreenPos()) + Vec2{radius, ImGui::GetFrameHeight() / 2};
  const double length = std::max(1.0F, width - 2 * radius);

  ImGui::InvisibleButton("timeline",
                         {static_cast<float>(length) + 2 * radius, ImGui::GetFrameHeight()});
  if (ImGui::IsItemActive()) {
    const double share = std::clamp((ImGui::GetMousePos().x - left.x) / length, 0.0, 1.0);
    player.seek(std::llround(first + share * span));
  } else if (ImGui::IsItemHovered()) {
    ImGui::SetTooltip("Drag to rewind. It holds %s, in %.1f of its %g MB.",
                      player.time_text(span / player.world().settings().rate).c_str(),
                      static_cast<double>(timeline.bytes()) / 1e6, player.options().memory);
  }

  const double share = span > 0 ? (static_cast<double>(player.world().steps()) - first) / span : 1;
  const Vec2 head = left + Vec2{share * length, 0};
  const Vec2 half{0, canvas.points(2)};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(left - half), im(left + Vec2{length, 0} + half),
                     im(canvas.colors().control));
  list.AddRectFilled(im(left - half), im(head + half), im(canvas.colors().accent));
  list.AddCircleFilled(im(head), radius, im(canvas.colors().text));
}

/// Against true speed. If that is beyond watching, against the scene's usual one.
std::string speed_text(const Player& player) {
  const double usual = player.look().speed;
  const double speed = player.speed() / (usual >= 0.01 && usual <= 100 ? 1 : usual);
  const double divisor = 1 / speed;
  const bool is_fraction = divisor > 1 && divisor == std::round(divisor);
  return (is_fraction ? "1/" + draw::brief(divisor) : draw::brief(speed)) + "×";
}

}  // namespace

void show_transport(Canvas& canvas, Player& player) {
  const auto button = [&](const std::string& label, double width, const char* help) {
    const bool pressed = ImGui::Button(label.c_str(), {canvas.points(width), 0});
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", help);
    ImGui::SameLine(0, canvas.points(4));
    return pressed;
  };
  if (button(player.paused() ? "Play###play" : "Pause###play", 60, "Space")) {
    player.set_paused(!player.paused());
  }
  if (button("←", 30, "One step back")) player.step_by(-1);
  if (button("→", 30, "One step on")) player.step_by(1);
  if (button("Restart", 66, "R. The sliders and your changes stay.")) player.restart();
  ImGui::SameLine(0, canvas.points(14));
  if (button("−", 26, "Slower (↓)")) player.set_speed(player.speed() / 2);
  const std::string pace =
      draw::amount_text(draw::brief(player.speed()), player.look().units.time) +
      " of the scene in each second. Click for its usual speed.";
  if (button(speed_text(player) + "###speed", 66, pace.c_str())) {
    player.set_speed(player.look().speed);
  }
  if (button("+", 26, "Faster (↑)")) player.set_speed(player.speed() * 2);

  ImGui::SameLine(0, canvas.points(14));
  // By the last step and in large strides, so that the track keeps still.
  const double rate = player.world().settings().rate;
  const std::string last =
      player.time_text(static_cast<double>(player.timeline().last_step() + 1) / rate);
  const float stride = canvas.points(42);
  const float room =
      stride * std::max(2.0F, std::ceil(ImGui::CalcTextSize(last.c_str()).x / stride + 0.3F));
  show_timeline(canvas, player, ImGui::GetContentRegionAvail().x - room);
  ImGui::SameLine();
  ImGui::TextUnformatted(player.time_text(player.world().time()).c_str());
}

}  // namespace carom::app
