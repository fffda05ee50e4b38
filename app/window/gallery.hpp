#pragma once

#include "built_in_scenes.hpp"
#include "draw/illustrator.hpp"
#include "window/canvas.hpp"

#include <carom/clock.hpp>
#include <carom/quantity.hpp>
#include <carom/scene.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace carom::app {

/// A card for each built-in scene. Each runs for a moment to get under way, and on while the
/// pointer is over it.
class Gallery {
 public:
  Gallery();

  /// Fills the current ImGui window. Returns the name of a scene that was clicked. A `theme` takes
  /// the place of the scenes' own.
  std::optional<std::string> show(Canvas& canvas, double seconds, std::optional<Theme> theme);
  /// Whether any card is running.
  [[nodiscard]] bool is_moving() const { return moving_; }

 private:
  struct Card {
    const BuiltInScene* source;
    Scene scene{};
    World world{};
    std::optional<Quantity> until{};
    bool is_loaded = false;
    bool holds = false;  // That condition.
    bool has_ended = false;
    bool was_hovered = false;
    draw::Illustrator illustrator{};
    Clock clock{};
    Owned<SDL_Texture> picture{};
    std::uint64_t pictured_step = 0;
    float pictured_width = 0;

    [[nodiscard]] bool is_lesson() const { return !scene.question.empty(); }
    void restart();
    void step();
  };

  enum class Shelf : std::uint8_t { kAll, kLessons, kOthers };

  void warm_up();
  void show_shelves(const Canvas& canvas);
  [[nodiscard]] bool is_shown(const Card& card) const;
  static void picture(Canvas& canvas, Card& card, ImVec2 size, std::optional<Theme> theme);
  bool show(Canvas& canvas, Card& card, ImVec2 size, double seconds, std::optional<Theme> theme);

  std::vector<Card> cards_;
  Shelf shelf_ = Shelf::kAll;
  bool moving_ = true;
};

}  // namespace carom::app
