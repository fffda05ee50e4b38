// A scene in terms that every engine can load, and what is asked of its run.
#pragma once

#include <carom/world.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace carom::bench {

struct Motion {
  Vec2 position{};
  Vec2 velocity{};
  double angle = 0;
  double spin = 0;
};

/// A box, or a convex outline in order of growing angle.
struct Polygon {
  Vec2 position{};
  std::optional<Vec2> size{};
  std::vector<Vec2> points{};
};

struct Body {
  Motion start{};
  double radius = 0;  ///< Of a disc, which has no polygons.
  std::vector<Polygon> polygons{};
  std::optional<double> mass{};  ///< Of a disc. Otherwise the density is 1.
  bool fixed = false;
  bool driven = false;
  int group = 0;         ///< Above 0, its members pass through each other.
  bool collides = true;  ///< If false, Carom is told this in place of the group.
  double charge = 0;
};

// These two name bodies by their places in the workload.

/// It keeps the length that it starts with.
struct Rod {
  std::size_t from = 0;
  std::size_t to = 0;
};

struct Hinge {
  std::size_t from = 0;
  std::size_t to = 0;
  Vec2 at{};
  Range limits{};
};

/// docs/performance.md defines each.
enum class Measure : std::uint8_t {
  kEnergyKept,
  kWorstOverlap,
  kMeanOverlap,
  kWorstDepth,
  kWorstStretch,
  kWorstGap,
  kPastLimits,
  kRmsSpeed,
  kMeanHeight,
  kFarthestMove,
  kFarthestOut,
  kEscaped,
};

/// What to measure after the last step, and where an accurate engine's figure lies.
struct Check {
  Measure measure{};
  std::optional<Range> accepted{};
};

inline Check up_to(Measure measure, double most) { return {measure, Range{0, most}}; }
inline Check near(Measure measure, double value, double error) {
  return {measure, Range{value - error, value + error}};
}

constexpr int kDefaultSubsteps = 4;

/// Every surface has the world's material.
struct Workload {
  std::string name;
  int steps = 0;
  WorldDef world;
  std::vector<Check> checks{};
  int untimed_steps = 0;  ///< These come first.

  // For the peers that have such settings. Carom has none.
  int substeps = kDefaultSubsteps;
  double metre = 10;  ///< In the scene's units.

  std::vector<Body> bodies{};
  std::vector<Rod> rods{};
  // Not every peer is given the rest: only those that race on a workload that has it.
  std::vector<Hinge> hinges{};
  std::vector<std::vector<Vec2>> polylines{};
  double drag = 0;                      ///< Linear.
  double gravitation = 0;               ///< Its constant.
  double coulomb = 0;                   ///< Likewise.
  bool lennard_jones = false;           ///< With its defaults, under wrapping bounds.
  std::optional<SpringDef> spring{};    ///< From a point to the last body.
  std::optional<EmitterDef> emitter{};  ///< Of discs, at one velocity.
  std::optional<ClothDef> cloth{};      ///< Makes the last bodies and all rods, in Carom.
  /// What a program does to Carom's world between steps. It is timed with them.
  std::function<void(World&)> between_steps{};
};

/// Hangs the cloth from its top row, if it has any pins. No bodies may be added after it.
void add_cloth(Workload& workload, const ClothDef& cloth);
/// Its first steps alone, after which nothing is asked of its accuracy.
Workload cut_short(Workload workload, int steps);

double length_of(Vec2 vector);
double length_of(const Rod& rod, const Workload& workload);
Vec2 turned(Vec2 vector, double angle);
/// The middle of a square lattice's cell, counted row by row.
Vec2 cell_center(int index, int columns, double pitch);
/// In its body's frame.
std::vector<Vec2> corners_of(const Polygon& polygon);
double disc_mass(const Body& disc);

}  // namespace carom::bench
