#include "solve/shortlist.hpp"

#include <algorithm>
#include <cstddef>

#include "solve/screen_kernel.hpp"
#include "solve/thresholds.hpp"

namespace carom {

void Shortlist::make(const Leg& leg) {
  const std::span<const Pair> pairs = leg.neighbours.body_pairs();
  if (places_.size() < pairs.size()) places_.resize(pairs.size());

  // Pairs that meet across an edge come last. They are few, and all go on the list.
  const auto in_one_tile = static_cast<std::uint32_t>(
      std::partition_point(pairs.begin(), pairs.end(),
                           [](const Pair& pair) { return pair.image == Image{}; }) -
      pairs.begin());
  const Screen screen{leg.movers.path.data(), leg.duration, 1 + kNear / 2, leg.movers.fall_alike};
  count_by_chunk_.resize(Workers::chunk_count(in_one_tile));
  leg.workers.for_chunks(
      in_one_tile, [&](std::size_t chunk, std::uint32_t begin, std::uint32_t end) {
        count_by_chunk_[chunk] =
            screen_pairs(screen, pairs.subspan(begin, end - begin), begin, &places_[begin]);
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
