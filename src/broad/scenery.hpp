#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "broad/envelope.hpp"
#include "state/state.hpp"
#include "state/surfaces.hpp"

namespace carom {

/// The surfaces, in a tree of boxes that is only rebuilt when one of them changes.
class Scenery {
 public:
  void refresh(const State& state);
  /// Appends (owner, surface) for each surface in the envelope that this body collides with.
  void probe(const Envelope& envelope, const Matter& matter, std::uint32_t owner,
             std::vector<Pair>& pairs) const;

  /// A box with no surface in it, to spare calls of probe(). It is empty if there are walls.
  [[nodiscard]] Extent clear_area() const { return nodes_.empty() ? within_planes_ : Extent{}; }

  [[nodiscard]] const Surface& operator[](std::uint32_t index) const { return surfaces_[index]; }

 private:
  /// Nodes are in depth-first order, so a search needs no stack.
  struct Node {
    Extent extent;
    std::uint32_t after = 0;    // The next node that is not below this one.
    std::uint32_t surface = 0;  // Of a leaf.
  };

  void build_tree();

  std::optional<std::uint64_t> version_;
  Wrapping wrapping_;
  Extent within_planes_;
  std::vector<Surface> surfaces_;
  std::uint32_t plane_count_ = 0;
  std::vector<Node> nodes_;
};

}  // namespace carom
