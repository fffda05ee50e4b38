#pragma once

#include <cstdint>
#include <tuple>

#include "base/calendar_queue.hpp"
#include "broad/envelope.hpp"

namespace carom {

struct Event {
  // At equal times, impacts come first. This size makes an event two whole halves to copy.
  // NOLINTNEXTLINE(performance-enum-size)
  enum class Kind : std::uint32_t {
    kBodies,
    kSurface,
    kLink,
    kLimit,  // A rope comes taut, or a joint reaches a limit.
    kLeavesEnvelope,
    kSubstepEnds
  };

  double time = 0;
  std::uint32_t a = 0;  // A mover, or for kSubstepEnds a rung.
  std::uint32_t b = 0;  // A later mover, a surface, a LinkPair or a Tie.
  // The versions of the movers' paths that it was predicted from.
  std::uint32_t version_a = 0;
  std::uint32_t version_b = 0;
  Image image;
  Kind kind = Kind::kBodies;

  [[nodiscard]] bool is_impact() const { return kind <= Kind::kLimit; }
  [[nodiscard]] bool involves_link() const { return kind == Kind::kLink || kind == Kind::kLimit; }
  [[nodiscard]] bool is_void(const std::uint32_t* versions) const {
    if (kind == Kind::kBodies) return ((versions[a] ^ version_a) | (versions[b] ^ version_b)) != 0;
    return kind != Kind::kSubstepEnds && versions[a] != version_a;
  }
  [[nodiscard]] Pair pair() const { return {a, b, image}; }
  [[nodiscard]] auto subject() const { return std::tuple(kind, a, b, image.x, image.y); }

  /// Ties are broken in full, so that the order does not depend on which was predicted first.
  friend bool operator<(const Event& one, const Event& other) {
    return one.time != other.time ? one.time < other.time : one.subject() < other.subject();
  }
};

/// An event stays in it when a change of path voids it, and is dropped as its turn comes.
using EventQueue = CalendarQueue<Event>;

}  // namespace carom
