#pragma once

#include "draw/extent.hpp"
#include "draw/frame.hpp"
#include "draw/labels.hpp"
#include "draw/step_paths.hpp"

#include <carom/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace carom::draw {

/// In points: the arrow for a speed at the top of the scale.
constexpr double kFullArrow = 80;
constexpr double kArrowWidth = 1.5;

/// Any more are a crowd.
constexpr std::size_t kFewBodies = 32;

/// A world's bodies at one moment, and the shapes that show them.
class BodyPicture {
 public:
  BodyPicture(const World& world, Frame& frame, double blend);

  void color_by_speed(double full_speed);
  /// A disc at the body's centre of mass, of its colour and thickness. Nothing if it is gone.
  [[nodiscard]] std::optional<Disc> stand_in(BodyId body) const;
  [[nodiscard]] double angle(BodyId body) const;
  /// What it covers, in points.
  [[nodiscard]] Extent box(BodyId body) const;

  /// The `time` moves the marks on belts.
  void add_bodies(double time);
  /// Makes a body that has been drawn pale, so that arrows show on it.
  void add_veil(BodyId body);
  void add_charges();
  /// A pale copy of the body as it was. Nothing if it is gone.
  void add_image(BodyId body, const BodyState& state, double full_speed);
  void add_arrows(double full_speed, LabelLayout& labels);
  void add_names(LabelLayout& labels) const;
  void add_selection(BodyId body);

 private:
  struct Piece {
    Path path;
    bool is_sensor = false;
  };

  [[nodiscard]] std::size_t index_of(BodyId body) const;
  [[nodiscard]] double smallest_radius(std::size_t index) const;
  /// The body as it is drawn, if it is a disc. Of any other, the circle that holds it.
  [[nodiscard]] Disc disc(std::size_t index) const;
  [[nodiscard]] bool in_view(const Disc& disc, double margin = 0) const;
  /// For a body that is no disc: one for each run of its shapes that look the same.
  [[nodiscard]] std::vector<Piece> pieces(std::size_t index, Vec2 at, double angle) const;
  [[nodiscard]] std::vector<Contour> contours(std::size_t index, const Disc& disc) const;
  void add_body(std::size_t index, const Disc& disc, bool is_copy, double time);
  void add_paths(std::size_t index, Vec2 at);
  void add_spoke(std::size_t index, const Disc& disc);
  void add_surface_marks(std::size_t index, const Disc& disc, double time);

  const World& world_;
  Frame& frame_;
  bool is_outlined_;
  double point_;  // In the units of the scene.
  std::vector<BodyId> ids_;
  std::vector<std::uint8_t> is_shaped_;  // Bytes are quicker to read than bits.
  std::vector<Vec2> centers_;            // Of mass.
  std::vector<double> angles_;
  std::vector<double> radii_;
  std::vector<Color> colors_;
  bool by_speed_ = false;
};

}  // namespace carom::draw
