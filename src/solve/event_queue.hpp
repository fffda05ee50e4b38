#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include "broad/envelope.hpp"

namespace carom {

struct Event {
  // At equal times, impacts come first.
  enum class Kind : std::uint8_t { kBodies, kSurface, kLeavesEnvelope, kSliceEnds };

  double time = 0;
  std::uint32_t a = 0;  // A mover, or for kSliceEnds a rung.
  std::uint32_t b = 0;  // A later mover, or a surface.
  // The versions of the movers' paths that it was predicted from.
  std::uint32_t version_a = 0;
  std::uint32_t version_b = 0;
  Image image;
  Kind kind = Kind::kBodies;
  std::uint32_t next_in_bucket = 0;  // The queue's own.

  [[nodiscard]] bool is_impact() const { return kind <= Kind::kSurface; }
  [[nodiscard]] Pair pair() const { return {a, b, image}; }
  [[nodiscard]] auto subject() const { return std::tuple(kind, a, b, image.x, image.y); }
};

/// Events in time order. They wait unsorted in buckets of equal duration, and only the bucket
/// whose turn has come is made a heap, so each costs constant time.
class EventQueue {
 public:
  /// The queue must be empty. Events come between time 0 and `duration`.
  void reset(double duration, std::size_t buckets);
  void push(const Event& event);
  /// Null if there is none.
  const Event* peek() { return due_.empty() && !open_next_bucket() ? nullptr : due_.data(); }
  /// Removes the event that peek() gave.
  void pop();

 private:
  static constexpr std::uint32_t kEnd = ~0U;

  void push_due(const Event& event);
  bool open_next_bucket();

  double buckets_per_second_ = 0;
  std::size_t next_bucket_ = 0;  // Events for earlier ones go straight to the heap.
  std::vector<std::uint32_t> first_in_bucket_;
  std::vector<Event> waiting_;
  std::vector<std::uint64_t> in_use_;  // A bit for each bucket.
  std::vector<Event> due_;
};

}  // namespace carom
