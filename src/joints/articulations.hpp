#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "cloth/cloth.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// Free bodies that rods, ropes and joints join. Whatever is fixed or driven counts as the ground.
struct Articulation {
  enum class Order : std::uint8_t { kNotSought, kFound, kTooDense };

  std::vector<std::uint32_t> links;
  std::vector<std::uint32_t> joints;   // Their ties.
  std::vector<std::uint32_t> rows;     // Of its bodies, in order.
  std::vector<std::uint32_t> members;  // Their movers.
  std::vector<std::uint32_t> ordered;  // The ties of its links and joints, for a DirectSolver.
  Order order = Order::kNotSought;
  std::uint32_t anchors = 0;  // Ties to the ground.
  std::size_t triangles = 0;  // Of links between its bodies.
  double restitution = 1;     // The least of its links' and joints'.
  double links_restitution = 1;
  /// In this interval: it has joints, and is near something that takes energy from it. That is far
  /// more than the method's error, so it is only kept stable and joined. See enrol_linkages().
  bool is_damped = false;
  bool is_hinged = false;  // Likewise: see find_hinged().
  /// Null if it is cheap enough to factor in every kick.
  Cloth* cloth = nullptr;

  [[nodiscard]] std::size_t size() const { return links.size() + joints.size(); }
  [[nodiscard]] std::size_t loops() const { return size() + (anchors == 0 ? 1 : 0) - rows.size(); }
};

/// They last for as long as the constraint graph's layout does, and the same springs are implicit.
class Articulations {
 public:
  /// Also marks their members. `springs` are the implicit ones, which count as rods.
  void find(const Interval& interval, std::span<const std::uint32_t> springs);
  [[nodiscard]] std::span<const Articulation> all() const { return {pool_.data(), count_}; }
  [[nodiscard]] std::span<Articulation> all() { return {pool_.data(), count_}; }
  /// A place in all(), for an articulated body. For a node of a cloth that has a joint too, it is
  /// the cloth's.
  [[nodiscard]] std::uint32_t place_of(const Mover& body) const { return places_[body.row]; }
  /// The mover's articulation, if that answers a blow at once, as a whole.
  [[nodiscard]] const Articulation* sharing_blows(const Interval& interval,
                                                  std::uint32_t mover) const;

 private:
  void rebuild(const Interval& interval);
  void group(const Interval& interval, std::span<const std::uint32_t> ties);
  void add_joints(const Interval& interval);

  std::uint64_t layout_ = 0;
  std::vector<std::uint32_t> springs_;
  std::vector<std::uint32_t> links_;  // Those, and the rods and ropes.
  // Both of these keep their spares, for the sake of their memory.
  std::vector<Articulation> pool_;
  std::vector<Cloth> cloths_;
  std::uint32_t count_ = 0;
  std::vector<std::uint32_t> places_;  // By row.
  DisjointSets sets_;
};

}  // namespace carom
