#pragma once

#include <carom/events.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/room.hpp"
#include "base/sort.hpp"
#include "state/events.hpp"

namespace carom {

/// Takes a step's events in any order. Those of one moment keep the order that they came in.
class EventList {
 public:
  /// Rounding may put an event a little outside its step, and so out of order with the next one's.
  void restart(double start, double end) {
    start_ = start;
    end_ = end;
    events_.clear();
  }

  [[nodiscard]] double start() const { return start_; }
  [[nodiscard]] double end() const { return end_; }

  void add(WorldEvent event) {
    event.time = std::clamp(event.time, start_, end_);
    make_room(events_, events_.size() + 1);
    events_.push_back(event);
  }
  void add(EventType type, const Pairing& pairing, double time, Vec2 normal = {}) {
    add({type, pairing.a.target(), pairing.b.target(), time, pairing.point, normal});
  }

  void list_in_time_order(std::vector<WorldEvent>& list) {
    refit(order_, events_.size());
    for (std::size_t at = 0; at < events_.size(); ++at) order_[at] = {events_[at].time, at};
    sort_fully(order_.begin(), order_.end());
    list.clear();
    make_room(list, events_.size() + 1);
    for (const auto& [time, at] : order_) list.push_back(events_[at]);
  }

 private:
  double start_ = 0;
  double end_ = 0;
  std::vector<WorldEvent> events_ = roomy_list<WorldEvent>();
  std::vector<std::pair<double, std::size_t>> order_ = roomy_list<std::pair<double, std::size_t>>();
};

}  // namespace carom
