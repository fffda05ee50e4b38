#pragma once

#include <cstdint>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "forces/pair_field.hpp"
#include "forces/passes.hpp"
#include "state/state.hpp"

namespace carom {

/// Chooses the pairs of a PairField that are passes in an interval. Passes that share a body
/// share its substeps, so in a crowd the choice also keeps one hard pass from substepping
/// everything.
class PairSearch {
 public:
  /// Adds to `passes`. Returns false if it had to leave out one that an interval will garble.
  bool run(const State& state, const PairField& field, double duration,
           std::vector<PairPass>& passes);

 private:
  struct Candidate {
    Following following;
    std::uint32_t a = 0;  // Places in the tree.
    std::uint32_t b = 0;
  };
  /// A mass can only pass those whose circles meet its own.
  struct Circle {
    Vec2 center;
    double radius = 0;
  };
  struct Island {
    double size = 1;  // Its bodies and its passes.
    double substeps = 0;

    [[nodiscard]] double kicks() const { return size * substeps; }
  };
  struct Search;

  void list_all_pairs(const Search& search);
  bool draw_circles(const Search& search);
  void list_leaves_in_reach(const Search& search, std::uint32_t leaf);
  void list_partners(const Search& search, std::uint32_t at);
  void keep_affordable(std::size_t masses);
  static bool is_more_urgent(const Candidate& x, const Candidate& y);

  std::vector<Circle> circles_;       // For each mass.
  std::vector<Circle> leaf_circles_;  // For each cell.
  std::vector<std::uint32_t> in_reach_;
  std::vector<Candidate> candidates_;
  DisjointSets sets_;
  std::vector<Island> islands_;  // At their roots.
  double most_left_out_ = 0;     // In substeps.
  std::size_t weighed_ = 0;
};

}  // namespace carom
