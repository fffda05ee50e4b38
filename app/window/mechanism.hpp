// Placing a jointed body while time stands still, without pulling its joints apart.
#pragma once

#include "draw/extent.hpp"
#include "window/setup.hpp"

#include <carom/world.hpp>

#include <optional>
#include <vector>

namespace carom::app {

/// A body, and the free bodies that joints, rods and ropes lead to from it. It works on a copy of
/// them, which is alone in its world.
class Mechanism {
 public:
  /// The `pointer` has hold of the body. Nothing, if there is no joint among them, or if the body
  /// is one anchor of several.
  static std::optional<Mechanism> of(const World& world, BodyId body, Vec2 pointer);

  /// Whether it is attached to anything that stays where it is.
  [[nodiscard]] bool is_anchored() const { return is_anchored_; }
  /// Of all of it, about the body's position.
  [[nodiscard]] draw::Extent extent() const;

  /// For one that is not anchored: moves it in one piece, until the body is at `place`.
  [[nodiscard]] Change carried_to(Vec2 place) const;
  /// For one that is: bends it toward the pointer as far as it goes, and leaves it at rest.
  Change posed_toward(Vec2 pointer);

 private:
  Mechanism(World world, std::vector<BodyId> bodies, bool is_anchored);

  void isolate();
  void slacken();
  [[nodiscard]] Change as_it_stands(Vec2 shift) const;

  World world_;
  std::vector<BodyId> bodies_;  // The first is in the hand.
  bool is_anchored_;
};

}  // namespace carom::app
