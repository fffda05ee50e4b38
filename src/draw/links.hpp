#pragma once

#include "draw/frame.hpp"

#include <carom/world.hpp>

#include <optional>
#include <vector>

namespace carom::draw {

/// A world's links at one moment, and the shapes that show them: rods straight, slack ropes
/// hanging, springs as coils, pulleys as wheels, and a pin wherever a link is held fast.
class LinkPicture {
 public:
  LinkPicture(const World& world, Frame& frame, double blend);

  void color_by_tension(double full_tension);

  void add_links_behind_bodies();
  /// A link that ends off a body's centre lies in front, so that the place shows.
  void add_links_and_pins_in_front();

 private:
  void add_link(std::size_t index, const LinkEnds& ends);
  void add_shape(std::size_t index, const LinkEnds& ends, Vec2 shift);
  void add_pin(Vec2 at, double link_length);
  void add_pulley(Vec2 at);

  const World& world_;
  Frame& frame_;
  WorldDef settings_;
  std::vector<LinkId> ids_;
  std::vector<Segment> segments_;
  std::vector<LinkType> types_;
  std::vector<std::optional<Color>> colors_;
  bool coils_ = false;
  bool by_tension_ = false;
};

}  // namespace carom::draw
