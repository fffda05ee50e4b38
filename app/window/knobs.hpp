// What the sliders turn. Each is read from the world itself, so that rewinding moves it too.
#pragma once

#include <carom/world.hpp>

#include <optional>
#include <span>

namespace carom::app {

struct Knob {
  const char* name;
  const char* help;
  bool logarithmic;
  /// Of the slider, given the scene as it was loaded.
  Range (*range)(const World& start);
  /// Nothing, if the world has nothing for it to turn.
  std::optional<double> (*get)(const World& world);
  void (*set)(World& world, double value);
};

/// Restitution, friction, gravity, drag and stiffness.
std::span<const Knob> knobs();

}  // namespace carom::app
