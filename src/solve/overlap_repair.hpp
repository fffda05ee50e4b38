#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "forces/gravitation.hpp"
#include "solve/contact_plan.hpp"
#include "solve/leg.hpp"

namespace carom {

/// Parts bodies that overlap, a little in each step. It changes positions alone, so nothing gains
/// speed, and it shares each move by mass, so their centre of mass stays put.
class OverlapRepair {
 public:
  /// Also books the work that this takes against the forces on the bodies.
  void run(const Leg& leg, const ContactPlan& plan);

 private:
  struct Gap {
    Pair pair;
    double least_distance = 0;
  };
  struct Patient {
    std::uint32_t mover = 0;
    Vec2 start;
  };

  struct Crush {
    double total = 0;      // The sum of the squares of the overlaps.
    bool is_deep = false;  // In any of them.
    Extent normals;        // Of the surfaces that the bodies touch.
  };

  void gather(const Leg& leg, const ContactPlan& plan);
  void admit(const Leg& leg, std::uint32_t mover);
  void part(const Leg& leg, const Gap& gap);
  static void push_out(const Leg& leg, std::span<const Pair> surfaces);
  void keep_sides(const Leg& leg, std::span<const Pair> surfaces);

  void book_work(const Leg& leg);
  [[nodiscard]] double gain_in_store(const Leg& leg, bool with_attraction);
  [[nodiscard]] bool is_stuck(const Leg& leg, const Crush& before) const;
  [[nodiscard]] Crush measure(const Leg& leg) const;

  ArenaList<Gap> gaps_;
  ArenaList<Patient> patients_;
  ArenaList<std::uint32_t> patient_of_;
  ArenaList<std::span<const Pair>> surfaces_by_patient_;
  GravitationMeter meter_;
};

}  // namespace carom
