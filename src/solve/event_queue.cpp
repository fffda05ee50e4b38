#include "solve/event_queue.hpp"

#include <algorithm>
#include <bit>

namespace carom {
namespace {

constexpr std::size_t kBucketsPerWord = 64;

// Ties are broken in full, so that the order does not depend on how a library builds its heaps.
constexpr auto kIsLater = [](const Event& a, const Event& b) {
  return a.time != b.time ? a.time > b.time : a.subject() > b.subject();
};

}  // namespace

void EventQueue::reset(double duration, std::size_t buckets) {
  buckets_per_second_ = static_cast<double>(buckets) / duration;
  first_in_bucket_.resize(buckets + 1, kEnd);  // The extra one is for the very end.
  in_use_.resize(buckets / kBucketsPerWord + 1);
  next_bucket_ = 0;
  waiting_.clear();
}

void EventQueue::push(const Event& event) {
  const auto bucket = static_cast<std::uint32_t>(event.time * buckets_per_second_);
  if (bucket < next_bucket_) {
    push_due(event);
    return;
  }
  waiting_.push_back(event);
  waiting_.back().next_in_bucket = first_in_bucket_[bucket];
  first_in_bucket_[bucket] = static_cast<std::uint32_t>(waiting_.size() - 1);
  in_use_[bucket / kBucketsPerWord] |= std::uint64_t{1} << bucket % kBucketsPerWord;
}

void EventQueue::push_due(const Event& event) {
  due_.push_back(event);
  if (due_.size() > 1) std::push_heap(due_.begin(), due_.end(), kIsLater);
}

bool EventQueue::open_next_bucket() {
  std::size_t word = next_bucket_ / kBucketsPerWord;
  while (word < in_use_.size() && in_use_[word] == 0) ++word;
  if (word == in_use_.size()) return false;

  const std::size_t bucket = word * kBucketsPerWord + std::countr_zero(in_use_[word]);
  in_use_[word] &= in_use_[word] - 1;
  next_bucket_ = bucket + 1;
  for (std::uint32_t at = first_in_bucket_[bucket]; at != kEnd; at = waiting_[at].next_in_bucket) {
    push_due(waiting_[at]);
  }
  first_in_bucket_[bucket] = kEnd;
  return true;
}

void EventQueue::pop() {
  if (due_.size() > 1) std::pop_heap(due_.begin(), due_.end(), kIsLater);
  due_.pop_back();
}

}  // namespace carom
