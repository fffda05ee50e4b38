#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/lists.hpp"
#include "state/state.hpp"

namespace carom {

/// The pairs of bodies that a link lets pass through each other, by row.
class Exclusions {
 public:
  void find(const State& state) {
    if (std::exchange(revision_, state.links.revision) != state.links.revision) list_joined(state);
    partners_.clear();
    const Bodies& bodies = state.bodies;
    for (const auto& [first, second] : joined_) {
      const std::uint32_t from = bodies.find(first).value();
      if (!bodies.matter[from].collides) continue;
      const std::uint32_t to = bodies.find(second).value();
      const Matter& other = bodies.matter[to];
      if (!other.collides || !can_meet(bodies.matter[from].filter, other.filter)) continue;
      partners_.add(from, to);
      partners_.add(to, from);
    }
  }

  [[nodiscard]] bool empty() const { return partners_.empty(); }
  [[nodiscard]] bool contains(std::uint32_t row, std::uint32_t other) const {
    return partners_.any_of(row, [&](std::uint32_t partner) { return partner == other; });
  }

 private:
  /// Leaves out those of one family, which never meet in any case.
  void list_joined(const State& state) {
    joined_.clear();
    for (const Link& link : state.links.link) {
      const auto from = state.bodies.find(link.from.body);
      const auto to = state.bodies.find(link.to.body);
      if (link.collides || !from || !to) continue;
      const std::uint32_t family = state.bodies.matter[*from].filter.family;
      if (family == 0 || family != state.bodies.matter[*to].filter.family) {
        joined_.emplace_back(link.from.body, link.to.body);
      }
    }
  }

  std::uint64_t revision_ = 0;  // Of the links.
  std::vector<std::pair<BodyId, BodyId>> joined_;
  Lists<std::uint32_t> partners_;
};

}  // namespace carom
