#include "impacts/candidate_pairs.hpp"

#include <algorithm>
#include <cstddef>

#include "dynamics/thresholds.hpp"
#include "impacts/screen_kernel.hpp"

namespace carom {

void CandidatePairs::make(const Interval& interval) {
  const std::span<const Pair> pairs = interval.neighbours.body_pairs();
  restart_all(interval.arena, places_, count_by_chunk_);
  places_.resize(pairs.size());

  // Pairs that meet across an edge come last. They are few, and all go on the list.
  const auto in_one_tile = static_cast<std::uint32_t>(
      std::partition_point(pairs.begin(), pairs.end(),
                           [](const Pair& pair) { return pair.image == Image{}; }) -
      pairs.begin());
  constexpr double kReachFactor = 1 + kNear / 2;
  const Screen screen{interval.movers.path.data(), interval.duration, kReachFactor};
  count_by_chunk_.resize(Workers::chunk_count(in_one_tile));
  interval.workers.for_chunks(
      in_one_tile, [&](std::size_t chunk, std::uint32_t begin, std::uint32_t end) {
        const std::span<const Pair> some = pairs.subspan(begin, end - begin);
        count_by_chunk_[chunk] = screen_pairs(screen, some, begin, &places_[begin]);
      });

  count_ = 0;
  for (std::size_t chunk = 0; chunk < count_by_chunk_.size(); ++chunk) {
    for (const std::uint32_t place :
         std::span(places_).subspan(chunk * Workers::kChunk, count_by_chunk_[chunk])) {
      places_[count_++] = place;
    }
  }
  for (std::uint32_t place = in_one_tile; place < pairs.size(); ++place) places_[count_++] = place;
}

}  // namespace carom
