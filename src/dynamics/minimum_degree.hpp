#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"

namespace carom {

/// Finds an order in which rows are cheap to factor: each time, the one that leaves the fewest
/// others coupled goes next.
///
/// The rows on one body all couple with each other. Eliminating a row couples those of its bodies,
/// just as if these were merged. So the bodies and their rows are all that need be kept.
class MinimumDegree {
 public:
  static constexpr std::uint32_t kNoBody = ~0U;
  /// The free ones that a row acts on.
  using Bodies = std::array<std::uint32_t, 3>;

  void restart(Arena& arena) { restart_all(arena, rows_, bodies_, queue_); }
  void begin(std::size_t bodies);
  void add_row(const Bodies& bodies);
  /// Lists the rows. Returns false, having listed only some, if a factorization would take more
  /// than `most_cost` multiplications.
  bool find(std::uint64_t most_cost, std::span<std::uint32_t> order);

 private:
  /// A row's hold on one of its bodies: 3 × the row, plus 0, 1 or 2.
  using End = std::uint32_t;
  static constexpr End kNoEnd = ~0U;

  struct Node {
    Bodies bodies;
    std::array<End, 3> next{};  // On the same body.
    std::uint64_t key = 0;      // Its degree, and then its number.
    bool is_gone = false;
  };
  struct Body {
    End first = kNoEnd;
    std::uint32_t degree = 0;
    std::uint32_t shared = 0;  // Rows, with the body whose rows were last queued.
  };

  template <typename Visit>
  void for_each_end(End first, const Visit& visit);
  void attach(std::uint32_t body, End end);
  void enqueue(std::uint32_t row, std::uint64_t degree);
  void enqueue_rows_of(std::uint32_t body);
  std::uint32_t take_cheapest();
  std::uint32_t eliminate(std::uint32_t row);

  ArenaList<Node> rows_;
  ArenaList<Body> bodies_;
  ArenaList<std::uint64_t> queue_;  // A heap of keys, some of them out of date.
};

}  // namespace carom
