#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "broad/box_tree.hpp"
#include "broad/envelope.hpp"
#include "state/state.hpp"
#include "state/surfaces.hpp"

namespace carom {

/// The surfaces, in a tree of boxes that is only rebuilt when one of them changes.
class Scenery {
 public:
  void refresh(const State& state);
  /// A surface, or a copy of it, that may be in some place.
  struct Candidate {
    Extent extent;  // Of the copy.
    std::uint32_t surface;
    Image image;
  };

  /// Lists the candidates for a place.
  void search(const Extent& place, std::vector<Candidate>& candidates) const;
  /// Appends (owner, surface) for each candidate in the envelope that this body collides with.
  void pick(std::span<const Candidate> candidates, const Envelope& envelope, const Bodies& bodies,
            std::uint32_t row, std::uint32_t owner, std::vector<Pair>& pairs) const;

  /// A box with no surface in it, to spare searches. It is empty if there are walls.
  [[nodiscard]] Extent clear_area() const { return tree_.empty() ? within_planes_ : Extent{}; }
  /// True only if there is no surface in an envelope. It spares most searches.
  [[nodiscard]] bool is_clear(const Envelope& envelope) const {
    const DuoBox box =
        DuoBox{duo(envelope.center), duo(envelope.center)}.widened_by(envelope.reach);
    return duo_box(within_planes_).surrounds(box) &&
           (tree_.empty() || (!wrapping_.is_on() && !duo_box(extent()).meets(box)));
  }

  [[nodiscard]] const Extent& within_planes() const { return within_planes_; }
  [[nodiscard]] std::size_t count() const { return surfaces_.size(); }
  [[nodiscard]] std::uint32_t plane_count() const { return plane_count_; }
  /// The surfaces but the planes, and a box around them.
  [[nodiscard]] std::span<const Surface> beside_planes() const {
    return std::span(surfaces_).subspan(plane_count_);
  }
  [[nodiscard]] Extent extent() const { return tree_.extent(); }

  [[nodiscard]] bool any_one_way() const { return any_one_way_; }

  [[nodiscard]] const Surface& operator[](std::uint32_t index) const { return surfaces_[index]; }

 private:
  std::optional<std::uint64_t> version_;
  Wrapping wrapping_;
  Extent within_planes_;
  std::vector<Surface> surfaces_;
  std::uint32_t plane_count_ = 0;
  bool any_one_way_ = false;
  BoxTree tree_;
};

}  // namespace carom
