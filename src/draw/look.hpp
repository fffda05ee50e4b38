#pragma once

#include "draw/palette.hpp"
#include "draw/stopwatch.hpp"
#include "draw/viewport.hpp"

#include <carom/scene.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace carom::draw {

/// How to show a world.
struct Look {
  std::string title{};
  Color background = kBackground;
  Box view{};
  Overlays overlays{};
  Trails trails{};
  YAxis y = YAxis::kDown;
  Theme theme = Theme::kDark;
  double strobe = 0;
  Units units{};
  double speed = 1;                ///< The scene's time that is played in one second.
  std::optional<Segment> ruler{};  ///< If unset, it has its usual place.
  Stopwatch stopwatch{};
  bool ends_at_walls = false;  ///< Whether the view is an area that walls enclose.
  bool has_keys = true;        ///< A thumbnail has no room for them.

  /// A background that does not suit it gives way to its own.
  void set_theme(Theme chosen);
  /// The view, with room for the numbers on its axes, and for forces at its walls.
  [[nodiscard]] Box shown() const;
};

/// The scene is about to make so many `steps`, or else as many as it would play by itself. Those
/// decide the view of a scene that has none.
Look look_of(const Scene& scene, std::optional<std::uint64_t> steps = {});

/// The scene's own. If it has none, and its steps are far too short or too long for true speed, one
/// at which it can be watched.
double playing_speed(const Scene& scene);

/// Throws `Error` if the picture would be too large.
Viewport viewport_for(const Look& look, std::optional<int> width = {});

}  // namespace carom::draw
