#include "broad/adjacency.hpp"

#include <algorithm>
#include <utility>

namespace carom {

void Adjacency::add(std::uint32_t mover, const Neighbour& neighbour) {
  const auto node = static_cast<std::uint32_t>(others_.size());
  others_.push_back({neighbour, std::exchange(first_others_[mover], node)});
  if (!neighbour.held) has_loose_[mover] = true;
}

inline void Adjacency::add_plain(std::uint32_t mover, std::uint32_t other) {
  std::uint32_t& count = plain_counts_[mover];
  if (count < kMostPlain) {
    rows_[mover].plain[count++] = other;
  } else {
    add(mover, {other});
  }
}

void Adjacency::build(Arena& arena, std::uint32_t movers, std::span<const Pair> body_pairs,
                      std::span<const Pair> surface_pairs, const Lists<std::uint32_t>& settled) {
  settled_ = &settled;
  rows_.restart(arena);
  rows_.resize(movers);
  for (std::uint32_t mover = 0; mover < movers; ++mover) rows_[mover].plain.fill(mover);
  plain_counts_.restart(arena, movers, 0);
  first_others_.restart(arena, movers, kEnd);
  has_loose_.restart(arena, movers, false);
  others_.restart(arena, 1, {});

  for (const Pair& pair : body_pairs) {
    if (!pair.held && pair.image == Image{}) {
      add_plain(pair.a, pair.b);
      add_plain(pair.b, pair.a);
    } else {
      add(pair.a, {pair.b, pair.image, false, pair.held});
      add(pair.b, {pair.a, -pair.image, false, pair.held});
    }
  }
  for (const Pair& pair : surface_pairs) add(pair.a, {pair.b, pair.image, true, pair.held});
}

std::uint64_t Adjacency::replace(std::uint32_t mover, std::span<const Pair> body_pairs,
                                 std::span<const Pair> surface_pairs) {
  looks_ = 0;
  plain_counts_[mover] = 0;
  rows_[mover].plain.fill(mover);
  for (std::uint32_t* link = &first_others_[mover]; *link != kEnd;) {
    Node& node = others_[*link];
    if (node.neighbour.held) {
      link = &node.next;
    } else {
      *link = node.next;
    }
  }
  const std::uint32_t held = first_others_[mover];

  const auto add_any = [&](std::uint32_t to, const Neighbour& neighbour) {
    if (neighbour.image == Image{} && !neighbour.is_surface) {
      add_plain(to, neighbour.index);
    } else {
      add(to, neighbour);
    }
  };
  for (const Pair& pair : body_pairs) {
    if (!others_list(mover, held, {pair.b, pair.image})) add_any(mover, {pair.b, pair.image});
    if (!lists(pair.b, {mover, -pair.image})) add_any(pair.b, {mover, -pair.image});
  }
  for (const Pair& pair : surface_pairs) {
    if (!others_list(mover, held, {pair.b, pair.image, true}))
      add_any(mover, {pair.b, pair.image, true});
  }
  return looks_ + 4 * (body_pairs.size() + surface_pairs.size());
}

std::size_t Adjacency::count(std::uint32_t mover) const {
  std::size_t count = plain(mover).size();
  for_each_other(mover, [&](const Neighbour&) { ++count; });
  return count;
}

bool Adjacency::lists(std::uint32_t mover, const Neighbour& neighbour) {
  const std::span<const std::uint32_t> listed = plain(mover);
  return (neighbour.image == Image{} &&
          std::find(listed.begin(), listed.end(), neighbour.index) != listed.end()) ||
         others_list(mover, first_others_[mover], neighbour);
}

/// Looks along the mover's chain from `first` on, and among its settled neighbours.
bool Adjacency::others_list(std::uint32_t mover, std::uint32_t first, const Neighbour& neighbour) {
  for (std::uint32_t at = first; at != kEnd; at = others_[at].next) {
    ++looks_;
    const Neighbour& listed = others_[at].neighbour;
    if (listed.index == neighbour.index && listed.image == neighbour.image &&
        listed.is_surface == neighbour.is_surface) {
      return true;
    }
  }
  return !neighbour.is_surface &&
         settled_->any_of(mover, [&](std::uint32_t other) { return other == neighbour.index; });
}

}  // namespace carom
