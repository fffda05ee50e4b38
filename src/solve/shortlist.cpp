#include "solve/shortlist.hpp"

#include <algorithm>
#include <cstddef>

#include "solve/screen_kernel.hpp"
#include "solve/sketch_kernel.hpp"
#include "solve/thresholds.hpp"

namespace carom {

void Shortlist::make(const Leg& leg) {
  const std::span<const Pair> pairs = leg.neighbours.body_pairs();
  restart_all(leg.arena, places_, count_by_chunk_);
  places_.resize(pairs.size());

  // Pairs that meet across an edge come last. They are few, and all go on the list.
  const auto in_one_tile = static_cast<std::uint32_t>(
      std::partition_point(pairs.begin(), pairs.end(),
                           [](const Pair& pair) { return pair.image == Image{}; }) -
      pairs.begin());
  constexpr double kReachFactor = 1 + kNear / 2;
  const Screen screen{leg.movers.path.data(), leg.duration, kReachFactor};
  count_by_chunk_.resize(Workers::chunk_count(in_one_tile));
  leg.workers.for_chunks(
      in_one_tile, [&](std::size_t chunk, std::uint32_t begin, std::uint32_t end) {
        const std::span<const Pair> some = pairs.subspan(begin, end - begin);
        count_by_chunk_[chunk] =
            leg.movers.fall_alike
                ? screen_sketched_pairs(leg.movers.sketch.data(), static_cast<float>(kReachFactor),
                                        some, begin, &places_[begin])
                : screen_pairs(screen, some, begin, &places_[begin]);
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
