#pragma once

#include "draw/frame.hpp"

#include <carom/world.hpp>

#include <optional>
#include <vector>

namespace carom::draw {

/// In points: the arrow for a speed at the top of the scale.
constexpr double kFullArrow = 80;

/// A world's bodies at one moment, and the shapes that show them.
class BodyPicture {
 public:
  BodyPicture(const World& world, Frame& frame, double blend);

  void color_by_speed(double full_speed);
  /// As it will be drawn, or nothing if it is gone.
  [[nodiscard]] std::optional<Disc> find(BodyId body) const;

  void add_discs();
  void add_arrows(double full_speed);
  void add_names();

 private:
  [[nodiscard]] Disc disc(std::size_t index) const;
  [[nodiscard]] bool in_view(const Disc& disc, double margin = 0) const;
  void add_spoke(std::size_t index, const Disc& disc);
  void add_copies_across_edges(std::size_t index, const Disc& disc, Vec2 size);

  const World& world_;
  Frame& frame_;
  std::vector<BodyId> ids_;
  std::vector<Vec2> positions_;
  std::vector<double> angles_;
  std::vector<double> radii_;
  std::vector<Color> colors_;
};

void add_arrow(Frame& frame, Vec2 from, Vec2 extent);

}  // namespace carom::draw
