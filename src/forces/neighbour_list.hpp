#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "broad/spatial_hash.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// The pairs of points that are within a range of each other, each once (Verlet's list).
class NeighbourList {
 public:
  /// Under wrapping bounds, the points must be in the area.
  void build(std::span<const Vec2> points, double range, const Wrapping& wrapping);

  /// Those that come before it among the points.
  [[nodiscard]] std::span<const std::uint32_t> neighbours_of(std::uint32_t point) const {
    return std::span(neighbours_).subspan(firsts_[point], firsts_[point + 1] - firsts_[point]);
  }
  [[nodiscard]] std::size_t pair_count() const { return neighbours_.size(); }
  /// Of building it, in the units of a Budget.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  /// If not, so many points were in one place that the last ones went without neighbours.
  [[nodiscard]] bool is_whole() const { return is_whole_; }

 private:
  void list_neighbours(const Envelope& envelope, const Wrapping& wrapping);

  SpatialHash hash_;
  std::vector<Pair> found_;
  std::vector<std::uint32_t> firsts_;  // For each point, and one more.
  std::vector<std::uint32_t> neighbours_;
  std::uint64_t work_ = 0;
  bool is_whole_ = true;
};

}  // namespace carom
