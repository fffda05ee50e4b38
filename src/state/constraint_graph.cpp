#include "state/constraint_graph.hpp"

#include "base/room.hpp"
#include "base/trigonometry.hpp"
#include "state/frames.hpp"
#include "state/link_geometry.hpp"

namespace carom {
namespace {

End resolve(const Bodies& bodies, std::span<const std::uint32_t> movers_by_row, const LinkEnd& end,
            Vec2 shift) {
  const auto row = bodies.find(end.body);
  if (!row) return {.arm = {}, .offset = end.at + shift};
  const Vec2 arm = arm_to(bodies.geometry[*row].get(), end.at, bodies.motion[*row].angle);
  if (movers_by_row[*row] != Movers::kNone) return {*row, movers_by_row[*row], arm, shift};
  return {.row = *row, .arm = {}, .offset = bodies.motion[*row].position + arm + shift};
}

Tie resolve(const State& state, std::span<const std::uint32_t> movers_by_row, const auto& link) {
  return {resolve(state.bodies, movers_by_row, link.from, {}),
          resolve(state.bodies, movers_by_row, link.to, link.shift)};
}

}  // namespace

Vec2 End::arm_at(const Movers& movers, double time) const {
  if (arm == Vec2{}) return {};
  return rotated(arm, unit(movers.rotation_from(mover, time).angle));
}

Arc End::swung(const Arc& arc, const Movers& movers, double time) const {
  const auto [angle, spin, acceleration] = movers.rotation_from(mover, time);
  const Vec2 turned = rotated(arm, unit(angle));
  return {arc.position + turned, arc.velocity + perpendicular(turned) * spin,
          arc.acceleration + perpendicular(turned) * acceleration - turned * square(spin)};
}

void ConstraintGraph::load(const State& state, std::span<const std::uint32_t> movers_by_row) {
  state_ = &state;
  movers_by_row_ = movers_by_row;
  if (!fits()) lay_out();
  ties_.clear();
  owners_.clear();
  for (const std::uint32_t link : unsteady_) keep_tie(link);
  for (const std::uint32_t tie : joints_) keep_tie(tie);
}

Tie ConstraintGraph::make_tie(std::uint32_t tie) const {
  if (is_joint(tie)) return resolve(*state_, movers_by_row_, state_->joints.all[joint_at(tie)]);
  if (!edges_[tie].is_steady) return resolve(*state_, movers_by_row_, state_->links.all[tie]);
  const auto [from, to] = edges_[tie].rows;
  return {End{from, movers_by_row_[from], {}, {}}, End{to, movers_by_row_[to], {}, {}}};
}

const Tie& ConstraintGraph::keep_tie(std::uint32_t tie) const {
  places_[tie] = static_cast<std::uint32_t>(owners_.size());
  owners_.push_back(tie);
  return ties_.emplace_back(make_tie(tie));
}

Tie ConstraintGraph::peek(std::uint32_t link) const {
  return edges_[link].is_steady ? make_tie(link) : (*this)[link];
}

ConstraintGraph::Body ConstraintGraph::body_in(const Bodies& bodies, std::uint32_t row,
                                               std::uint32_t mover) {
  return {bodies.identity[row].id, mover != Movers::kNone, bodies.matter[row].driven,
          bodies.history[row].sleeps_in != 0};
}

bool ConstraintGraph::fits() const {
  const Bodies& bodies = state_->bodies;
  if (revision_ != state_->connections_revision()) return false;
  for (std::size_t at = 0; at < rows_.size(); ++at) {
    const std::uint32_t row = rows_[at];
    if (row >= bodies.rows() || body_in(bodies, row, movers_by_row_[row]) != bodies_[at])
      return false;
  }
  return true;
}

/// Returns whether it is awake.
[[gnu::always_inline]] inline bool ConstraintGraph::add_edge(std::uint32_t tie, BodyId from,
                                                             BodyId to) {
  Edge& edge = edges_[tie];
  edge = {{Movers::kNone, Movers::kNone}};
  bool is_awake = true;
  for (const std::size_t end : {0U, 1U}) {
    const auto row = state_->bodies.find(end == 0 ? from : to);
    if (!row) continue;
    Node& node = nodes_[*row];
    ++node.degree;
    edge.rows[end] = *row;
    edge.is_free[end] = node.is_free;
    is_awake = is_awake && !node.sleeps;
  }
  return is_awake;
}

[[gnu::always_inline]] inline void ConstraintGraph::add_link(std::uint32_t row) {
  const Link& link = state_->links.all[row];
  if (!add_edge(row, link.from.body, link.to.body)) return;
  Edge& edge = edges_[row];
  const Bodies& bodies = state_->bodies;
  const auto is_centre = [&](const LinkEnd& end) {
    return end.body && (bodies.shaped_count == 0 ? end.at : arm_of(bodies, end)) == Vec2{};
  };
  if (is_centre(link.from) && is_centre(link.to)) {
    const Node& from = nodes_[edge.rows[0]];
    const Node& to = nodes_[edge.rows[1]];
    edge.is_steady = from.moves && to.moves && state_->settings.bounds.type != BoundsType::kWrap;
    edge.is_thread =
        link.type == LinkType::kRod && from.moves == from.is_free && to.moves == to.is_free;
  }
  (link.type == LinkType::kSpring ? springs_ : rods_and_ropes_).push_back(row);
  if (link.solid) solids_.push_back(row);
  if (!edge.is_steady) unsteady_.push_back(row);
}

void ConstraintGraph::lay_out() {
  const State& state = *state_;
  const Bodies& bodies = state.bodies;
  ++layout_;
  revision_ = state.connections_revision();
  for (auto* const list : {&springs_, &rods_and_ropes_, &solids_, &joints_, &unsteady_, &rows_}) {
    list->clear();
  }
  first_joint_ = static_cast<std::uint32_t>(state.links.rows());
  refit(edges_, state.connection_rows());
  refit(places_, count());
  ties_.clear();
  make_room(ties_, count());
  make_room(owners_, count());

  refit(nodes_, count() == 0 ? 0 : bodies.rows());
  for (std::uint32_t row = 0; row < nodes_.size(); ++row) {
    const bool moves = movers_by_row_[row] != Movers::kNone;
    nodes_[row] = {0, moves, moves && !bodies.matter[row].driven,
                   bodies.history[row].sleeps_in != 0};
  }
  for (std::uint32_t row = 0; row < first_joint_; ++row) add_link(row);
  for (std::uint32_t tie = first_joint_; tie < count(); ++tie) {
    const Joint& joint = state.joints.all[joint_at(tie)];
    if (add_edge(tie, joint.from.body, joint.to.body)) joints_.push_back(tie);
  }

  bodies_.clear();
  for (std::uint32_t row = 0; row < nodes_.size(); ++row) {
    if (nodes_[row].degree == 0) continue;
    rows_.push_back(row);
    bodies_.push_back(body_in(bodies, row, movers_by_row_[row]));
  }
}

}  // namespace carom
