#include "impacts/candidate_pairs.hpp"

#include <algorithm>

#include "dynamics/thresholds.hpp"
#include "impacts/cull_kernel.hpp"
#include "impacts/hull_cull_kernel.hpp"

namespace carom {

void CandidatePairs::make(const Interval& interval) {
  const std::span<const Pair> pairs = interval.neighbours.body_pairs();
  places_.restart(interval.arena);
  places_.resize(pairs.size());

  // Pairs that meet across an edge come last. They are few, and all go on the list.
  const auto in_one_tile = static_cast<std::uint32_t>(
      std::partition_point(pairs.begin(), pairs.end(),
                           [](const Pair& pair) { return pair.image == Image{}; }) -
      pairs.begin());
  places_.resize(cull_pairs(interval.movers.path.data(), pairs.first(in_one_tile),
                            interval.duration, 1 + kNear / 2, places_.data()));
  for (std::uint32_t place = in_one_tile; place < pairs.size(); ++place) places_.push_back(place);
}

void CandidatePairs::cull_shapes(const Interval& interval) {
  if (interval.movers.any_shaped()) places_.resize(cull_hulls(interval, places_));
}

}  // namespace carom
