// The links and joints while an interval is under way.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "collide/arc.hpp"
#include "state/movers.hpp"
#include "state/state.hpp"

namespace carom {

struct End {
  std::uint32_t row = Movers::kNone;    // Of its body, if it has one.
  std::uint32_t mover = Movers::kNone;  // Unless that is fixed.
  Vec2 arm;                             // From the mover's centre, as the interval began.
  Vec2 offset;                          // Added to that. For an end that stays put, its place.

  [[nodiscard]] bool moves() const { return mover != Movers::kNone; }
  /// Whether it is on a body that gives way: one that is neither fixed nor driven.
  [[nodiscard]] bool is_free(const Movers& movers) const {
    return moves() && !movers.mover[mover].is_driven();
  }
  [[nodiscard]] Vec2 arm_at(const Movers& movers, double time) const;
  /// From `time` on. It is only a parabola to second order if the body turns.
  [[nodiscard]] Arc arc_from(const Movers& movers, double time) const {
    if (!moves()) return {offset, {}, {}};
    Arc arc = movers.path[mover].from(time);
    arc.position += offset;
    return arm == Vec2{} ? arc : swung(arc, movers, time);
  }
  /// Adds the arm to the arc of the centre.
  [[nodiscard]] Arc swung(const Arc& arc, const Movers& movers, double time) const;
};

/// The first end of a link or a joint, and its second.
using Tie = std::array<End, 2>;

/// Has a Tie for each row of the state's links, and then for each of its joints. Movers get new
/// numbers in every interval, but most ties of a cloth are never asked for, so each catches up when
/// it is. Only one thread may ask.
class ConstraintGraph {
 public:
  /// `movers_by_row` must last for the interval.
  void load(const State& state, std::span<const std::uint32_t> movers_by_row);

  [[nodiscard]] const Tie& operator[](std::uint32_t link) const {
    if (numbered_in_[link] != intervals_) renumber(link);
    return ties_[link];
  }
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(ties_.size()); }
  [[nodiscard]] bool is_joint(std::uint32_t tie) const { return tie >= first_joint_; }
  /// Its row in State::joints.
  [[nodiscard]] std::uint32_t joint_at(std::uint32_t tie) const { return tie - first_joint_; }
  /// The ties of the joints that are awake, in order.
  [[nodiscard]] std::span<const std::uint32_t> joints() const { return joints_; }
  /// These three list the links that are awake, in order.
  [[nodiscard]] std::span<const std::uint32_t> springs() const { return springs_; }
  [[nodiscard]] std::span<const std::uint32_t> rods_and_ropes() const { return rods_and_ropes_; }
  [[nodiscard]] std::span<const std::uint32_t> solids() const { return solids_; }
  /// Whether its ends are the centres of two movers, in a world that does not wrap.
  [[nodiscard]] bool is_steady(const State& state, std::uint32_t link) const;
  /// The rows of the bodies that links and joints end on.
  [[nodiscard]] std::span<const std::uint32_t> rows() const { return rows_; }

  /// It changes with Connections::revision, and with an end's row or whether it moves or is driven.
  /// What is worked out from these alone may be kept until then.
  [[nodiscard]] std::uint64_t layout() const { return layout_; }

 private:
  struct Body {
    BodyId id;
    bool moves = false;
    bool driven = false;
    bool sleeps = false;

    bool operator==(const Body&) const = default;
  };

  static Body body_in(const Bodies& bodies, std::uint32_t row, std::uint32_t mover);
  [[nodiscard]] bool fits(const State& state, std::span<const std::uint32_t> movers_by_row) const;
  void lay_out(const State& state, std::span<const std::uint32_t> movers_by_row);
  void renumber(std::uint32_t link) const;

  std::uint64_t layout_ = 0;
  std::uint64_t revision_ = 0;  // Of the links and the joints together.
  std::uint32_t first_joint_ = 0;
  std::vector<std::uint32_t> rows_;
  std::vector<Body> bodies_;             // What those rows held.
  std::vector<std::uint32_t> unsteady_;  // Their ties may change in more than their movers.
  mutable std::vector<Tie> ties_;
  mutable std::vector<std::uint64_t> numbered_in_;  // By link: one of `intervals_`.
  std::uint64_t intervals_ = 0;
  std::span<const std::uint32_t> movers_by_row_;
  std::vector<std::uint32_t> springs_;
  std::vector<std::uint32_t> rods_and_ropes_;
  std::vector<std::uint32_t> solids_;
  std::vector<std::uint32_t> joints_;
};

/// One of the ends that move, if either does.
inline std::uint32_t any_mover(const Tie& tie) { return tie[tie[0].moves() ? 0 : 1].mover; }

/// From each end of a rope to the pulley that is next to it.
inline std::array<Tie, 2> legs_of(const Tie& rope, const std::vector<Vec2>& pulleys) {
  return {Tie{rope[0], End{.arm = {}, .offset = pulleys.front()}},
          Tie{rope[1], End{.arm = {}, .offset = pulleys.back()}}};
}

/// The motion of the second end relative to the first.
inline Arc span_from(const Tie& tie, const Movers& movers, double time) {
  return tie[1].arc_from(movers, time).relative_to(tie[0].arc_from(movers, time));
}

}  // namespace carom
