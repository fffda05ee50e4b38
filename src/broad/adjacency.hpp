#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "broad/envelope.hpp"

namespace carom {

/// One side of a Pair.
struct Neighbour {
  std::uint32_t index = 0;  // Of a mover or a surface.
  Image image;
  bool is_surface = false;
  bool held = false;  // As the leg began.

  [[nodiscard]] bool is_same_as(const Neighbour& other) const {
    return index == other.index && image == other.image && is_surface == other.is_surface;
  }
};

/// The pairs, looked up by mover.
class Adjacency {
 public:
  void build(std::uint32_t movers, std::span<const Pair> body_pairs,
             std::span<const Pair> surface_pairs);
  /// Replaces a mover's neighbours after its envelope was renewed. It keeps the held ones. Former
  /// neighbours may go on listing it, which does no harm.
  void replace(std::uint32_t mover, std::span<const Pair> body_pairs,
               std::span<const Pair> surface_pairs);

  [[nodiscard]] std::span<const Neighbour> of(std::uint32_t mover) const {
    return {pool_.data() + runs_[mover].begin, runs_[mover].count};
  }

 private:
  struct Run {
    std::uint32_t begin = 0;
    std::uint32_t count = 0;
    std::uint32_t capacity = 0;
  };

  void append(std::uint32_t mover, const Neighbour& neighbour);
  [[nodiscard]] bool lists(std::uint32_t mover, std::uint32_t among_first,
                           const Neighbour& neighbour) const;

  std::vector<Run> runs_;
  std::vector<Neighbour> pool_;  // Never shrinks, since clearing it would cost a pass.
  std::uint32_t used_ = 0;
};

}  // namespace carom
