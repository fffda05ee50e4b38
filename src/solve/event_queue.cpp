#include "solve/event_queue.hpp"

#include <algorithm>

namespace carom {
namespace {

// Ties are broken in full, so that the order does not depend on how a library builds its heaps.
constexpr auto kIsLater = [](const Event& a, const Event& b) {
  return a.time != b.time ? a.time > b.time : a.subject() > b.subject();
};

}  // namespace

void EventQueue::reset(double duration, std::size_t buckets) {
  buckets_per_second_ = static_cast<double>(buckets) / duration;
  next_bucket_ = 0;
  first_in_bucket_.assign(buckets, kEnd);
  waiting_.clear();
  next_waiting_.clear();
  due_.clear();
}

void EventQueue::push(const Event& event) {
  const std::size_t bucket = std::min<std::size_t>(
      static_cast<std::uint32_t>(event.time * buckets_per_second_), first_in_bucket_.size() - 1);
  if (bucket < next_bucket_) {
    push_due(event);
    return;
  }
  next_waiting_.push_back(first_in_bucket_[bucket]);
  first_in_bucket_[bucket] = static_cast<std::uint32_t>(waiting_.size());
  waiting_.push_back(event);
}

void EventQueue::push_due(const Event& event) {
  due_.push_back(event);
  std::push_heap(due_.begin(), due_.end(), kIsLater);
}

const Event* EventQueue::peek() {
  while (due_.empty()) {
    if (next_bucket_ == first_in_bucket_.size()) return nullptr;
    for (std::uint32_t at = first_in_bucket_[next_bucket_++]; at != kEnd; at = next_waiting_[at]) {
      push_due(waiting_[at]);
    }
  }
  return &due_.front();
}

Event EventQueue::pop() {
  std::pop_heap(due_.begin(), due_.end(), kIsLater);
  const Event event = due_.back();
  due_.pop_back();
  return event;
}

}  // namespace carom
