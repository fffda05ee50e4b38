#include "broad/adjacency.hpp"

#include <algorithm>
#include <cstddef>

namespace carom {

void Adjacency::build(std::uint32_t movers, std::span<const Pair> body_pairs,
                      std::span<const Pair> surface_pairs) {
  runs_.assign(movers, {});
  for (const Pair& pair : body_pairs) {
    ++runs_[pair.a].capacity;
    ++runs_[pair.b].capacity;
  }
  for (const Pair& pair : surface_pairs) ++runs_[pair.a].capacity;

  std::uint32_t used = 0;
  for (Run& run : runs_) {
    run.begin = used;
    used += run.capacity;
  }
  used_ = used;
  if (pool_.size() < used) pool_.resize(used);

  const auto add = [runs = runs_.data(), pool = pool_.data()](std::uint32_t mover,
                                                              Neighbour other) {
    pool[runs[mover].begin + runs[mover].count++] = other;
  };
  for (const Pair pair : body_pairs) {
    add(pair.a, {pair.b, pair.image, false, pair.held});
    add(pair.b, {pair.a, -pair.image, false, pair.held});
  }
  for (const Pair pair : surface_pairs) add(pair.a, {pair.b, pair.image, true, pair.held});
}

void Adjacency::replace(std::uint32_t mover, std::span<const Pair> body_pairs,
                        std::span<const Pair> surface_pairs) {
  Neighbour* const first = pool_.data() + runs_[mover].begin;
  const Neighbour* const last = std::remove_if(first, first + runs_[mover].count,
                                               [](const Neighbour& each) { return !each.held; });
  const auto kept = static_cast<std::uint32_t>(last - first);
  runs_[mover].count = kept;

  for (const Pair& pair : body_pairs) {
    const Neighbour other{pair.b, pair.image};
    if (!lists(mover, kept, other)) append(mover, other);
    const Neighbour self{mover, -pair.image};
    if (!lists(pair.b, runs_[pair.b].count, self)) append(pair.b, self);
  }
  for (const Pair& pair : surface_pairs) {
    const Neighbour surface{pair.b, pair.image, true};
    if (!lists(mover, kept, surface)) append(mover, surface);
  }
}

bool Adjacency::lists(std::uint32_t mover, std::uint32_t among_first,
                      const Neighbour& neighbour) const {
  const std::span<const Neighbour> listed = of(mover).first(among_first);
  return std::any_of(listed.begin(), listed.end(),
                     [&](const Neighbour& each) { return each.is_same_as(neighbour); });
}

void Adjacency::append(std::uint32_t mover, const Neighbour& neighbour) {
  Run& run = runs_[mover];
  if (run.count == run.capacity) {
    run.capacity = 2 * run.capacity + 2;
    if (pool_.size() < std::size_t{used_} + run.capacity) pool_.resize(used_ + run.capacity);
    std::copy_n(pool_.data() + run.begin, run.count, pool_.data() + used_);
    run.begin = used_;
    used_ += run.capacity;
  }
  pool_[run.begin + run.count++] = neighbour;
}

}  // namespace carom
