// Sources of bodies. Like all definitions, this only ever gains fields at the end.
#pragma once

#include <carom/definitions.hpp>
#include <carom/values.hpp>

#include <cstddef>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

namespace carom {

/// Makes bodies at an even pace, the first at once. Any that overlap at birth part calmly.
struct EmitterDef {
  Vec2 position{};
  double rate = 10;                 ///< Bodies a second; need not be whole, and 0 pauses it.
  std::optional<Range> lifetime{};  ///< In seconds; for ever if unset.
  Range radius = 10;
  Range speed = 0;
  double direction = 0;                  ///< The angle that it points at.
  double spread = 2 * std::numbers::pi;  ///< The whole width of the fan of headings.
  double fade = 0;                       ///< The last seconds of a life, over which a body fades.
  std::vector<Color> ramp{};             ///< Blended over each life, in place of `color`.
  std::optional<Box> region{};           ///< They start anywhere in it, in place of `position`.
  std::optional<std::size_t> count{};    ///< It stops once it has made this many.
  // The rest are as in ScatterDef.
  std::optional<double> mass_per_radius{};
  std::vector<Color> colors{};
  std::string name{};  ///< A body whose name is taken has none.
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
  std::optional<double> static_friction{};
  std::optional<double> inertia{};
  std::optional<Vec2> size{};
  std::vector<Vec2> points{};
  std::vector<std::vector<Vec2>> holes{};
  std::string path{};
  FillRule fill_rule = FillRule::kNonZero;
  std::optional<std::size_t> sides{};
  std::optional<double> length{};
  double rounding = 0;
  std::vector<ShapeDef> shapes{};
  std::optional<double> rolling_resistance{};
  double surface_speed = 0;
  std::optional<Vec2> one_way{};
  bool sensor = false;
  double gravity_scale = 1;
  double linear_drag = 0;
  double spin_drag = 0;
  double charge = 0;
};

}  // namespace carom
