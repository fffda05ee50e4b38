// Text in the corners of a picture, whatever it shows.
#pragma once

#include "draw/frame.hpp"
#include "draw/labels.hpp"
#include "draw/look.hpp"

#include <span>
#include <string>
#include <vector>

namespace carom::draw {

/// Captions are laid out first, so that labels can keep clear of them, and drawn last.
class Captions {
 public:
  Captions(const Frame& frame, const Look& look, LabelLayout& labels);

  /// On the left and the right of the top line. Either may be empty.
  void add_heading(const std::string& title, const std::string& counters);
  void add_stopwatch(const std::string& reading, double turns, bool is_running);
  void add_color_key(const std::string& caption, std::span<const Color> ramp);
  /// The arrow is so many points long.
  void add_arrow_key(const std::string& caption, double span, double width);
  void add_note(const std::string& caption) { add_key(caption, 0); }

  /// Patches of the background, which keep the keys legible.
  void clear_ground_on(Frame& frame) const;
  void draw_on(Frame& frame);

 private:
  [[nodiscard]] Vec2 place(Vec2 points) const { return sheet_.viewport.from_points(points); }
  [[nodiscard]] Color halo() const;
  [[nodiscard]] Label text(Vec2 at, std::string words, double size) const;
  /// Returns where its sample begins, which is so many points long.
  Vec2 add_key(const std::string& caption, double sample);

  Frame sheet_;
  std::vector<Stroke> ground_;
  LabelLayout& labels_;
  Vec2 size_;  // In points.
  // Keys keep out of the corner that the origin is in, if there is anything to see there.
  bool keys_on_right_;
  bool keys_on_top_;
  double top_ = 0;  // Of what is still free on the right.
  int keys_ = 0;
};

/// Whether a pixel is on the stopwatch.
bool is_on_stopwatch(const Viewport& viewport, Vec2 pixel);

}  // namespace carom::draw
