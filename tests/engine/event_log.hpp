// Gathers a world's events over many steps, and holds them to the laws of any list of events.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "expect.hpp"

namespace carom::lab {

class EventLog {
 public:
  explicit EventLog(World& world) : world_(&world) { world.set_events(true); }

  /// Each event must lie within the step and after the last, and beginnings and ends of one pair
  /// must alternate.
  void step() {
    double latest = world_->time();
    world_->step();
    for (const WorldEvent& event : world_->events()) {
      EXPECT_GE(event.time, std::exchange(latest, event.time));
      follow(event);
      all_.push_back(event);
    }
    EXPECT_LE(latest, world_->time());
  }
  EventLog& run(double seconds) {
    for (auto left = std::lround(seconds * world_->settings().rate); left > 0; --left) step();
    return *this;
  }
  void forget() { all_.clear(); }

  [[nodiscard]] const std::vector<WorldEvent>& all() const { return all_; }
  [[nodiscard]] std::vector<WorldEvent> of(EventType type) const {
    std::vector<WorldEvent> found = all_;
    std::erase_if(found, [&](const WorldEvent& event) { return event.type != type; });
    return found;
  }
  [[nodiscard]] std::size_t count(EventType type) const { return of(type).size(); }
  [[nodiscard]] std::vector<EventType> types() const {
    std::vector<EventType> types(all_.size());
    std::ranges::transform(all_, types.begin(), &WorldEvent::type);
    return types;
  }

  // As the events have told it.
  [[nodiscard]] std::size_t count_touching() const { return touching_.size(); }
  [[nodiscard]] bool are_touching(const Target& a, const Target& b) const {
    return touching_.contains(unordered(a, b));
  }
  [[nodiscard]] bool is_inside(BodyId sensor, BodyId body) const {
    return inside_.contains({key_of({.body = sensor}), key_of({.body = body})});
  }

 private:
  using Key = std::tuple<Target::Kind, std::uint64_t, int>;
  using Pair = std::pair<Key, Key>;

  static Key key_of(const Target& it) {
    return {it.kind, it.body.value | it.wall.value | it.link.value, it.part};
  }
  static Pair unordered(const Target& a, const Target& b) {
    return {std::min(key_of(a), key_of(b)), std::max(key_of(a), key_of(b))};
  }

  bool may_follow(const WorldEvent& event) {
    const Pair ordered{key_of(event.a), key_of(event.b)};
    switch (event.type) {
      case EventType::kTouch:
        return touching_.insert(unordered(event.a, event.b)).second;
      case EventType::kRelease:
        return touching_.erase(unordered(event.a, event.b)) == 1;
      case EventType::kEnter:
        return inside_.insert(ordered).second;
      case EventType::kExit:
        return inside_.erase(ordered) == 1;
      default:
        return true;
    }
  }
  void follow(const WorldEvent& event) {
    EXPECT_TRUE(may_follow(event)) << "an event out of turn at " << event.time;
  }

  World* world_;
  std::vector<WorldEvent> all_;
  std::set<Pair> touching_;
  std::set<Pair> inside_;
};

inline void expect_times(const std::vector<WorldEvent>& events, const std::vector<double>& times,
                         double tolerance) {
  ASSERT_EQ(events.size(), times.size());
  for (std::size_t at = 0; at < times.size(); ++at)
    EXPECT_NEAR(events[at].time, times[at], tolerance) << "event " << at;
}

}  // namespace carom::lab
