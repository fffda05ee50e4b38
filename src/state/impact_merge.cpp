#include "state/impact_merge.hpp"

#include <algorithm>
#include <cstddef>

#include "base/prefetch.hpp"
#include "base/room.hpp"

namespace carom {

std::span<const Impact> ImpactMerge::result(const Source& source) {
  once_.run(round_, [&] { run(source); });
  return result_;
}

void ImpactMerge::run(const Source& source) {
  constexpr std::size_t kAhead = 8;  // Impacts, to prefetch.
  std::size_t count = 0;
  for (const PackedImpacts& list : source.lists) count += list.times().size();
  refit(result_, count);

  heads_.reset(count, source.start, source.duration);
  const auto enter = [&](std::uint32_t list, std::uint32_t index) {
    const std::span<const double> times = source.lists[list].times();
    if (index < times.size()) heads_.push({times[index], list, index});
    if (index + kAhead < times.size()) source.lists[list].prefetch(index + kAhead);
  };
  for (std::uint32_t list = 0; list < source.lists.size(); ++list) enter(list, 0);
  for (Impact& impact : result_) {
    prefetch_all(std::min(&impact + kAhead, &result_.back()));
    const Head head = heads_.pop();
    source.lists[head.list].unpack(head.index, impact);
    enter(head.list, head.index + 1);
  }
}

}  // namespace carom
