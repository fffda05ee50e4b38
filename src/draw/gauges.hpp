#pragma once

#include "draw/look.hpp"

#include <carom/world.hpp>

namespace carom::draw {

/// The tops of the scales for speed and tension, found from the run itself since a scene may be in
/// any units. They are round numbers and never fall, so that one colour keeps one meaning.
class Gauges {
 public:
  /// A scale that no overlay uses starts afresh.
  void observe(const World& world, const Overlays& overlays);

  [[nodiscard]] double speed() const;
  [[nodiscard]] double tension() const;

 private:
  double speed_ = 0;
  double tension_ = 0;
  double recent_tension_ = 0;
};

}  // namespace carom::draw
