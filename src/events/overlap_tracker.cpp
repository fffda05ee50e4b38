#include "events/overlap_tracker.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/runs.hpp"
#include "base/sort.hpp"
#include "state/wrapping.hpp"

namespace carom {
namespace {

/// A long, thin shape that hardly turns covers far less than its bounding circle.
Extent swept_extent(Trajectory trajectory, const Collider& collider) {
  const Travel travel = travel_along(trajectory);
  Extent own = Extent::around({}, collider.radius);
  if (collider.geometry != nullptr) {
    const auto [low, high] = collider.geometry->tree.extent();
    const Vec2 turn = unit(trajectory.back().rotation.angle);
    Extent turned_box;
    for (const Vec2 corner : {low, high, Vec2{low.x, high.y}, Vec2{high.x, low.y}})
      turned_box.include(Extent::around(rotated(corner, turn), travel.turn * collider.radius));
    own = own.clipped_to(turned_box);
  }
  return Extent{travel.extent.low + own.low, travel.extent.high + own.high}.widened_by(
      kStillTouching * collider.thickness());
}

}  // namespace

void OverlapTracker::update(State& state, std::size_t first_born, EventList& events) {
  suspects_.clear();
  if (state.waypoints.are_wanted) {
    trajectories_.build(state, events.start(), first_born);
    find_suspects(state);
  }

  // Such a pair was moved apart, or made blind to each other, before the step.
  for (const Pairing& pairing : state.events.overlapping) {
    if (!std::ranges::binary_search(suspects_, pairing.overlap_key(), {}, &Suspect::key))
      events.add(EventType::kExit, pairing, events.start());
  }
  overlapping_.clear();
  make_room(overlapping_, suspects_.size() + 1);
  for_each_run(
      std::span(suspects_), [](const Suspect& suspect) { return suspect.key; },
      [&](std::span<const Suspect> copies) { follow(state, copies, events); });
  state.events.overlapping.swap(overlapping_);
}

void OverlapTracker::add_boxes(const State& state, std::uint32_t row, const Collider& collider,
                               std::vector<SweptBox>& boxes) const {
  const Wrapping wrapping(state.settings);
  const Trajectory trajectory = trajectories_[row];
  const Extent whole = swept_extent(trajectory, collider);
  const auto add = [&](const Extent& extent, Vec2 place) {
    const Vec2 tiles =
        wrapping.is_on() && !state.bodies.matter[row].fixed ? wrapping.way_home(place) : Vec2{};
    make_room(boxes, boxes.size() + 1);
    boxes.push_back({extent.moved_by(tiles), row, tiles});
  };
  const Vec2 size = whole.high - whole.low;
  if (!wrapping.is_on() || trajectory.size() == 1 ||
      (size.x < wrapping.tile().x && size.y < wrapping.tile().y))
    return add(whole, trajectory.back().arc.position);
  // It may have gone round any number of times.
  for (std::size_t at = 1; at < trajectory.size(); ++at)
    add(swept_extent(trajectory.subspan(at - 1, 2), collider), trajectory[at].arc.position);
}

void OverlapTracker::find_suspects(const State& state) {
  const Bodies& bodies = state.bodies;
  sensors_.clear();
  solids_.clear();
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    for_each_sensor(bodies, row,
                    [&](const Collider& collider) { add_boxes(state, row, collider, sensors_); });
    if (!bodies.is_sensor(row)) add_boxes(state, row, collider_of(bodies, row), solids_);
  }

  // The fewer go into the tree, since building it costs more than searching it.
  const bool has_sensors = sensors_.size() < solids_.size();
  const std::vector<SweptBox>& few = has_sensors ? sensors_ : solids_;
  tree_.reserve(few.size());
  for (std::uint32_t at = 0; at < few.size(); ++at) tree_.add(few[at].extent, at);
  tree_.build();

  const Wrapping wrapping(state.settings);
  const auto suspect = [&](const SweptBox& sensor, const SweptBox& solid, Vec2 offset) {
    if (!can_sense(state, sensor.row, solid.row)) return;
    make_room(suspects_, suspects_.size() + 1);
    suspects_.push_back(
        {{Party::of(bodies.identity[sensor.row].id), Party::of(bodies.identity[solid.row].id)},
         sensor.row,
         solid.row,
         wrapping.is_on()
             ? -wrapping.way_home(solid.tiles + offset - sensor.tiles + wrapping.tile() / 2)
             : Vec2{}});
  };
  for (const SweptBox& box : has_sensors ? solids_ : sensors_) {
    tree_.search(box.extent, wrapping, [&](std::uint32_t item, const Extent&, Image image) {
      if (has_sensors) return suspect(few[item], box, -wrapping.offset(image));
      suspect(box, few[item], wrapping.offset(image));
    });
  }

  const auto rank = [](const Suspect& it) { return std::tuple(it.key, it.tiles.x, it.tiles.y); };
  std::ranges::sort(suspects_, {}, rank);
  suspects_.erase(std::ranges::unique(suspects_, {}, rank).begin(), suspects_.end());
}

void OverlapTracker::follow(const State& state, std::span<const Suspect> copies,
                            EventList& events) {
  const Bodies& bodies = state.bodies;
  const std::uint32_t sensor = copies[0].sensor;
  const std::uint32_t row = copies[0].row;
  bool overlaps = state.events.senses(bodies.identity[sensor].id, bodies.identity[row].id);
  crossings_.clear();
  for (const Suspect& copy : copies) {
    for_each_sensor(bodies, sensor, [&](const Collider& collider) {
      const SensorPair pair(bodies, sensor, collider, row, copy.tiles);
      SensorSweep{pair, trajectories_[sensor], trajectories_[row], copy.tiles, overlaps}.find(
          crossings_);
    });
  }
  sort_fully(crossings_.begin(), crossings_.end());

  const auto pairing_at = [&](double time) {
    return Pairing{copies[0].key.first, copies[0].key.second, place_at(state, row, time)};
  };
  const auto tell = [&](bool now_overlaps, double time) {
    if (std::exchange(overlaps, now_overlaps) == now_overlaps) return;
    events.add(overlaps ? EventType::kEnter : EventType::kExit, pairing_at(time), time);
  };
  if (crossings_.empty() || crossings_[0].time > events.start()) tell(false, events.start());
  int parts_inside = 0;
  for (const auto& [time, is_exit] : crossings_) {
    parts_inside += is_exit ? -1 : 1;
    tell(parts_inside > 0, time);
  }
  if (overlaps) overlapping_.push_back(pairing_at(events.end()));
}

Vec2 OverlapTracker::place_at(const State& state, std::uint32_t row, double time) const {
  const Trajectory trajectory = trajectories_[row];
  const PathPiece& piece =
      std::ranges::upper_bound(trajectory.subspan(1), time, {}, &PathPiece::start)[-1];
  const Vec2 center = piece.arc.position_at(time - piece.start);
  const Wrapping wrapping(state.settings);
  return wrapping.is_on() ? center + wrapping.way_home(center) : center;
}

}  // namespace carom
