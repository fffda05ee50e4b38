#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/room.hpp"
#include "broad/box_tree.hpp"
#include "events/event_list.hpp"
#include "events/sensor_sweep.hpp"
#include "events/trajectories.hpp"

namespace carom {

/// Tells of each `enter` and `exit` in a step, and keeps Events::overlapping.
class OverlapTracker {
 public:
  /// After the step. The rows from `first_born` on were emitted during it.
  void update(State& state, std::size_t first_born, EventList& events);

 private:
  /// All that a body covered in the step, or along one piece.
  struct SweptBox {
    Extent extent;
    std::uint32_t row = 0;
    Vec2 tiles;  // That brought it into wrapping bounds.
  };
  struct Suspect {
    Pairing::Key key;
    std::uint32_t sensor = 0;
    std::uint32_t row = 0;
    Vec2 tiles;  // To the copy of the body that is meant.
  };

  void add_boxes(const State& state, std::uint32_t row, const Collider& collider,
                 std::vector<SweptBox>& boxes) const;
  void find_suspects(const State& state);
  /// They are one pair, in each of its copies.
  void follow(const State& state, std::span<const Suspect> copies, EventList& events);
  [[nodiscard]] Vec2 place_at(const State& state, std::uint32_t row, double time) const;

  Trajectories trajectories_;
  std::vector<SweptBox> sensors_;
  std::vector<SweptBox> solids_;
  BoxTree tree_;
  std::vector<Suspect> suspects_ = roomy_list<Suspect>();
  std::vector<PartCrossing> crossings_ = roomy_list<PartCrossing>();
  std::vector<Pairing> overlapping_;
};

}  // namespace carom
