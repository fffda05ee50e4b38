#include "solve/event_queue.hpp"

#include <algorithm>
#include <array>

namespace carom {
namespace {

// This leaves about ten events to sort in each bucket of a gas.
constexpr std::size_t kMoversPerBucket = 24;
// Up to this many events are sorted by counting, for each, those before it. It does not branch.
constexpr std::size_t kMostToRank = 32;

// Ties are broken in full, so that the order does not depend on how a library sorts.
constexpr auto kIsEarlier = [](const Event& a, const Event& b) {
  return a.time != b.time ? a.time < b.time : a.subject() < b.subject();
};
constexpr auto kIsLater = [](const Event& a, const Event& b) { return kIsEarlier(b, a); };

/// Fails if two events have the same time.
bool sort_by_rank(std::span<const Event> events, std::span<Event> sorted) {
  std::array<double, kMostToRank> times;  // NOLINT(*-member-init)
  std::transform(events.begin(), events.end(), times.begin(),
                 [](const Event& each) { return each.time; });
  std::uint64_t ranks_taken = 0;
  for (const Event& event : events) {
    std::uint32_t rank = 0;
    for (std::size_t other = 0; other < events.size(); ++other) {
      rank += times[other] < event.time ? 1 : 0;
    }
    sorted[rank] = event;
    ranks_taken |= std::uint64_t{1} << rank;
  }
  return ranks_taken == (std::uint64_t{1} << events.size()) - 1;
}

}  // namespace

void EventQueue::reset(double duration, std::span<const std::uint32_t> versions) {
  versions_ = versions.data();
  bucket_count_ = versions.size() / kMoversPerBucket + 1;
  // The last bucket is half as long, which leaves room for the very end.
  buckets_per_second_ = (static_cast<double>(bucket_count_) - 0.5) / duration;
  if (buckets_.size() < bucket_count_) buckets_.resize(bucket_count_);
  next_bucket_ = 0;
}

const Event* EventQueue::peek_further() {
  while (!late_.empty() && late_.front().is_void(versions_)) pop_late();
  if (!late_.empty()) {
    is_late_first_ = next_ == ready_.size() || kIsEarlier(late_.front(), ready_[next_]);
    return is_late_first_ ? late_.data() : &ready_[next_];
  }
  while (next_ == ready_.size()) {
    if (next_bucket_ == bucket_count_) return nullptr;
    open_bucket(buckets_[next_bucket_++]);
  }
  return &ready_[next_];
}

void EventQueue::open_bucket(std::vector<Event>& bucket) {
  std::size_t count = 0;
  for (const Event& event : bucket) {
    const bool is_void = event.is_void(versions_);
    bucket[count] = event;
    count += is_void ? 0 : 1;
  }
  const std::span<const Event> live(bucket.data(), count);
  ready_.resize(count);
  next_ = 0;
  if (count > kMostToRank || !sort_by_rank(live, ready_)) {
    std::copy(live.begin(), live.end(), ready_.begin());
    std::sort(ready_.begin(), ready_.end(), kIsEarlier);
  }
  bucket.clear();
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
