#include "state/impact_merge.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/prefetch.hpp"
#include "base/room.hpp"
#include "base/sort.hpp"
#include "collide/time_of_impact.hpp"

namespace carom {
namespace {

constexpr std::size_t kImpactsInSpell = 2048;
constexpr std::size_t kImpactsAhead = 16;  // To prefetch.

}  // namespace

std::span<const Impact> ImpactMerge::result(const Source& source) {
  once_.run(round_, [&] { run(source); });
  return result_;
}

void ImpactMerge::run(const Source& source) {
  const std::span<const PackedImpacts> lists = source.lists;
  std::size_t count = 0;
  refit(times_, lists.size());
  for (std::size_t list = 0; list < lists.size(); ++list) {
    times_[list] = lists[list].times().first(0);
    count += lists[list].times().size();
  }
  refit(result_, count);
  const std::size_t spells = count / kImpactsInSpell + 1;
  const auto start_of = [&](std::size_t spell) {
    return source.start +
           source.duration * static_cast<double>(spell) / static_cast<double>(spells);
  };

  Impact* next = result_.data();
  for (std::size_t spell = 0; spell < spells; ++spell) {
    move_on(lists, spell + 1 == spells ? kNever : start_of(spell + 1));
    sort(lists, start_of(spell), start_of(spell + 1));
    for (const Entry& entry : order_) {
      prefetch_all(std::min(next + kImpactsAhead, &result_.back()));
      lists[entry.list].unpack(entry.index, *next++);
    }
  }
}

void ImpactMerge::move_on(std::span<const PackedImpacts> lists, double until) {
  for (std::size_t list = 0; list < lists.size(); ++list) {
    const double* const first = std::to_address(times_[list].end());
    const double* const end = std::to_address(lists[list].times().end());
    times_[list] = {first, std::find_if(first, end, [=](double time) { return time >= until; })};
    if (end - first > 2 * std::ssize(times_[list])) prefetch(first[2 * times_[list].size()]);
  }
}

/// A counting sort, with one impact for every two buckets, and then a sort of each bucket.
void ImpactMerge::sort(std::span<const PackedImpacts> lists, double start, double end) {
  constexpr std::size_t kBuckets = 2 * kImpactsInSpell;
  const double buckets_per_second = end > start ? kBuckets / (end - start) : 0;
  const auto bucket_at = [&](double time) {
    return static_cast<std::uint32_t>(
        std::min((time - start) * buckets_per_second, kBuckets - 1.0));
  };

  refill(bucket_ends_, kBuckets + 1, 0);
  for (const std::span<const double> of_list : times_) {
    for (const double time : of_list) ++bucket_ends_[bucket_at(time) + 1];
  }
  std::partial_sum(bucket_ends_.begin(), bucket_ends_.end(), bucket_ends_.begin());
  make_room(order_, 2 * kImpactsInSpell);
  refit(order_, bucket_ends_.back());
  for (std::uint32_t list = 0; list < lists.size(); ++list) {
    auto index = static_cast<std::uint32_t>(times_[list].data() - lists[list].times().data());
    for (const double time : times_[list]) {
      lists[list].prefetch(index);
      order_[bucket_ends_[bucket_at(time)]++] = {time, list, index++};
    }
  }

  const auto is_earlier = [](const Entry& a, const Entry& b) {
    return std::tie(a.time, a.list, a.index) < std::tie(b.time, b.list, b.index);
  };
  for (std::size_t at = 1; at < order_.size(); ++at) {
    if (order_[at].time >= order_[at - 1].time) continue;
    const std::size_t bucket = bucket_at(order_[at].time);
    sort_fully(order_.data() + (bucket == 0 ? 0 : bucket_ends_[bucket - 1]),
               order_.data() + bucket_ends_[bucket], is_earlier);
  }
}

}  // namespace carom
