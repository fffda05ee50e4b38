#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "base/lists.hpp"
#include "broad/envelope.hpp"

namespace carom {

/// One side of a Pair.
struct Neighbour {
  std::uint32_t index = 0;  // Of a mover or a surface.
  Image image{};
  bool is_surface = false;
  bool held = false;  // As the interval began.
};

/// The pairs, looked up by mover.
///
/// A plain neighbour is a mover in the same tile that only impacts keep away. The first few of
/// those sit in a row that a vector kernel can read. All other neighbours are in a linked
/// list.
class Adjacency {
 public:
  static constexpr std::size_t kMostPlain = 8;

  /// `settled` has further held neighbours, and must last for the interval.
  void build(Arena& arena, std::uint32_t movers, std::span<const Pair> body_pairs,
             std::span<const Pair> surface_pairs, const Lists<std::uint32_t>& settled);
  /// Replaces a mover's neighbours after its envelope was renewed. It keeps the held ones. Former
  /// neighbours may go on listing it, which does no harm. Returns the work.
  std::uint64_t replace(std::uint32_t mover, std::span<const Pair> body_pairs,
                        std::span<const Pair> surface_pairs);

  /// The span is followed by the mover itself, up to kMostPlain in all.
  [[nodiscard]] std::span<const std::uint32_t> plain(std::uint32_t mover) const {
    return {rows_[mover].plain.data(), plain_counts_[mover]};
  }
  [[nodiscard]] bool has_others(std::uint32_t mover) const {
    return first_others_[mover] != kEnd || settled_->has(mover);
  }
  /// Whether any of those may not be held.
  [[nodiscard]] bool has_loose_others(std::uint32_t mover) const { return has_loose_[mover]; }
  /// Calls `visit(neighbour)` for each one that plain() does not give.
  template <typename Visit>
  void for_each_other(std::uint32_t mover, const Visit& visit) const {
    for (std::uint32_t at = first_others_[mover]; at != kEnd; at = others_[at].next) {
      visit(others_[at].neighbour);
    }
    settled_->for_each(
        mover, [&](std::uint32_t other) { visit(Neighbour{.index = other, .held = true}); });
  }
  [[nodiscard]] std::size_t count(std::uint32_t mover) const;

 private:
  static constexpr std::uint32_t kEnd = 0;  // So others_[0] is not used.

  struct alignas(32) Row {
    std::array<std::uint32_t, kMostPlain> plain;
  };
  struct Node {
    Neighbour neighbour;
    std::uint32_t next = kEnd;
  };

  void add(std::uint32_t mover, const Neighbour& neighbour);
  void add_plain(std::uint32_t mover, std::uint32_t other);
  [[nodiscard]] bool lists(std::uint32_t mover, const Neighbour& neighbour);
  [[nodiscard]] bool others_list(std::uint32_t mover, std::uint32_t first,
                                 const Neighbour& neighbour);

  ArenaList<Row> rows_;
  ArenaList<std::uint32_t> plain_counts_;
  ArenaList<std::uint32_t> first_others_;
  ArenaList<bool> has_loose_;
  ArenaList<Node> others_;
  const Lists<std::uint32_t>* settled_ = nullptr;
  std::uint64_t looks_ = 0;  // In the present replace().
};

}  // namespace carom
