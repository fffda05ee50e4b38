#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/contact_table.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/snags.hpp"
#include "forces/potential.hpp"

namespace carom {

/// Parts bodies that overlap, a little in each step. It changes positions alone, so nothing gains
/// speed, and it shares each move by mass, so their centre of mass stays put. The result does not
/// depend on the order of the bodies.
class OverlapRepair {
 public:
  /// Also books the work that this takes against the forces on the bodies.
  void run(const Interval& interval, const ContactTable& contacts, const Snags& snags);

 private:
  struct Gap {
    Pair pair;
    double least_distance = 0;  // Between the centres of discs, or the surfaces of other bodies.
    // As the present sweep began.
    double depth = 0;
    Vec2 normal{};
  };
  struct Body {
    std::uint32_t mover = 0;
    Vec2 start;
    bool is_carried = false;  // Out of the surfaces, with the rest of its figure.
    // In the present sweep.
    Vec2 last{};       // Where it began.
    Vec2 shift{};      // By other bodies.
    double depth = 0;  // The sum over its gaps.
    double range = 0;  // How much farther it may be moved.
  };

  struct Crush {
    double total = 0;      // The sum of the squares of the overlaps.
    bool is_deep = false;  // In any of them.
    Extent normals;        // Of the surfaces that the bodies touch.
  };

  void gather(const Interval& interval, const ContactTable& contacts);
  void admit(const Interval& interval, std::uint32_t mover);
  bool sweep(const Interval& interval);
  void measure_gap(const Interval& interval, Gap& gap);
  void part(const Interval& interval, const Gap& gap);
  static void push_out(const Interval& interval, std::span<const Pair> surfaces);
  void keep_sides(const Interval& interval, std::span<const Pair> surfaces);

  void book_work(const Interval& interval);
  [[nodiscard]] double gain_in_store(const Interval& interval, bool with_fields);
  [[nodiscard]] bool is_stuck(const Interval& interval, const Crush& before) const;
  [[nodiscard]] Crush measure(const Interval& interval) const;

  ArenaList<Gap> gaps_;
  ArenaList<Body> bodies_;
  ArenaList<std::uint32_t> place_of_;
  ArenaList<std::span<const Pair>> surfaces_by_body_;
  PotentialMeter meter_;
};

}  // namespace carom
