#pragma once

#include "draw/image.hpp"
#include "draw/palette.hpp"

namespace carom::app {

constexpr Color kPanel{17, 19, 28};
constexpr Color kControl{38, 43, 60};
constexpr Color kText = draw::ink_color(kPanel);
constexpr Color kQuietText{140, 149, 173};
constexpr Color kAccent = draw::kSky;
constexpr Color kMistake{122, 34, 44};
constexpr Color kSuccess{24, 92, 70};

/// Gives ImGui its colours, and its sizes and font for so many pixels a point. Returns the font's
/// texture. ImGui's own text is for our words only: a scene's go through `Canvas::text`.
draw::Image apply_theme(double scale);

}  // namespace carom::app
