// The window itself: it feeds SDL's events to Dear ImGui, and paces the frames. ImGui's own back
// ends come only as sources in a documentation folder, which slim systems leave out.
#pragma once

#include "window/canvas.hpp"
#include "window/sdl.hpp"

#include <SDL_events.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace carom::app {

/// What happened since the last frame, besides what ImGui knows of.
struct Input {
  double seconds = 0;
  std::vector<SDL_Keysym> keys{};  ///< That were pressed.
  std::string dropped_file{};
  bool quit = false;
};

class Display {
 public:
  /// Throws `std::runtime_error`, with advice about `scene`, if there is no screen to show it on.
  Display(std::optional<double> ui_scale, const std::string& scene);

  /// If nothing is `moving`, it waits a little for an event.
  Input begin_frame(bool moving);
  void end_frame();

  Canvas& canvas() { return canvas_; }
  void set_title(const std::string& title);
  void toggle_full_screen();

 private:
  using Watch = std::chrono::steady_clock;

  /// SDL's video and ImGui's context, which outlive all else here.
  struct Libraries {
    explicit Libraries(const std::string& scene);
    Libraries(const Libraries&) = delete;
    Libraries& operator=(const Libraries&) = delete;
    ~Libraries();
  };

  void read_events(Input& input);
  void take(const SDL_Event& event, Input& input) const;

  Libraries libraries_;
  double ui_scale_;
  Owned<SDL_Window> window_;
  Owned<SDL_Renderer> renderer_;
  Canvas canvas_;
  double pixel_ratio_ = 1;  // Pixels for each unit of the window's size.
  int frames_since_event_ = 0;
  Watch::time_point frame_began_ = Watch::now();
};

}  // namespace carom::app
