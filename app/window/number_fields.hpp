// Typing over a slider. ImGui's own way drops the characters that it does not know, and applies
// every keystroke.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace carom::app {

class NumberFields {
 public:
  struct Entry {
    bool is_open = false;  ///< If so, a field of text has taken the place of the slider.
    /// Just once, on Enter or on leaving it, if it changed.
    std::optional<std::string> finished{};
  };

  /// Comes just before the next slider would. Ctrl+click opens its field with `value` in it.
  Entry show(double value, bool opens_on_double_click);
  /// Whether one was open as the last frame ended. ImGui's `WantTextInput` is two frames late,
  /// which would cost the key that follows Enter.
  [[nodiscard]] bool has_keyboard() const;

 private:
  struct Draft {
    std::string first{};
    std::array<char, 128> text{};
    int last_frame = 0;

    /// What it was for may have gone, as a body does.
    [[nodiscard]] bool is_current() const;
  };

  // By ImGui's id. One field may open in the frame that another closes in.
  std::map<std::uint32_t, Draft> drafts_;
};

}  // namespace carom::app
