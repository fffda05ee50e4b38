#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "cloth/cloth.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// Free bodies that rods and ropes join. Whatever is fixed or driven counts as the ground.
struct Articulation {
  enum class Order : std::uint8_t { kNotSought, kFound, kTooDense };

  std::span<std::uint32_t> links;
  std::span<std::uint32_t> rows;     // Of its bodies, in order.
  std::span<std::uint32_t> members;  // Their movers.
  std::span<std::uint32_t> ordered;  // Its links, for a DirectSolver.
  Order order = Order::kNotSought;
  std::uint32_t anchors = 0;  // Links to the ground.
  double restitution = 1;     // The least of its links'.
  /// Null for a chain, a tree or something small, which is cheap enough to factor in every kick.
  Cloth* cloth = nullptr;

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
  /// A place in all(), for an articulated body.
  [[nodiscard]] std::uint32_t place_of(const Mover& body) const {
    return articulation_of_[body.row];
  }
  /// The mover's articulation, if that answers a blow at once, as a whole.
  [[nodiscard]] const Articulation* sharing_blows(const Interval& interval,
                                                  std::uint32_t mover) const;

 private:
  void rebuild(const Interval& interval);
  void group(const Interval& interval);

  std::uint64_t layout_ = 0;
  std::vector<Articulation> articulations_;
  std::vector<Cloth> cloths_;  // Some may be spare.
  std::vector<std::uint32_t> links_;
  std::vector<std::uint32_t> ordered_links_;
  std::vector<std::uint32_t> rows_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> articulation_of_;  // By row.

  // Scratch.
  DisjointSets sets_;
  std::vector<std::uint32_t> pending_;
};

}  // namespace carom
