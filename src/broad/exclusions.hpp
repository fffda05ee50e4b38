#pragma once

#include <cstdint>

#include "base/lists.hpp"
#include "state/state.hpp"

namespace carom {

/// The pairs of bodies that a link lets pass through each other, by row.
class Exclusions {
 public:
  void find(const State& state) {
    partners_.clear();
    for (const Link& link : state.links.link) {
      if (link.collides) continue;
      const auto from = state.bodies.find(link.from.body);
      const auto to = state.bodies.find(link.to.body);
      if (!from || !to) continue;
      const Matter& a = state.bodies.matter[*from];
      const Matter& b = state.bodies.matter[*to];
      if (!a.collides || !b.collides || !can_meet(a.filter, b.filter)) continue;
      partners_.add(*from, *to);
      partners_.add(*to, *from);
    }
  }

  [[nodiscard]] bool empty() const { return partners_.empty(); }
  [[nodiscard]] bool contains(std::uint32_t row, std::uint32_t other) const {
    return partners_.any_of(row, [&](std::uint32_t partner) { return partner == other; });
  }

 private:
  Lists<std::uint32_t> partners_;
};

}  // namespace carom
