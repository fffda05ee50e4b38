// Free-body diagrams: an arrow for each force, from its point of action, all to one scale.
#pragma once

#include "draw/bodies.hpp"
#include "draw/frame.hpp"
#include "draw/gauges.hpp"
#include "draw/labels.hpp"

#include <carom/world.hpp>

#include <span>
#include <string>
#include <vector>

namespace carom::draw {

// In points.
constexpr double kFullForce = 110;  ///< The arrow for a force at the top of the scale.
constexpr double kForceWidth = 2.4;
/// A longer arrow, such as that of a blow, is cut to this and drawn with a gap.
constexpr double kLongestForce = 2 * kFullForce;

/// The first few of these that are there, are free and have names.
std::vector<BodyId> diagrammed_among(const World& world, std::span<const BodyId> bodies);

void gauge_forces(Gauge& gauge, const World& world, std::span<const BodyId> diagrammed);

class FreeBodyPicture {
 public:
  FreeBodyPicture(const World& world, const BodyPicture& bodies, Frame& frame,
                  std::span<const BodyId> diagrammed, double full_force);

  void add_arrows(LabelLayout& labels);
  /// Each arrow's kind and size.
  void add_labels(LabelLayout& labels, const std::string& unit) const;

 private:
  struct Arrow {
    BodyForceType type;
    double size;
    Vec2 point;    // Of action. Places are in points.
    Segment line;  // Beside that, if another arrow runs along it.
    Vec2 way;
    bool is_cut;
  };

  void part_overlaps(std::size_t first);
  void add_arrow_of(const Arrow& arrow);

  const World& world_;
  Frame& frame_;
  std::vector<Arrow> arrows_;
  std::vector<Extent> boxes_;
};

}  // namespace carom::draw
