#pragma once

#include "draw/look.hpp"
#include "draw/viewport.hpp"

#include <algorithm>

namespace carom::app {

/// Panning and zooming, away from the view that a scene asks for.
class Camera {
 public:
  /// Until it is moved, it shows all of the look's view with a small margin.
  [[nodiscard]] draw::Viewport viewport(const draw::Look& look, int width, int height,
                                        double pen) const {
    constexpr double kMargin = 1.04;
    const Box view = look.shown();
    const Vec2 size = Vec2{view.width, view.height} * (kMargin / zoom_);
    const Vec2 corner = Vec2{view.x + view.width / 2, view.y + view.height / 2} + pan_ - size / 2;
    draw::Viewport viewport = draw::fit({corner.x, corner.y, size.x, size.y}, width, height, pen);
    viewport.y = look.y;
    return viewport;
  }

  /// Moves the picture by so many pixels.
  void pan(const draw::Viewport& now, Vec2 pixels) { pan_ -= now.as_seen(pixels) / now.scale; }

  /// Keeps what is at `pixel` there.
  void zoom(const draw::Viewport& now, Vec2 pixel, double factor) {
    const double before = zoom_;
    zoom_ = std::clamp(zoom_ * factor, 1e-3, 1e4);
    pan_ += now.as_seen(pixel - Vec2{now.width / 2.0, now.height / 2.0}) / now.scale *
            (1 - before / zoom_);
  }

 private:
  Vec2 pan_;
  double zoom_ = 1;
};

}  // namespace carom::app
