#pragma once

#include "draw/image.hpp"
#include "draw/palette.hpp"

#include <carom/scene.hpp>

#include <string_view>

namespace carom::app {

struct PanelColors {
  Color panel;
  Color control;
  Color text;
  Color quiet_text;
  Color accent;
  Color warning;
  Color answer;
};

constexpr PanelColors kDarkPanels{.panel = {17, 19, 28},
                                  .control = {38, 43, 60},
                                  .text = draw::ink_color(draw::kBackground),
                                  .quiet_text = {140, 149, 173},
                                  .accent = draw::kSky,
                                  .warning = draw::kAmber,
                                  .answer = draw::kMint};
constexpr PanelColors kLightPanels{.panel = {241, 243, 247},
                                   .control = {216, 221, 231},
                                   .text = draw::ink_color(draw::kPaper),
                                   .quiet_text = {88, 96, 118},
                                   .accent = {16, 116, 188},
                                   .warning = {160, 84, 0},
                                   .answer = {12, 110, 72}};

// Of banners, which have white text in either theme.
constexpr Color kMistake{122, 34, 44};
constexpr Color kSuccess{24, 92, 70};

/// Gives ImGui its colours, and its sizes and font for so many pixels a point. Returns the font's
/// texture. ImGui's own text is for our words, and for units and formulas, whose `letters` it
/// gains. It cannot shape a script, so a scene's words go through `Canvas::text`.
draw::Image apply_theme(const PanelColors& colors, double scale, std::string_view letters);

}  // namespace carom::app
