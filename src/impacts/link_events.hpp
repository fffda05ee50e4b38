// Events on links and joints depend on a third mover, which the queue does not know of.
#pragma once

#include <cstdint>

#include "dynamics/interval.hpp"
#include "impacts/event_queue.hpp"

namespace carom {

constexpr std::uint64_t kWorkOfLinkPrediction = 6;

/// It grows whenever the path of either end of the event's tie or segment changes.
inline std::uint32_t link_version(const Interval& interval, const Event& event) {
  const Tie& tie = event.kind == Event::Kind::kLimit
                       ? interval.graph[event.b]
                       : interval.link_neighbours.pairs()[event.b].segment;
  std::uint32_t sum = 0;
  for (const End& end : tie) sum += end.moves() ? interval.movers.version[end.mover] : 0;
  return sum;
}

/// `subject` is a tie, or the place of a pair.
inline Event event_on(const Interval& interval, Event::Kind kind, double time, std::uint32_t mover,
                      std::uint32_t subject) {
  Event event{time, mover, subject, interval.movers.version[mover], 0, {}, kind};
  event.version_b = link_version(interval, event);
  return event;
}

}  // namespace carom
