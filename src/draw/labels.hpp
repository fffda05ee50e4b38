// Text beside things, kept whole within the picture and clear of other text.
#pragma once

#include "draw/extent.hpp"
#include "draw/frame.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace carom::draw {

/// All lengths are in points, from the picture's top left corner.
class LabelLayout {
 public:
  /// A label may stand beside this place, on the side that `way` points to.
  struct Anchor {
    Vec2 at{};
    Vec2 way{};
  };

  explicit LabelLayout(Frame& frame) : frame_(frame) {}

  /// Text, which later labels must not cover.
  void reserve(const Extent& box);
  /// What they had better not.
  void avoid(const Extent& box);
  void avoid(const Segment& line) { lines_.push_back(line); }

  /// At the first of the anchors that is clear, or else where it covers least.
  void add(std::string_view text, Color color, std::span<const Anchor> anchors);

 private:
  struct Obstacle {
    Extent box;
    double weight;
  };

  [[nodiscard]] double cost_of(const Extent& box) const;

  Frame& frame_;
  std::vector<Obstacle> obstacles_;
  std::vector<Segment> lines_;
};

}  // namespace carom::draw
