#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"
#include "solve/leg.hpp"
#include "solve/slicing.hpp"

namespace carom {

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

/// Finds the assemblies, and asks for the slices that their loads and the coming blows need.
class Assemblies {
 public:
  void enrol(const Leg& leg, Slicing& slicing);
  [[nodiscard]] std::span<const Assembly> all() const { return assemblies_; }

 private:
  void group(const Leg& leg);
  void order(const Leg& leg, Assembly& assembly);
  void weigh_blows(const Leg& leg);
  [[nodiscard]] static double slices_for(const Leg& leg, const Assembly& assembly,
                                         double jolt_squared);

  std::vector<Assembly> assemblies_;
  std::vector<std::uint32_t> links_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> assembly_of_;  // By mover.
  // By assembly: the most that a blow may bring, as its speed squared times the ratio of the
  // masses.
  std::vector<double> blows_;

  // Scratch.
  DisjointSets sets_;
  Lists<std::uint32_t> links_by_mover_;
  std::vector<bool> is_listed_;
  std::vector<std::uint32_t> pending_;
  std::vector<std::uint32_t> ordered_;
  std::vector<std::uint32_t> first_link_;  // By mover: a place in `ordered_`.
};

}  // namespace carom
