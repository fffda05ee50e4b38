#include "state/constraint_graph.hpp"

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
  if (!fits(state, movers_by_row)) lay_out(state, movers_by_row);
  movers_by_row_ = movers_by_row;
  ++intervals_;
  for (const std::uint32_t link : unsteady_) {
    ties_[link] = resolve(state, movers_by_row, state.links.all[link]);
  }
  for (const std::uint32_t tie : joints_)
    ties_[tie] = resolve(state, movers_by_row, state.joints.all[joint_at(tie)]);
}

bool ConstraintGraph::is_steady(const State& state, std::uint32_t link) const {
  const Link& given = state.links.all[link];
  return ties_[link][0].moves() && ties_[link][1].moves() &&
         arm_of(state.bodies, given.from) == Vec2{} && arm_of(state.bodies, given.to) == Vec2{} &&
         state.settings.bounds.type != BoundsType::kWrap;
}

ConstraintGraph::Body ConstraintGraph::body_in(const Bodies& bodies, std::uint32_t row,
                                               std::uint32_t mover) {
  return {bodies.identity[row].id, mover != Movers::kNone, bodies.matter[row].driven,
          bodies.history[row].sleeps_in != 0};
}

bool ConstraintGraph::fits(const State& state, std::span<const std::uint32_t> movers_by_row) const {
  if (revision_ != state.connections_revision()) return false;
  for (std::size_t at = 0; at < rows_.size(); ++at) {
    const std::uint32_t row = rows_[at];
    if (row >= state.bodies.rows() ||
        body_in(state.bodies, row, movers_by_row[row]) != bodies_[at]) {
      return false;
    }
  }
  return true;
}

void ConstraintGraph::lay_out(const State& state, std::span<const std::uint32_t> movers_by_row) {
  ++layout_;
  revision_ = state.connections_revision();
  for (auto* const list : {&springs_, &rods_and_ropes_, &solids_, &joints_, &unsteady_, &rows_}) {
    list->clear();
  }
  first_joint_ = static_cast<std::uint32_t>(state.links.rows());
  ties_.resize(state.connection_rows());
  numbered_in_.resize(count());
  for (std::uint32_t tie = first_joint_; tie < count(); ++tie) {
    const Joint& joint = state.joints.all[joint_at(tie)];
    ties_[tie] = resolve(state, movers_by_row, joint);
    if (!state.sleeps(joint)) joints_.push_back(tie);
  }
  for (std::uint32_t row = 0; row < first_joint_; ++row) {
    const Link& link = state.links.all[row];
    ties_[row] = resolve(state, movers_by_row, link);
    if (state.sleeps(link)) continue;
    (link.type == LinkType::kSpring ? springs_ : rods_and_ropes_).push_back(row);
    if (link.solid) solids_.push_back(row);
    if (!is_steady(state, row)) unsteady_.push_back(row);
  }

  bodies_.clear();
  for (std::uint32_t row = 0; row < state.bodies.rows(); ++row) {
    if (!state.is_joined(state.bodies.identity[row].id)) continue;
    rows_.push_back(row);
    bodies_.push_back(body_in(state.bodies, row, movers_by_row[row]));
  }
}

void ConstraintGraph::renumber(std::uint32_t link) const {
  numbered_in_[link] = intervals_;
  for (End& end : ties_[link]) {
    if (end.moves()) end.mover = movers_by_row_[end.row];
  }
}

}  // namespace carom
