// The links and joints while an interval is under way.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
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

/// What a link or a joint joins, in little memory.
struct Edge {
  std::array<std::uint32_t, 2> rows{};  // Movers::kNone for an end that is a mere point.
  std::array<bool, 2> is_free{};        // See End::is_free().
  /// Its ends are the centres of two movers, in a world that does not wrap.
  bool is_steady = false;
  /// It is a rod between the centres of two bodies, and neither is driven.
  bool is_thread = false;

  /// The rows of its two bodies, lowest first, with kNone for an end that is not free.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> free_rows() const {
    const std::uint32_t first = is_free[0] ? rows[0] : Movers::kNone;
    const std::uint32_t second = is_free[1] ? rows[1] : Movers::kNone;
    return {std::min(first, second), std::max(first, second)};
  }
};

/// Has an Edge and a Tie for each row of the state's links, and then for each of its joints. Movers
/// get new numbers in every interval, but most ties of a cloth are never asked for, so each is only
/// made when it is. Only one thread may ask.
class ConstraintGraph {
 public:
  /// Both must last for the interval.
  void load(const State& state, std::span<const std::uint32_t> movers_by_row);

  [[nodiscard]] const Tie& operator[](std::uint32_t link) const {
    const std::uint32_t place = places_[link];
    return place < owners_.size() && owners_[place] == link ? ties_[place] : keep_tie(link);
  }
  /// The same, for one that is not worth keeping.
  [[nodiscard]] Tie peek(std::uint32_t link) const;
  [[nodiscard]] const Edge& edge(std::uint32_t tie) const { return edges_[tie]; }
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(edges_.size()); }
  [[nodiscard]] bool is_joint(std::uint32_t tie) const { return tie >= first_joint_; }
  /// Its row in State::joints.
  [[nodiscard]] std::uint32_t joint_at(std::uint32_t tie) const { return tie - first_joint_; }
  /// The ties of the joints that are awake, in order.
  [[nodiscard]] std::span<const std::uint32_t> joints() const { return joints_; }
  /// These three list the links that are awake, in order.
  [[nodiscard]] std::span<const std::uint32_t> springs() const { return springs_; }
  [[nodiscard]] std::span<const std::uint32_t> rods_and_ropes() const { return rods_and_ropes_; }
  [[nodiscard]] std::span<const std::uint32_t> solids() const { return solids_; }
  /// How many links and joints end on a body.
  [[nodiscard]] std::uint32_t degree(std::uint32_t row) const { return nodes_[row].degree; }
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

  struct Node {
    std::uint32_t degree = 0;
    bool moves = false;
    bool is_free = false;
    bool sleeps = false;
  };

  static Body body_in(const Bodies& bodies, std::uint32_t row, std::uint32_t mover);
  [[nodiscard]] bool fits() const;
  void lay_out();
  void add_link(std::uint32_t row);
  [[nodiscard]] bool add_edge(std::uint32_t tie, BodyId from, BodyId to);
  [[nodiscard]] Tie make_tie(std::uint32_t tie) const;
  const Tie& keep_tie(std::uint32_t tie) const;

  std::uint64_t layout_ = 0;
  std::uint64_t revision_ = 0;  // Of the links and the joints together.
  std::uint32_t first_joint_ = 0;
  std::vector<std::uint32_t> rows_;
  std::vector<Body> bodies_;             // What those rows held.
  std::vector<std::uint32_t> unsteady_;  // Their ties are of the poses as the interval begins.
  std::vector<Node> nodes_;              // By row.
  std::vector<Edge> edges_;
  // Those that were asked for in this interval, with room for all so that none ever moves.
  mutable std::vector<Tie> ties_;
  mutable std::vector<std::uint32_t> owners_;  // Which each of them is.
  mutable std::vector<std::uint32_t> places_;  // The reverse. It is stale for any other.
  const State* state_ = nullptr;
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
