// Puts frames and text of any script among ImGui's widgets, and draws the lot with SDL.
#pragma once

#include "draw/frame.hpp"
#include "draw/image.hpp"
#include "draw/mesh.hpp"
#include "window/sdl.hpp"
#include "window/theme.hpp"

#include <imgui.h>

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace carom::app {

class Canvas {
 public:
  explicit Canvas(SDL_Renderer& renderer);

  /// Pixels for each point. It is set between frames, and styles ImGui to match.
  void set_scale(double scale);
  [[nodiscard]] double scale() const { return scale_; }
  /// These take effect at the next `set_scale`. The `letters` are as for `apply_theme`.
  void ask_for_style(Theme theme, std::string letters) { wanted_ = {theme, std::move(letters)}; }
  [[nodiscard]] const PanelColors& colors() const {
    return style_.theme == Theme::kLight ? kLightPanels : kDarkPanels;
  }
  /// So many points, in whole pixels.
  [[nodiscard]] float points(double count) const;

  /// Shows a frame in the current ImGui window, with its top left corner there.
  void show(const draw::Frame& frame, ImVec2 corner);
  /// As a widget: lines of text, broken to fit `width` pixels. Its size is in points.
  void text(std::string_view text, Color color, float width, double size = 14, bool bold = false);

  /// Makes the texture if it is null or of another size.
  void upload(const draw::Image& image, Owned<SDL_Texture>& texture) const;

  void render(const ImDrawData& data);

 private:
  /// One of the frames that are shown at once. Its buffers serve again at the next refresh.
  struct Slot {
    draw::Mesh mesh;
    draw::Image image;
    Owned<SDL_Texture> texture;
  };

  struct Style {
    Theme theme = Theme::kDark;
    std::string letters{};

    bool operator==(const Style&) const = default;
  };

  struct Words {
    Owned<SDL_Texture> texture;
    Vec2 offset;
    Vec2 size;
    double advance = 0;
    int last_used = 0;
  };

  /// Returns its length in pixels.
  double show(const draw::Label& label, double scale, Vec2 pixel);
  void render(const ImDrawList& list, const ImDrawCmd& command);

  SDL_Renderer* renderer_;
  bool has_graphics_card_;
  double scale_ = 0;
  Style style_;
  Style wanted_;
  Owned<SDL_Texture> font_;
  Owned<SDL_Texture> sprites_;
  std::deque<Slot> slots_;
  std::size_t slots_in_use_ = 0;
  std::unordered_map<std::string, Words> words_;
};

inline Vec2 vec(ImVec2 point) { return {point.x, point.y}; }
inline ImVec2 im(Vec2 point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
inline ImU32 im(Color color) { return IM_COL32(color.red, color.green, color.blue, color.alpha); }

}  // namespace carom::app
