// The parts of the window around a scene. Each fills the current ImGui window.
#pragma once

#include "draw/chart.hpp"
#include "window/canvas.hpp"
#include "window/number_fields.hpp"
#include "window/player.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace carom::app {

/// What the left button does.
enum class Tool : std::uint8_t { kDrag, kCut, kAdd };

struct OverlaySwitch {
  const char* label;
  char key;
  bool Overlays::* shown;
};

inline constexpr std::array<OverlaySwitch, 9> kOverlaySwitches{{
    {"Velocity (V)", 'v', &Overlays::velocity},
    {"Forces (D)", 'd', &Overlays::forces},
    {"Speed (S)", 's', &Overlays::speed},
    {"Tension (L)", 'l', &Overlays::tension},
    {"Axes (X)", 'x', &Overlays::axes},
    {"Grid (G)", 'g', &Overlays::grid},
    {"Ruler (M)", 'm', &Overlays::ruler},
    {"Stopwatch (W)", 'w', &Overlays::stopwatch},
    {"Names (N)", 'n', &Overlays::names},
}};

/// The choices that outlast a scene.
struct Preferences {
  Tool tool = Tool::kDrag;
  bool plots = true;
  bool physics_in_lessons = false;  ///< Whether those sliders show beside a scene's own.
};

/// The picture of the scene, and what the pointer does in it.
class Stage {
 public:
  void show(Canvas& canvas, Player& player, Tool tool);
  /// It is added at the next `show`, which knows where the pointer is.
  void ask_for_disc() { wants_disc_ = true; }

 private:
  enum class Gesture : std::uint8_t {
    kNone,
    kPress,
    kHold,
    kPan,
    kCut,
    kRuler,
    kRulerStart,
    kRulerEnd
  };

  void add_disc_at_pointer(Player& player) const;
  /// Returns whether the pointer is on the stopwatch or the ruler.
  bool take_instrument(Player& player);
  void move_ruler(Player& player, Segment ruler) const;
  void begin_gesture(Player& player, Tool tool);
  void continue_gesture(Player& player);

  draw::Viewport viewport_;
  bool hovered_ = false;
  bool wants_disc_ = false;
  Vec2 pixel_;  // Of the pointer.
  Vec2 last_pixel_;
  Gesture gesture_ = Gesture::kNone;
  Vec2 pressed_at_;
  BodyId pressed_;
  Press press_;
  std::vector<Vec2> cut_;
};

/// Tools, sliders, overlays, the inspector and the list of keys.
void show_sidebar(Canvas& canvas, Player& player, Preferences& preferences, NumberFields& fields);

/// These two are parts of the sidebar, if the scene has any.
void show_parameters(Canvas& canvas, Player& player, NumberFields& fields);
void show_measurements(Canvas& canvas, const Player& player);

/// The scene's question, and its answer behind a button.
class QuestionPanel {
 public:
  void show(Canvas& canvas, const Scene& scene);
  /// In pixels: what it last needed.
  [[nodiscard]] double height() const { return height_; }

 private:
  std::string question_;
  bool shows_answer_ = false;
  double height_ = 1;
};

/// The selected body or joint, as a part of the sidebar.
void show_inspector(Canvas& canvas, Player& player, NumberFields& fields);

/// Such as "Hinge knee" or "Hinge 3".
std::string title_of(const World& world, JointId joint);
std::string title_of(const World& world, BodyId body);

/// Play, step, restart, speed and the timeline.
void show_transport(Canvas& canvas, Player& player);

/// One of three pages: the scene's own plots; the ledger and the selected body or joint; and a plot
/// of formulas that are typed in.
class LivePlots {
 public:
  void show(Canvas& canvas, Player& player);
  /// Whether a formula was being typed as the last frame ended.
  [[nodiscard]] bool has_keyboard() const { return ImGui::GetFrameCount() <= typing_until_ + 1; }
  /// All that has been typed.
  [[nodiscard]] std::string formulas() const {
    return std::string(y_.data()) + x_.data() + theory_.data();
  }

 private:
  enum class Page : std::uint8_t { kScene, kUsual, kOwn };
  using Field = std::array<char, 256>;

  void show_tabs(const Canvas& canvas, bool scene_has_plots);
  std::vector<draw::Chart> usual_charts(Player& player);
  void show_fields(Canvas& canvas, Player& player);

  Page page_ = Page::kScene;
  draw::Chart speeds_;
  int frames_until_speeds_ = 0;
  Field x_{"t"};
  Field y_{};
  Field theory_{};
  std::string mistake_;
  int typing_until_ = -2;  // A frame's number.
};

}  // namespace carom::app
