#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "solve/contact_plan.hpp"
#include "solve/leg.hpp"

namespace carom {

/// The numbers of slices on offer. They are few, so that many islands share a batch.
constexpr std::array kSliceLadder{1,  2,  3,  4,   6,   8,   12,  16,  24,  32,
                                  48, 64, 96, 128, 192, 256, 384, 512, 768, 1024};

/// Finds the islands, which are the groups of bodies that contacts join, and chooses how finely to
/// slice each. So a heavy load in one corner costs the rest of the world nothing.
class Slicing {
 public:
  /// Sets `batch` to a rung of the ladder for each mover that has a contact.
  void choose(const Leg& leg, const ContactPlan& plan);

 private:
  /// A strain is force / (mass × radius). Times slice² / kStiffness, it is overlap over radius.
  struct Island {
    double contacts = 0;  // Between its bodies.
    double loaded_contacts = 0;
    double total_strain = 0;
    double worst_strain = 0;
    double worst_overlap = 0;  // In radii.
    double jolt_squared =
        0;  // Of the worst blow that may come: its depth in radii for each second.
    double least_slices = 1;
    int slices_before = 0;
    bool is_supported = false;
    std::uint8_t rung = 0;
  };

  Island& island_of(const Leg& leg, std::uint32_t mover);
  void weigh_supports(const Leg& leg, const ContactPlan& plan);
  void weigh_loads(const Leg& leg, const ContactPlan& plan);
  void weigh_blows(const Leg& leg);
  static std::uint8_t rung_for(const Leg& leg, const Island& island);

  DisjointSets sets_;
  std::vector<std::uint32_t> island_index_;  // For each mover.
  std::vector<Island> islands_;
};

}  // namespace carom
