#include "dynamics/newcomers.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/arena_list.hpp"
#include "dynamics/thresholds.hpp"
#include "wide/wide_units.hpp"

namespace carom {
namespace {

bool are_dull(const Mover& a, const Mover& b) {
  return std::min(a.material.restitution, b.material.restitution) < kDullRestitution;
}

}  // namespace

void admit_newcomers(const Interval& interval) {
  std::vector<Mover>& movers = interval.movers.mover;
  ArenaList<std::uint32_t> newcomers;
  newcomers.restart(interval.arena);
  for (const Pair& pair : interval.neighbours.body_pairs()) {
    const Mover& a = movers[pair.a];
    const Mover& b = movers[pair.b];
    if (a.crowded != b.crowded && are_dull(a, b)) newcomers.push_back(a.crowded ? pair.b : pair.a);
  }
  for (const std::uint32_t mover : newcomers) movers[mover].crowded = true;
}

void spread_piles(const Interval& interval, DisjointSets& sets) {
  std::vector<Mover>& movers = interval.movers.mover;
  // Set 0 is that of the piled bodies.
  const auto set_of = [&](std::uint32_t mover) { return movers[mover].piled ? 0 : mover + 1; };
  const auto may_join = [&](const Mover& body) {
    return body.piled || may_be_piled(interval, body);
  };
  sets.reset(movers.size() + 1);
  bool any = false;
  for (const Pair& pair : interval.neighbours.body_pairs()) {
    const Mover& a = movers[pair.a];
    const Mover& b = movers[pair.b];
    if ((a.piled && b.piled) || !may_join(a) || !may_join(b) || !are_dull(a, b)) continue;
    sets.join(set_of(pair.a), set_of(pair.b));
    any = any || a.piled || b.piled;
  }
  for (std::uint32_t mover = 0; any && mover < movers.size(); ++mover) {
    if (sets.root(mover + 1) == 0) movers[mover].piled = movers[mover].crowded = true;
  }
}

}  // namespace carom
