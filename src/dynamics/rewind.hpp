#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/room.hpp"
#include "state/state.hpp"

namespace carom {

/// What a step reads and also writes, so that it can be taken again.
class Rewind {
 public:
  void reserve(const State& state) {
    make_room(bodies_, state.bodies.rows());
    make_room(links_, state.links.rows());
    make_room(joints_, state.joints.rows());
    make_room(contacts_, state.contacts.capacity());
    make_room(reactions_, state.reactions.capacity());
  }

  void mark(const State& state) {
    bodies_.clear();
    for (std::uint32_t row = 0; row < state.bodies.rows(); ++row) {
      if (state.bodies.is_awake(row))
        bodies_.push_back({row, state.bodies.motion[row], state.bodies.history[row]});
    }
    mark(state, state.links, links_);
    mark(state, state.joints, joints_);
    contacts_.assign(state.contacts.begin(), state.contacts.end());
    reactions_.assign(state.reactions.begin(), state.reactions.end());
    tally_ = state.tally;
    parting_spawns_ = state.parting_spawns;
  }

  /// Also voids what the solver keeps from step to step.
  void restore(State& state) const {
    for (const auto& [row, motion, history] : bodies_) {
      state.bodies.motion[row] = motion;
      state.bodies.history[row] = history;
    }
    restore(state.links, links_);
    restore(state.joints, joints_);
    state.contacts.assign(contacts_.begin(), contacts_.end());
    state.reactions.assign(reactions_.begin(), reactions_.end());
    state.tally = tally_;
    state.parting_spawns = parting_spawns_;
    state.cached_island.end();
    ++state.links.revision;
  }

 private:
  struct OfBody {
    std::uint32_t row = 0;
    Motion motion;
    History history;
  };
  template <typename Load>
  struct OfConnection {
    std::uint32_t row = 0;
    Vec2 shift;
    Load load;
  };

  static void mark(const State& state, const auto& connections, auto& marks) {
    marks.clear();
    for (std::uint32_t row = 0; row < connections.rows(); ++row) {
      if (!state.sleeps(connections.all[row]))
        marks.push_back({row, connections.all[row].shift, connections.load[row]});
    }
  }

  static void restore(auto& connections, const auto& marks) {
    for (const auto& [row, shift, load] : marks) {
      connections.all[row].shift = shift;
      connections.load[row] = load;
    }
  }

  std::vector<OfBody> bodies_;
  std::vector<OfConnection<LinkLoad>> links_;
  std::vector<OfConnection<JointLoad>> joints_;
  std::vector<RememberedContact> contacts_;
  std::vector<Reaction> reactions_;
  Tally tally_;
  bool parting_spawns_ = false;
};

}  // namespace carom
