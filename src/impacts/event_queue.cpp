#include "impacts/event_queue.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/prefetch.hpp"
#include "base/sort.hpp"

namespace carom {
namespace {

// This leaves about ten events to sort in each bucket of a gas.
constexpr std::size_t kMoversPerBucket = 36;
// Up to this many events are sorted by counting, for each, those before it. It does not branch.
constexpr std::size_t kMostToRank = 32;
// Ranks are by whole ticks, of which a vector holds more than of times.
constexpr double kTicksPerInterval = 0x1p30;

// Ties are broken in full, so that the order does not depend on how a library sorts.
constexpr auto kIsEarlier = [](const Event& a, const Event& b) {
  return a.time != b.time ? a.time < b.time : a.subject() < b.subject();
};
constexpr auto kIsLater = [](const Event& a, const Event& b) { return kIsEarlier(b, a); };

/// Which are void is a coin toss, so a word of answers is gathered before any is acted on.
std::span<Event> drop_void(std::span<Event> events, const std::uint32_t* versions) {
  constexpr std::size_t kWord = 64;
  std::size_t count = 0;
  for (std::size_t first = 0; first < events.size(); first += kWord) {
    std::uint64_t live = 0;
    for (std::size_t at = std::min(first + kWord, events.size()); at-- > first;) {
      live = 2 * live + (events[at].is_void(versions) ? 0 : 1);
    }
    for (; live != 0; live &= live - 1) events[count++] = events[first + std::countr_zero(live)];
  }
  return events.first(count);
}

/// Fails if two events fall in the same tick.
bool sort_by_rank(std::span<const Event> events, double ticks_per_second, std::span<Event> sorted) {
  std::array<std::int32_t, kMostToRank> ticks;  // NOLINT(*-member-init)
  ticks.fill(static_cast<std::int32_t>(kTicksPerInterval));
  for (std::size_t at = 0; at < events.size(); ++at) {
    ticks[at] = static_cast<std::int32_t>(events[at].time * ticks_per_second);
  }
  std::array<std::int32_t, kMostToRank> ranks;  // NOLINT(*-member-init)
  for (std::size_t at = 0; at < kMostToRank; ++at) ranks[at] = ticks[at] > ticks[0] ? 1 : 0;
  for (std::size_t other = 1; other < events.size(); ++other) {
    for (std::size_t at = 0; at < kMostToRank; ++at) ranks[at] += ticks[at] > ticks[other] ? 1 : 0;
  }
  std::uint64_t ranks_taken = 0;
  for (std::size_t at = 0; at < events.size(); ++at) {
    sorted[ranks[at]] = events[at];
    ranks_taken |= std::uint64_t{1} << ranks[at];
  }
  return ranks_taken == (std::uint64_t{1} << events.size()) - 1;
}

}  // namespace

void EventQueue::restart(Arena& arena, double duration, std::span<const std::uint32_t> versions) {
  versions_ = versions.data();
  restart_all(arena, buckets_, ready_, late_);
  buckets_.resize(versions.size() / kMoversPerBucket + 1);
  for (EventList& bucket : buckets_) bucket.restart(arena);
  // The last bucket is half as long, which leaves room for the very end.
  buckets_per_second_ = (static_cast<double>(buckets_.size()) - 0.5) / duration;
  ticks_per_second_ = kTicksPerInterval / duration;
  next_bucket_ = next_ = 0;
}

const Event* EventQueue::peek_further() {
  while (!late_.empty() && late_[0].is_void(versions_)) pop_late();
  if (!late_.empty()) {
    is_late_first_ = next_ == ready_.size() || kIsEarlier(late_[0], ready_[next_]);
    return is_late_first_ ? late_.data() : &ready_[next_];
  }
  while (next_ == ready_.size()) {
    if (next_bucket_ == buckets_.size()) return nullptr;
    open_bucket(buckets_[next_bucket_++]);
  }
  return &ready_[next_];
}

void EventQueue::open_bucket(EventList& bucket) {
  if (next_bucket_ < buckets_.size()) {
    for (const Event& event : buckets_[next_bucket_]) prefetch(event);
  }
  const std::span<const Event> live = drop_void(bucket, versions_);
  const std::size_t count = live.size();
  ready_.resize(count);
  next_ = 0;
  if (count > kMostToRank || !sort_by_rank(live, ticks_per_second_, ready_)) {
    std::copy(live.begin(), live.end(), ready_.begin());
    sort_fully(ready_.begin(), ready_.end(), kIsEarlier);
  }
}

void EventQueue::push_late(const Event& event) {
  late_.push_back(event);
  std::push_heap(late_.begin(), late_.end(), kIsLater);
}

void EventQueue::pop_late() {
  std::pop_heap(late_.begin(), late_.end(), kIsLater);
  late_.pop_back();
}

}  // namespace carom
