// What a world is made from. These aggregates only ever gain fields at the end, so write them with
// designated initialisers. Time is in seconds and angles in radians; length and mass are in any
// unit.
#pragma once

#include <carom/shapes.hpp>
#include <carom/values.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace carom {

enum class BoundsType : std::uint8_t {
  kWalls,  ///< Nothing leaves the area.
  kOpen,   ///< The area only frames the picture.
  kWrap,   ///< Periodic: bodies come back on the far side, and collide across the edge.
};

struct Bounds {
  BoundsType type = BoundsType::kWalls;
  std::optional<double> restitution{};         ///< The world's, if unset.
  std::optional<double> friction{};            ///< The world's, if unset.
  std::optional<double> static_friction{};     ///< As in BodyDef.
  std::optional<double> rolling_resistance{};  ///< The world's, if unset.
};

struct WorldDef {
  Vec2 size{800, 600};  ///< The bounded area, from the origin.
  Bounds bounds{};
  Vec2 gravity{};          ///< An acceleration.
  double rate = 60;        ///< Steps a second; need not be whole.
  std::uint64_t seed = 1;  ///< Decides every random draw.
  bool sleep = true;       ///< Whether the engine may stop stepping groups that are at rest.
  /// Defaults for every surface. Where two meet, the lower restitution (0 to 1) and the higher
  /// friction win.
  double restitution = 1;
  double friction = 0;
  /// Where gravity's potential is zero; the lowest edge of the area if unset.
  std::optional<Vec2> datum{};
  /// Holds a surface that is not sliding, if it is above `friction`. It is the default for those
  /// that have neither kind of friction of their own.
  std::optional<double> static_friction{};
  /// The default for every surface: a torque against rolling of up to this × the radius × the
  /// normal force. The higher of two wins.
  double rolling_resistance = 0;
  bool events = false;  ///< Whether steps list their events: see World::events().
};

/// One term of a driven body's motion: amplitude·sin(omega·t + phase), where t is the world's time.
struct Harmonic {
  Vec2 amplitude{};
  double omega = 0;  ///< Radians a second.
  double phase = 0;
};

/// Adds amplitude·sin(omega·t + phase) to the radius that a disc is drawn with, and to no other.
struct Pulse {
  double amplitude = 0;
  double omega = 0;
  double phase = 0;
};

/// A body of any shape. It has a `size`, `points`, a `path`, `sides`, a `length` or `shapes`. With
/// none of those it is a disc.
struct BodyDef {
  std::string name{};  ///< Unique, unless empty.
  Vec2 position{};     ///< Of the origin of its frame, in which its shape is given.
  Vec2 velocity{};     ///< Of its centre of mass.
  double angle = 0;
  double spin = 0;  ///< Radians a second.
  // From here to `rounding`, as in ShapeDef.
  std::optional<Vec2> size{};
  std::vector<Vec2> points{};
  std::vector<std::vector<Vec2>> holes{};
  std::string path{};
  FillRule fill_rule = FillRule::kNonZero;
  std::optional<std::size_t> sides{};
  std::optional<double> length{};
  double radius = 10;
  double rounding = 0;
  std::vector<ShapeDef> shapes{};  ///< Those of a compound.
  std::optional<double> mass{};
  std::optional<double> density{};  ///< Mass for each unit of area, in place of `mass`; 1 if unset.
  std::optional<double> inertia{};  ///< About the centre of mass; that of the shape if unset.
  std::optional<double> restitution{};  ///< The world's, if unset.
  std::optional<double> friction{};     ///< The world's, if unset.
  /// Holds it while it is not sliding. If unset it is its own `friction`, or else the world's.
  std::optional<double> static_friction{};
  std::optional<Color> color{};
  bool fixed = false;    ///< Never moves, so it takes no velocity or spin.
  bool rotates = true;   ///< If false, nothing turns it, so it takes no spin.
  bool collides = true;  ///< If false it passes through bodies, though not walls or the bounds.
  int group = 0;
  Groups ignores{};  ///< Two things pass through each other if either ignores the other's group.
  /// A driven body keeps the velocity and spin that it is given. It pushes other bodies and pulls
  /// on links, and nothing pushes it back.
  bool driven = false;
  std::vector<Harmonic> motion{};  ///< Drives it along `position` plus the sum of these.
  std::optional<Pulse> pulse{};    ///< For a disc only.

  std::optional<double> rolling_resistance{};  ///< The world's, if unset.
  double surface_speed = 0;  ///< A belt: its surface runs round it as positive spin would move it.
  /// A direction in its frame. It blocks only what comes wholly from that side.
  std::optional<Vec2> one_way{};
  bool sensor = false;       ///< It reports what overlaps it, and pushes nothing.
  double gravity_scale = 1;  ///< Its share of the world's gravity.
  double linear_drag = 0;    ///< Slows it by this × its velocity, whatever its mass.
  double spin_drag = 0;      ///< The same for its spin.
  double charge = 0;         ///< Electric. It acts at the centre of mass.
};

/// A body whose one shape is a disc about its position. Its fields are those of BodyDef.
struct DiscDef {
  std::string name{};
  Vec2 position{};
  Vec2 velocity{};
  double angle = 0;
  double spin = 0;
  double radius = 10;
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
  std::optional<double> rolling_resistance{};
  double surface_speed = 0;
  std::optional<Vec2> one_way{};
  bool sensor = false;
  double gravity_scale = 1;
  double linear_drag = 0;
  double spin_drag = 0;
  double charge = 0;

  operator BodyDef() const;  // NOLINT(*-explicit-*)
};

/// Bodies at random places and with random headings, overlapping nothing that they could collide
/// with. Beyond about half cover, discs stand on a shaken lattice, with the largest at the top.
struct ScatterDef {
  std::size_t count = 1;
  Range radius = 10;
  Range speed = 0;
  std::optional<Box> region{};              ///< Holds each body whole; the world's area if unset.
  std::optional<double> mass_per_radius{};  ///< In place of `mass` or `density`.
  std::vector<Color> colors{};              ///< To draw from, in place of `color`.
  std::string name{};                       ///< If set, "ball" names them "ball0", "ball1", ...
  Vec2 velocity{};                          ///< Added to each body's random velocity.
  // The rest are as in BodyDef.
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

/// A fixed, two-sided wall: either a polyline through `points`, or a ring of `radius` about
/// `center`.
struct WallDef {
  std::vector<Vec2> points{};
  std::optional<Vec2> center{};
  std::optional<double> radius{};
  double thickness = 0;                 ///< Half of it lies on each side, and ends are round.
  std::optional<double> restitution{};  ///< The world's, if unset.
  std::optional<double> friction{};     ///< The world's, if unset.
  std::optional<Color> color{};
  int group = 0;
  Groups ignores{};
  std::optional<double> static_friction{};     ///< As in BodyDef.
  std::optional<double> rolling_resistance{};  ///< The world's, if unset.
  /// A belt. It runs in the order of the points, or toward growing angles on a ring.
  double surface_speed = 0;
  std::optional<Vec2> one_way{};  ///< A direction. It blocks only what comes wholly from that side.
  /// Makes a ring an arc, from the first angle the growing way round to the second.
  std::optional<Range> angles{};
};

struct Ray {
  Vec2 from{};
  Vec2 to{};
  Groups ignores{};  ///< Whatever is in these groups lets the ray through.
};

}  // namespace carom
