#pragma once

#include "built_in_scenes.hpp"
#include "draw/illustrator.hpp"
#include "window/canvas.hpp"

#include <carom/clock.hpp>
#include <carom/world.hpp>

#include <optional>
#include <string>
#include <vector>

namespace carom::app {

/// A card for each built-in scene. Each runs for a moment to get under way, and on while the
/// pointer is over it.
class Gallery {
 public:
  Gallery();

  /// Fills the current ImGui window. Returns the name of a scene that was clicked.
  std::optional<std::string> show(Canvas& canvas, double seconds);
  /// Whether any card is running.
  [[nodiscard]] bool is_moving() const { return moving_; }

 private:
  struct Card {
    const BuiltInScene* scene;
    std::optional<World> world{};
    draw::Illustrator illustrator{};
    Clock clock{};
    Owned<SDL_Texture> picture{};
    std::uint64_t pictured_step = 0;
    float pictured_width = 0;
  };

  void warm_up();
  bool show(Canvas& canvas, Card& card, ImVec2 size, double seconds);

  std::vector<Card> cards_;
  bool moving_ = true;
};

}  // namespace carom::app
