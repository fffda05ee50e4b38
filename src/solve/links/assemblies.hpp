#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"
#include "solve/leg.hpp"

namespace carom {

/// Movers::kNone for an end that is fixed or driven.
inline std::uint32_t free_mover(const Leg& leg, const End& end) {
  return end.moves() && !leg.movers.mover[end.mover].is_driven() ? end.mover : Movers::kNone;
}

inline bool is_anchored(const Leg& leg, const Tie& tie) {
  return std::max(free_mover(leg, tie[0]), free_mover(leg, tie[1])) == Movers::kNone;
}

/// Free bodies that rods and ropes join. Whatever is fixed or driven counts as the ground.
struct Assembly {
  std::span<std::uint32_t> links;    // For a frame, in an order that keeps its matrix narrow.
  std::span<std::uint32_t> members;  // Movers.
  std::uint32_t anchors = 0;         // Links to the ground.
  /// A frame is a chain, a tree or something small, and is solved exactly. The rest are meshes.
  bool is_frame = false;

  /// Small frames answer an impact at once, as a whole.
  [[nodiscard]] bool shares_impacts() const {
    constexpr std::size_t kMostSharing = 128;
    return is_frame && links.size() <= kMostSharing;
  }
  [[nodiscard]] std::size_t loops() const {
    return links.size() + (anchors == 0 ? 1 : 0) - members.size();
  }
};

class Assemblies {
 public:
  /// Also marks their members.
  void find(const Leg& leg);
  [[nodiscard]] std::span<const Assembly> all() const { return assemblies_; }
  /// A place in all(), for a rigged mover.
  [[nodiscard]] std::uint32_t place_of(std::uint32_t mover) const { return assembly_of_[mover]; }

 private:
  void group(const Leg& leg);
  void order(const Leg& leg, Assembly& assembly);

  std::vector<Assembly> assemblies_;
  std::vector<std::uint32_t> links_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> assembly_of_;  // By mover.

  // Scratch.
  DisjointSets sets_;
  Lists<std::uint32_t> links_by_mover_;
  std::vector<bool> is_listed_;
  std::vector<std::uint32_t> pending_;
  std::vector<std::uint32_t> ordered_;
  std::vector<std::uint32_t> first_link_;  // By mover: a place in `ordered_`.
};

}  // namespace carom
