#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/room.hpp"

namespace carom {

/// A priority queue for the events of a known span of time. An event has a `time`, and a `<` that
/// goes by that first.
///
/// Its user cuts the span into so many buckets that few hold more than one event, and a bit for
/// each tells where the next is. So an event takes constant time. Each bucket is a skew heap, so
/// that one of many at the same moment still takes only logarithmic time.
template <typename Event>
class CalendarQueue {
 public:
  /// Empties it, for events in a span that it cuts into so many `buckets`.
  void reset(std::size_t buckets, double start, double duration) {
    start_ = start;
    last_bucket_ = static_cast<double>(buckets);
    buckets_per_second_ = last_bucket_ / duration;
    refill(roots_, buckets + 1, kNone);
    refill(occupied_, buckets / kBucketsInWord + 1, 0);
    refit(nodes_, 1);
    free_ = unfiled_ = kNone;
    size_ = word_ = 0;
  }

  /// Makes room for so many events to wait at once.
  void reserve(std::size_t events) { make_room(nodes_, events + 1); }

  /// An event whose time is not a number never comes.
  [[gnu::always_inline]] void push(const Event& event) {
    if (std::isnan(event.time)) [[unlikely]]
      return;
    std::uint32_t node = free_;
    if (node == kNone) {
      node = static_cast<std::uint32_t>(nodes_.size());
      make_room(nodes_, nodes_.size() + 1);
      nodes_.push_back({event, unfiled_});
    } else {
      free_ = nodes_[node].left;
      nodes_[node] = {event, unfiled_};
    }
    unfiled_ = node;
    ++size_;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// The earliest event, of which there must be one. The reference lasts until the next push().
  [[gnu::always_inline]] const Event& top() { return nodes_[roots_[first_bucket()]].event; }

  /// Removes the earliest event, and returns it likewise.
  [[gnu::always_inline]] const Event& pop() {
    std::uint32_t& root = roots_[first_bucket()];
    Node& first = nodes_[root];
    const std::uint32_t rest = first.right == kNone ? first.left : merge(first.left, first.right);
    first.left = std::exchange(free_, root);
    root = rest;
    if (rest == kNone) occupied_[word_] &= occupied_[word_] - 1;
    --size_;
    return first.event;
  }

 private:
  static constexpr std::uint32_t kNone = 0;  // So the first node is not used.
  static constexpr std::size_t kBucketsInWord = 64;

  struct Node {
    Event event;
    std::uint32_t left = kNone;  // Outside a heap, the next node that is free or unfiled.
    std::uint32_t right = kNone;
  };

  [[gnu::always_inline]] std::size_t first_bucket() {
    if (unfiled_ != kNone) file();
    while (occupied_[word_] == 0) ++word_;
    return word_ * kBucketsInWord + std::countr_zero(occupied_[word_]);
  }

  /// Whether a bucket is occupied is a coin toss, which costs least once the time is long known.
  [[gnu::noinline]] void file() {
    std::size_t word = word_;
    for (std::uint32_t next = std::exchange(unfiled_, kNone); next != kNone;) {
      const std::uint32_t node = next;
      next = std::exchange(nodes_[node].left, kNone);
      const auto bucket = static_cast<std::uint32_t>(
          std::min((nodes_[node].event.time - start_) * buckets_per_second_, last_bucket_));
      roots_[bucket] = merge(roots_[bucket], node);
      occupied_[bucket / kBucketsInWord] |= std::uint64_t{1} << bucket % kBucketsInWord;
      word = std::min(word, bucket / kBucketsInWord);
    }
    word_ = word;
  }

  /// Makes a heap one with another, which is not empty. It goes down their right sides, and swaps
  /// the children on its way.
  [[gnu::always_inline]] std::uint32_t merge(std::uint32_t one, std::uint32_t other) {
    std::uint32_t root = kNone;
    std::uint32_t* link = &root;
    while (one != kNone) {
      // Which is earlier is a coin toss, so this has no branch.
      const std::uint32_t swap =
          (one ^ other) * (nodes_[other].event < nodes_[one].event ? 1U : 0U);
      other ^= swap;
      *link = one ^ swap;
      Node& first = nodes_[one ^ swap];
      link = &first.left;
      one = std::exchange(first.right, first.left);
    }
    *link = other;
    return root;
  }

  double start_ = 0;
  double buckets_per_second_ = 0;
  double last_bucket_ = 0;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> roots_;     // For each bucket.
  std::vector<std::uint64_t> occupied_;  // A bit for each bucket.
  std::size_t word_ = 0;                 // Of occupied_. Those before it are 0.
  std::size_t size_ = 0;
  std::uint32_t free_ = kNone;
  std::uint32_t unfiled_ = kNone;  // Pushed, and not yet in a bucket.
};

}  // namespace carom
