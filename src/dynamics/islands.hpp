#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "base/arena_list.hpp"
#include "base/disjoint_sets.hpp"
#include "dynamics/contact_table.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/ladder.hpp"

namespace carom {

// An island is quiet if its bodies travel less than this in a step, in radii.
constexpr double kQuietTravel = 0.004;
constexpr double kSubstepsOnCurve = 8;  // Or on a link, to slide off it at about the right time.

/// A group of bodies that contacts and links join. The settled bodies of a cached island are all in
/// one.
///
/// A strain is force / (mass × radius). Times substep² / kStiffness, it is overlap over radius.
struct Island {
  double contacts = 0;  // Between its bodies. A manifold counts as one.
  double loaded_contacts = 0;
  double hull_contacts = 0;
  double idle_hull_contacts = 0;  // They bear no load, and may be far from touching.
  double total_strain = 0;
  double worst_strain = 0;
  double strain = 0;         // Over the overlap to aim for: the mean's or the worst's, if more.
  double worst_overlap = 0;  // In radii.
  double jolt_squared = 0;   // Of the worst blow that may come: its depth in radii for each second.
  double members = 0;
  double tethered = 0;  // Of those. Every driven one is.
  double leaning = 0;   // Those that have a contact with another, unless they are settled.
  double total_travel_squared = 0;  // In radii, over the interval.
  double least_substeps = 1;
  // Of its bodies that have shapes.
  double shaped = 0;
  double total_thickness = 0;
  double highest = -kNever;  // Of their potentials in the world's gravity, for each unit of mass.
  double lowest = kNever;
  double gravity_scale = 0;    // The greatest.
  double corner_substeps = 0;  // For corners that turn or land.

  double tethered_substeps = 0;
  double required_substeps = 0;
  double burden = 0;
  bool has_rods = false;
  bool has_hinged = false;
  bool has_driven_contact = false;
  bool is_rigid = false;  // Its contacts are solved directly. Otherwise they are soft.
  bool is_pile = false;   // Soft, and large enough that its bodies may be piled from now on.
  int substeps_before = 0;
  double supports = 0;   // Contacts with surfaces. A manifold counts as one.
  bool churns = false;   // It has shapes, which move too fast for a long chain of contacts to last.
  bool is_lossy = true;  // All of its bodies are.
  bool is_rough = true;
  bool is_elastic_lattice = true;  // Its bodies lose no energy, and do not overlap.
  bool is_quiet = false;           // It has contacts, and its bodies barely move.
  bool is_calm = false;  // It is quiet, large and rough, and so may be coarsely substepped.
  std::uint8_t rung = 0;
};

/// Finds the islands, and chooses how finely to substep each. So a heavy load in one corner costs
/// the rest of the world nothing.
class Islands {
 public:
  /// Forgets the last interval's requests.
  void restart(Arena& arena) { restart_all(arena, joins_, tethers_, needs_, burdens_, islands_); }
  /// Puts two movers in one island.
  void join(std::uint32_t a, std::uint32_t b) { joins_.emplace_back(a, b); }
  /// Keeps a mover substepped throughout the interval. It gets this many substeps or more, unless
  /// its island has too many contacts to afford them.
  void tether(const Interval& interval, std::uint32_t mover, double substeps) {
    interval.movers.mover[mover].tethered = true;
    tethers_.emplace_back(mover, substeps);
  }
  /// Joins and tethers the ends that move.
  void tether(const Interval& interval, const Tie& tie, double substeps);
  /// For a tethered mover that would be unstable with fewer substeps, whatever they cost.
  void require(std::uint32_t mover, double substeps) { needs_.emplace_back(mover, substeps); }
  /// Notes that each substep of a tethered mover's island costs as much as this many more contacts.
  void burden(std::uint32_t mover, double contacts) { burdens_.emplace_back(mover, contacts); }

  /// Sets `batch` to a rung of the ladder for each mover that has a contact or a tether.
  void build(const Interval& interval, const ContactTable& contacts);
  /// What that found.
  [[nodiscard]] std::span<const Island> all() const { return islands_; }
  [[nodiscard]] const Island& island_of(std::uint32_t mover) const {
    return islands_[island_index_[mover]];
  }

 private:
  static constexpr std::uint32_t kNoIsland = ~0U;

  void find_islands(const Interval& interval, const ContactTable& contacts);
  void gather_settled(const Interval& interval);
  Island& island_of(std::uint32_t mover) { return islands_[island_index_[mover]]; }
  void weigh_supports(const Interval& interval, const ContactTable& contacts);
  void weigh_loads(const Interval& interval, const ContactTable& contacts);
  void weigh_corners(const Interval& interval, const ContactTable& contacts);
  void weigh_blows(const Interval& interval);
  static void sum_up(Island& island);
  void soften_if_busy();
  static std::uint8_t rung_for(const Interval& interval, const Island& island);

  ArenaList<std::pair<std::uint32_t, std::uint32_t>> joins_;
  ArenaList<std::pair<std::uint32_t, double>> tethers_;
  ArenaList<std::pair<std::uint32_t, double>> needs_;
  ArenaList<std::pair<std::uint32_t, double>> burdens_;
  DisjointSets sets_;
  ArenaList<std::uint32_t> island_index_;  // For each mover.
  ArenaList<Island> islands_;
};

}  // namespace carom
