// Sources of discs. Like all definitions, this only ever gains fields at the end.
#pragma once

#include <carom/definitions.hpp>
#include <carom/values.hpp>

#include <cstddef>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

namespace carom {

/// Makes discs at an even pace, the first at once. They may overlap at birth, and then part calmly.
struct EmitterDef {
  Vec2 position{};
  double rate = 10;                 ///< Discs a second; need not be whole, and 0 pauses it.
  std::optional<Range> lifetime{};  ///< In seconds; for ever if unset.
  Range radius = 10;
  Range speed = 0;
  double direction = 0;                  ///< The angle that it points at.
  double spread = 2 * std::numbers::pi;  ///< The whole width of the fan of headings.
  double fade = 0;                       ///< The last seconds of a life, over which a disc fades.
  std::vector<Color> ramp{};             ///< Blended over each life, in place of `color`.
  std::optional<Box> region{};           ///< Centres start anywhere in it, in place of `position`.
  std::optional<std::size_t> count{};    ///< It stops once it has made this many.
  // The rest are as in ScatterDef.
  std::optional<double> mass_per_radius{};
  std::vector<Color> colors{};
  std::string name{};  ///< A disc whose name is taken has none.
  Vec2 velocity{};
  Range angle = 0;
  Range spin = 0;
  std::optional<double> mass{};
  std::optional<double> density{};
  std::optional<double> restitution{};
  std::optional<double> friction{};
  std::optional<Color> color{};
  bool fixed = false;
  bool rotates = true;
  bool collides = true;
  int group = 0;
  Groups ignores{};
  bool driven = false;
  std::vector<Harmonic> motion{};
  std::optional<Pulse> pulse{};
};

}  // namespace carom
