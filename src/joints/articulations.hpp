#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"
#include "cloth/cloth.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// Free bodies that rods and ropes join. Whatever is fixed or driven counts as the ground.
struct Articulation {
  std::span<std::uint32_t> links;    // For a frame, in an order that keeps its matrix narrow.
  std::span<std::uint32_t> rows;     // Of its bodies, in order.
  std::span<std::uint32_t> members;  // Their movers, which for a frame are sorted.
  std::uint32_t anchors = 0;         // Links to the ground.
  Cloth* cloth = nullptr;

  /// A frame is a chain, a tree or something small, and is solved exactly. The rest are cloths.
  [[nodiscard]] bool is_frame() const { return cloth == nullptr; }
  /// Small frames answer an impact at once, as a whole.
  [[nodiscard]] bool shares_impacts() const {
    constexpr std::size_t kMostSharing = 128;
    return is_frame() && links.size() <= kMostSharing;
  }
  [[nodiscard]] std::size_t loops() const {
    return links.size() + (anchors == 0 ? 1 : 0) - rows.size();
  }
};

/// They last for as long as the constraint graph's layout does.
class Articulations {
 public:
  /// Also marks their members.
  void find(const Interval& interval);
  [[nodiscard]] std::span<const Articulation> all() const { return articulations_; }
  /// A place in all(), for a articulated body.
  [[nodiscard]] std::uint32_t place_of(const Mover& body) const {
    return articulation_of_[body.row];
  }

 private:
  void rebuild(const Interval& interval);
  void group(const Interval& interval);
  bool order_as_frame(const Interval& interval, Articulation& articulation);

  std::uint64_t layout_ = 0;
  std::vector<Articulation> articulations_;
  std::vector<Cloth> cloths_;  // Some may be spare.
  std::vector<std::uint32_t> links_;
  std::vector<std::uint32_t> rows_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> articulation_of_;  // By row.

  // Scratch.
  DisjointSets sets_;
  Lists<std::uint32_t> links_by_row_;
  std::vector<bool> is_listed_;
  std::vector<std::uint32_t> pending_;
  std::vector<std::uint32_t> ordered_;
  std::vector<std::uint32_t> first_link_;  // By row: a place in `ordered_`.
};

}  // namespace carom
