// The parts of the window around a scene. Each fills the current ImGui window.
#pragma once

#include "draw/chart.hpp"
#include "window/canvas.hpp"
#include "window/number_fields.hpp"
#include "window/player.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace carom::app {

/// What the left button does.
enum class Tool : std::uint8_t { kDrag, kCut, kAdd };

/// The choices that outlast a scene.
struct Preferences {
  Tool tool = Tool::kDrag;
  bool plots = true;
};

/// The picture of the scene, and what the pointer does in it.
class Stage {
 public:
  void show(Canvas& canvas, Player& player, Tool tool);
  /// It is added at the next `show`, which knows where the pointer is.
  void ask_for_disc() { wants_disc_ = true; }

 private:
  enum class Gesture : std::uint8_t { kNone, kPress, kHold, kPan, kCut };

  void add_disc_at_pointer(Player& player) const;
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

/// The selected body or joint, as a part of the sidebar.
void show_inspector(Canvas& canvas, Player& player, NumberFields& fields);

/// Such as "Hinge knee" or "Hinge 3".
std::string title_of(const World& world, JointId joint);
std::string title_of(const World& world, BodyId body);

/// Play, step, restart, speed and the timeline.
void show_transport(Canvas& canvas, Player& player);

/// The ledger, and then the selected body's position and the speeds, or the selected joint.
class LivePlots {
 public:
  void show(Canvas& canvas, Player& player);

 private:
  draw::Chart speeds_;
  int frames_until_speeds_ = 0;
};

}  // namespace carom::app
