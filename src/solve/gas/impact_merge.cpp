#include "solve/gas/impact_merge.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/prefetch.hpp"
#include "base/room.hpp"

namespace carom {

void PackedImpacts::clear(std::size_t most) {
  times_.clear();
  records_.clear();
  others_.clear();
  make_room(times_, most);
  make_room(records_, most);
  make_room(others_, most / 32 + 1);
}

void PackedImpacts::add_other(const Impact& impact) {
  records_.emplace_back().a.value = others_.size();
  others_.push_back(impact);
}

void PackedImpacts::prefetch(std::size_t index) const { carom::prefetch(records_[index]); }

void PackedImpacts::unpack(std::size_t index, Impact& impact) const {
  const Record& record = records_[index];
  if (!record.b) {
    impact = others_[static_cast<std::size_t>(record.a.value)];
    return;
  }
  impact.a = {.body = record.a};
  impact.b = {.body = record.b};
  impact.time = times_[index];
  impact.point = record.point;
  impact.normal = record.normal;
  impact.impulse = record.impulse;
  impact.speed = record.speed;
}

void ImpactMerge::run(std::span<const PackedImpacts> lists, State& state, Workers& workers) {
  sort(lists, state);
  refit(state.impacts, order_.size());
  workers.for_chunks(order_.size(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
    constexpr std::size_t kAhead = 12;
    for (std::size_t at = begin; at < end; ++at) {
      if (at + kAhead < end) {
        lists[order_[at + kAhead].list].prefetch(order_[at + kAhead].index);
        prefetch_all(&state.impacts[at + kAhead]);
      }
      lists[order_[at].list].unpack(order_[at].index, state.impacts[at]);
    }
  });
}

/// A counting sort, with one impact for every two buckets, and then a sort of each bucket.
void ImpactMerge::sort(std::span<const PackedImpacts> lists, const State& state) {
  std::size_t count = 0;
  for (const PackedImpacts& list : lists) count += list.times().size();
  const std::size_t buckets = 2 * count + 1;
  const double start = time_of(state);
  const double buckets_per_second = static_cast<double>(buckets) * state.settings.rate;
  const auto bucket_at = [&](double time) {
    return std::min(static_cast<std::size_t>((time - start) * buckets_per_second), buckets - 1);
  };

  make_room(bucket_ends_, buckets + 1);
  bucket_ends_.assign(buckets + 1, 0);
  for (const PackedImpacts& list : lists) {
    for (const double time : list.times()) ++bucket_ends_[bucket_at(time) + 1];
  }
  std::partial_sum(bucket_ends_.begin(), bucket_ends_.end(), bucket_ends_.begin());
  refit(order_, count);
  for (std::uint32_t list = 0; list < lists.size(); ++list) {
    std::uint32_t index = 0;
    for (const double time : lists[list].times()) {
      order_[bucket_ends_[bucket_at(time)]++] = {time, list, index++};
    }
  }

  const auto is_earlier = [](const Entry& a, const Entry& b) {
    return std::tie(a.time, a.list, a.index) < std::tie(b.time, b.list, b.index);
  };
  for (std::size_t at = 1; at < count; ++at) {
    if (order_[at].time >= order_[at - 1].time) continue;
    const std::size_t bucket = bucket_at(order_[at].time);
    std::sort(order_.data() + (bucket == 0 ? 0 : bucket_ends_[bucket - 1]),
              order_.data() + bucket_ends_[bucket], is_earlier);
  }
}

}  // namespace carom
