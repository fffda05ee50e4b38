// What a pointer can do to a world. Places and reaches are in the units of the scene.
#pragma once

#include "draw/viewport.hpp"
#include "window/mechanism.hpp"
#include "window/timeline.hpp"

#include <carom/world.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace carom::app {

/// The body in front at that place, or else the nearest within reach. Null if there is none.
BodyId body_at(const World& world, Vec2 place, double reach);

/// The joint whose mark is in front at that place. Null if there is none.
JointId joint_at(const World& world, Vec2 place, const draw::Viewport& viewport);

/// The fixed point of a link, within reach.
std::optional<Vec2> anchor_at(const World& world, Vec2 place, double reach);

/// Cuts the links that a stroke of the pointer passes.
void cut_links(Timeline& timeline, Vec2 from, Vec2 to, double reach);
/// The same for joints: their marks, rails, and the lines between gears.
void cut_joints(Timeline& timeline, Vec2 from, Vec2 to, const draw::Viewport& viewport);
void cut_joint(Timeline& timeline, JointId joint);

/// Adds a disc like those that are there, but with a radius of at least `smallest`.
BodyId add_disc(Timeline& timeline, Vec2 place, double smallest);

/// Pins a body where it is, or frees it.
void toggle_pin(Timeline& timeline, BodyId body);

void remove_body(Timeline& timeline, BodyId body);

/// The point of a body that the pointer came down on. The body may move before the drag begins.
class Press {
 public:
  Press() = default;
  Press(const World& world, BodyId body, Vec2 place);

  /// From the body's position to where that point is now.
  [[nodiscard]] Vec2 offset(const World& world, BodyId body) const;

 private:
  Vec2 offset_;
  Vec2 arm_;  // The part of it that turns with the body.
  double angle_ = 0;
};

/// Drags one body or anchor at a time.
class Hand {
 public:
  /// `offset` is from the body's position to the pointer. While time runs, a free body is pulled
  /// and a fixed one is driven, so that both push what is in their way. Otherwise a body is placed,
  /// with whatever is jointed to it.
  void take_body(Timeline& timeline, BodyId body, Vec2 offset, bool running);
  void take_anchor(Vec2 anchor);
  /// A free body flies on.
  void let_go(Timeline& timeline);

  [[nodiscard]] bool holds() const { return grip_ != Grip::kNone; }
  void aim_at(Vec2 pointer) { goal_ = pointer; }
  /// Goes `share` of the rest of the way to the pointer. It is called before each step, so that a
  /// frame's movement is spread over its steps and a throw keeps its speed.
  void move(Timeline& timeline, double share);

 private:
  enum class Grip : std::uint8_t { kNone, kPull, kDrive, kPlace, kAnchor };

  void place(Timeline& timeline);

  Grip grip_ = Grip::kNone;
  BodyId body_;
  Vec2 offset_;
  Vec2 pointer_;
  Vec2 goal_;
  std::optional<Mechanism> mechanism_;  // That the body is placed with.
};

}  // namespace carom::app
