#include "solve/gas/impact_merge.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/prefetch.hpp"
#include "base/room.hpp"
#include "base/sort.hpp"
#include "geometry/time_of_impact.hpp"

namespace carom {
namespace {

constexpr std::size_t kImpactsInSpell = 2048;
constexpr std::size_t kImpactsAhead = 16;  // To prefetch.

}  // namespace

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
  std::size_t count = 0;
  for (const PackedImpacts& list : lists) count += list.times().size();
  refit(state.impacts, count);
  const std::size_t spells = count / kImpactsInSpell + 1;
  const auto start_of = [&](std::size_t spell) {
    return time_of(state) +
           static_cast<double>(spell) / static_cast<double>(spells) / state.settings.rate;
  };

  desks_.resize(workers.count());
  workers.for_each(desks_.size(), count, [&](std::size_t thread) {
    Desk& desk = desks_[thread];
    refit(desk.times, lists.size());
    const std::size_t first = spells * thread / desks_.size();
    const std::size_t end = spells * (thread + 1) / desks_.size();
    Impact* next = state.impacts.data();
    for (std::size_t list = 0; list < lists.size(); ++list) {
      const std::span<const double> times = lists[list].times();
      desk.times[list] = {times.begin(), std::ranges::lower_bound(times, start_of(first))};
      next += desk.times[list].size();
    }
    for (std::size_t spell = first; spell < end; ++spell) {
      desk.move_on(lists, spell + 1 == spells ? kNever : start_of(spell + 1));
      desk.sort(lists, start_of(spell), start_of(spell + 1));
      for (const Entry& entry : desk.order) {
        prefetch_all(std::min(next + kImpactsAhead, &state.impacts.back()));
        lists[entry.list].unpack(entry.index, *next++);
      }
    }
  });
}

void ImpactMerge::Desk::move_on(std::span<const PackedImpacts> lists, double until) {
  for (std::size_t list = 0; list < lists.size(); ++list) {
    const double* const first = std::to_address(times[list].end());
    const double* const end = std::to_address(lists[list].times().end());
    times[list] = {first, std::find_if(first, end, [=](double time) { return time >= until; })};
    if (end - first > 2 * std::ssize(times[list])) prefetch(first[2 * times[list].size()]);
  }
}

/// A counting sort, with one impact for every two buckets, and then a sort of each bucket.
void ImpactMerge::Desk::sort(std::span<const PackedImpacts> lists, double start, double end) {
  constexpr std::size_t kBuckets = 2 * kImpactsInSpell;
  const double buckets_per_second = end > start ? kBuckets / (end - start) : 0;
  const auto bucket_at = [&](double time) {
    return static_cast<std::uint32_t>(
        std::min((time - start) * buckets_per_second, kBuckets - 1.0));
  };

  refill(bucket_ends, kBuckets + 1, 0);
  for (const std::span<const double> of_list : times) {
    for (const double time : of_list) ++bucket_ends[bucket_at(time) + 1];
  }
  std::partial_sum(bucket_ends.begin(), bucket_ends.end(), bucket_ends.begin());
  make_room(order, 2 * kImpactsInSpell);
  refit(order, bucket_ends.back());
  for (std::uint32_t list = 0; list < lists.size(); ++list) {
    auto index = static_cast<std::uint32_t>(times[list].data() - lists[list].times().data());
    for (const double time : times[list]) {
      lists[list].prefetch(index);
      order[bucket_ends[bucket_at(time)]++] = {time, list, index++};
    }
  }

  const auto is_earlier = [](const Entry& a, const Entry& b) {
    return std::tie(a.time, a.list, a.index) < std::tie(b.time, b.list, b.index);
  };
  for (std::size_t at = 1; at < order.size(); ++at) {
    if (order[at].time >= order[at - 1].time) continue;
    const std::size_t bucket = bucket_at(order[at].time);
    sort_fully(order.data() + (bucket == 0 ? 0 : bucket_ends[bucket - 1]),
               order.data() + bucket_ends[bucket], is_earlier);
  }
}

}  // namespace carom
