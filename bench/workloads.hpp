#pragma once

#include <carom/builders.hpp>
#include <carom/definitions.hpp>
#include <carom/forces.hpp>
#include <carom/links.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace carom::bench {

/// Between two discs, by their places in the workload. It keeps the length that it starts with.
struct Rod {
  std::size_t from = 0;
  std::size_t to = 0;
};

/// For the peers that have such settings. Carom has none. These are Box2D's defaults, except that
/// slow impacts bounce too.
struct Tuning {
  int substeps = 4;
  double contact_hertz = 30;
  double joint_hertz = 60;
  double bounce_threshold = 0;  ///< In pixels a second.
};

/// A scene, and how long to run it. Every surface has the world's material.
struct Workload {
  std::string name;
  int steps = 0;
  WorldDef world;
  std::vector<DiscDef> discs{};
  std::vector<Rod> rods{};
  Tuning tuning{};
  int untimed_steps = 0;  ///< These come first.
  /// Above 1, steps are too short to time singly, so the whole run is timed this many times.
  int runs = 1;

  // Only Carom is given the rest.
  std::vector<std::vector<Vec2>> polylines{};
  std::optional<GravitationDef> gravitation{};
  std::optional<SpringDef> spring{};  ///< Its second end is the last disc.
  std::optional<ClothDef> cloth{};    ///< Builds the first discs and all of the rods.
};

double mass_of(const DiscDef& disc);
double length_of(Vec2 vector);
double length_of(const Rod& rod, const Workload& workload);

/// Elastic discs of radius 2 to 4 and speed 60 to 180, covering 30% of a square box.
Workload gas_1k();
Workload gas_5k();
Workload gas_10k();
Workload gas_100k();
Workload gas_1m();
/// The same, with no walls: they wrap.
Workload wrap_10k();
Workload wrap_100k();
Workload wrap_1m();
Workload mixed_10k();
Workload mixed_1m();
/// Such a gas, for `World::scatter` to make.
ScatterDef gas_to_scatter(std::size_t count);
/// gas_10k(), with a disc in the middle on a spring of stiffness 1e6.
Workload gas_with_spring();

/// Fifty rows of lossy, rough discs that fall into a heap.
Workload pile_10k();
/// pile_10k(), timed once it has settled.
Workload heap_awake();
Workload heap_asleep();

/// 100 × 100 nodes on rods, which swing from the top row and collide with nothing.
Workload cloth_10k();
/// A solid cloth of that size from the builder, which hangs still until a ball strikes its side.
Workload cloth_struck();
/// A loose cloth of 40 × 40 at restitution 1, which a ball strikes.
Workload cloth_lossless();

/// The first ten seconds of scenes/billiards.json5.
Workload billiards();

/// A turning disc of elastic bodies, which their own gravitation holds together. It is not
/// softened.
Workload galaxy_2k();
Workload galaxy_20k();

// gas_10k(), changed in the ways that upset a uniform grid.

/// One disc of 50 times the largest radius takes the place of those in the middle.
Workload gas_with_giant();
/// The box is a polyline in open space, and a few discs fly a million widths away.
Workload gas_with_strays();
/// The box is a polyline of 2,000 segments, and 2,500 short walls stand among the discs.
Workload gas_with_segments();

}  // namespace carom::bench
