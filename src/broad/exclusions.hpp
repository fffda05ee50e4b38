#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/lists.hpp"
#include "state/state.hpp"

namespace carom {

/// The pairs of bodies that pass through each other, by row: those that a link or a joint lets, and
/// those of a net and what overlapped it at birth. Also the bodies that pass through a wall: see
/// Snags.
class Exclusions {
 public:
  void find(const State& state) {
    if (revision_ != state.connections_revision()) list_joined(state);
    partners_.clear();
    nets_.clear();
    overlap_filter_.clear();
    snags_.clear();
    const Bodies& bodies = state.bodies;
    for (const auto& [first, second] : joined_) {
      const std::uint32_t from = bodies.find(first).value();
      const std::uint32_t to = bodies.find(second).value();
      if (!can_meet(bodies.matter[from].filter, bodies.matter[to].filter)) continue;
      partners_.add(from, to);
      partners_.add(to, from);
    }
  }

  /// Until the next find(). `net` lists the rows of its bodies.
  void let_through(std::uint32_t row, std::span<const std::uint32_t> net) {
    overlap_filter_.add(row, net[0]);
    if (nets_.has(net[0])) return;
    for (const std::uint32_t node : net) nets_.add(node, net[0]);
  }

  /// Likewise. See Surface::obstacle().
  void snag(std::uint32_t row, std::uint64_t obstacle) { snags_.add(row, obstacle); }

  [[nodiscard]] bool empty() const {
    return partners_.empty() && overlap_filter_.empty() && snags_.empty();
  }
  [[nodiscard]] bool is_snagged(std::uint32_t row, std::uint64_t obstacle) const {
    return snags_.any_of(row, [&](std::uint64_t each) { return each == obstacle; });
  }
  [[nodiscard]] bool contains(std::uint32_t row, std::uint32_t other) const {
    return partners_.any_of(row, [&](std::uint32_t partner) { return partner == other; }) ||
           passes_through(row, other) || passes_through(other, row);
  }
  /// Through the net of this node.
  [[nodiscard]] bool passes_through(std::uint32_t row, std::uint32_t node) const {
    return nets_.any_of(node, [&](std::uint32_t net) {
      return overlap_filter_.any_of(row, [&](std::uint32_t each) { return each == net; });
    });
  }

 private:
  /// Leaves out those that never meet in any case: of one family, or not both colliding.
  void list_joined(const State& state) {
    revision_ = state.connections_revision();
    joined_.clear();
    state.for_each_connection([&](const auto& link) {
      const auto from = state.bodies.find(link.from.body);
      if (link.collides || !from || !state.bodies.matter[*from].collides) return;
      const auto to = state.bodies.find(link.to.body);
      if (!to || !state.bodies.matter[*to].collides) return;
      const Matter& first = state.bodies.matter[*from];
      const Matter& second = state.bodies.matter[*to];
      if (first.filter.family == 0 || first.filter.family != second.filter.family) {
        joined_.emplace_back(link.from.body, link.to.body);
      }
    });
  }

  std::uint64_t revision_ = 0;  // Of the links and joints.
  std::vector<std::pair<BodyId, BodyId>> joined_;
  Lists<std::uint32_t> partners_;
  // A net goes by its first row.
  Lists<std::uint32_t> nets_;            // At most one, that a row is a node of.
  Lists<std::uint32_t> overlap_filter_;  // Those that a row passes through.
  Lists<std::uint64_t> snags_;
};

}  // namespace carom
