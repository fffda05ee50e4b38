#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>

#include "base/arena_list.hpp"
#include "base/prefetch.hpp"
#include "broad/envelope.hpp"

namespace carom {

struct Event {
  // At equal times, impacts come first. This size makes an event two whole halves to copy.
  // NOLINTNEXTLINE(performance-enum-size)
  enum class Kind : std::uint32_t {
    kBodies,
    kSurface,
    kLink,
    kRope,
    kLeavesEnvelope,
    kSubstepEnds
  };

  double time = 0;
  std::uint32_t a = 0;  // A mover, or for kSubstepEnds a rung.
  std::uint32_t b = 0;  // A later mover, a surface, a LinkPair or a rope.
  // The versions of the movers' paths that it was predicted from.
  std::uint32_t version_a = 0;
  std::uint32_t version_b = 0;
  Image image;
  Kind kind = Kind::kBodies;

  [[nodiscard]] bool is_impact() const { return kind <= Kind::kRope; }
  [[nodiscard]] bool involves_link() const { return kind == Kind::kLink || kind == Kind::kRope; }
  [[nodiscard]] bool is_void(const std::uint32_t* versions) const {
    if (kind == Kind::kBodies) return ((versions[a] ^ version_a) | (versions[b] ^ version_b)) != 0;
    return kind != Kind::kSubstepEnds && versions[a] != version_a;
  }
  [[nodiscard]] Pair pair() const { return {a, b, image}; }
  [[nodiscard]] auto subject() const { return std::tuple(kind, a, b, image.x, image.y); }
};

using EventList = ArenaList<Event>;

[[gnu::always_inline]] inline void append(EventList& events, const Event& event) {
  // A bucket seldom holds more, void ones included.
  constexpr std::size_t kFirstRoom = 48;
  events.reserve(std::max(events.size() + 1, kFirstRoom));
  events.push_back(event);
  // A write that misses the cache holds up later ones.
  if (events.size() + 1 < events.capacity()) prefetch(events[events.size() + 1]);
}

/// Events in time order. They wait unsorted in buckets of equal duration, and a bucket is sorted
/// when its turn comes, so each event costs constant time. By then half of them are void, and left
/// out.
class EventQueue {
 public:
  /// Events come between time 0 and `duration`, and are void once one of their movers' `versions`
  /// has changed.
  void restart(Arena& arena, double duration, std::span<const std::uint32_t> versions);

  [[gnu::always_inline]] void push(const Event& event) {
    if (std::isnan(event.time)) [[unlikely]]
      return;  // Its body has run away, and is stopped as the interval ends.
    const auto bucket = static_cast<std::uint32_t>(event.time * buckets_per_second_);
    if (bucket < next_bucket_) {
      push_late(Event(event));
    } else {
      append(buckets_[bucket], event);
    }
  }

  /// The next event that is not void; null if there is none.
  const Event* peek() {
    while (next_ < ready_.size() && ready_[next_].is_void(versions_)) ++next_;
    is_late_first_ = false;
    return next_ < ready_.size() && late_.empty() ? &ready_[next_] : peek_further();
  }
  /// Removes the event that peek() gave.
  void pop() {
    if (is_late_first_) {
      pop_late();
    } else {
      ++next_;
    }
  }

 private:
  const Event* peek_further();
  void open_bucket(EventList& bucket);
  void push_late(const Event& event);
  void pop_late();

  const std::uint32_t* versions_ = nullptr;
  double buckets_per_second_ = 0;
  double ticks_per_second_ = 0;
  ArenaList<EventList> buckets_;
  std::size_t next_bucket_ = 0;

  ArenaList<Event> ready_;  // The open bucket, sorted.
  std::size_t next_ = 0;
  ArenaList<Event> late_;  // A heap of the events that came after their bucket was opened.
  bool is_late_first_ = false;
};

}  // namespace carom
