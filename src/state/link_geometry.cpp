#include "state/link_geometry.hpp"

#include <algorithm>

#include "state/frames.hpp"
#include "state/joint_geometry.hpp"

namespace carom {

Vec2 position_of(const State& state, const LinkEnd& end) {
  const auto row = state.bodies.find(end.body);
  return row ? place_of(state.bodies, *row, end.at) : end.at;
}

Vec2 arm_of(const Bodies& bodies, const LinkEnd& end) {
  if (bodies.shaped_count == 0) return end.at;
  const auto row = bodies.find(end.body);
  return row ? from_center(bodies.geometry[*row].get(), end.at) : end.at;
}

Vec2 span_of(const State& state, const Link& link) {
  return position_of(state, link.to) + link.shift - position_of(state, link.from);
}

Segment leg_of(const State& state, const Link& link, std::size_t leg) {
  const bool is_last = leg + 1 == leg_count(link);
  return {leg == 0 ? position_of(state, link.from) : (*link.through)[leg - 1],
          is_last ? position_of(state, link.to) + link.shift : (*link.through)[leg]};
}

double length_of(const State& state, const Link& link) {
  double sum = 0;
  for (std::size_t leg = 0; leg < leg_count(link); ++leg) {
    const auto [from, to] = leg_of(state, link, leg);
    sum += length(to - from);
  }
  return sum;
}

double stored_in_link(const State& state, std::size_t link_row) {
  const Link& link = state.links.all[link_row];
  if (link.type != LinkType::kSpring) return 0;
  // The stretch of so stiff a spring may be far less than the rounding of its ends.
  const LinkLoad& load = state.links.load[link_row];
  const double stretch =
      load.is_implicit ? load.stretch : length(span_of(state, link)) - link.length;
  return link.stiffness * square(stretch) / 2;
}

double stored_in(const State& state, const Inflation& inflation) {
  Vec2 corner;
  double area = 0;
  for (const LinkId id : inflation.skin) {
    const auto row = state.links.find(id);
    if (!row) return 0;
    const Vec2 side = span_of(state, state.links.all[*row]);
    area += cross(corner, side) / 2;
    corner += side;
  }
  return inflation.energy_at(area);
}

std::size_t inflation_within(const State& state, std::size_t link_row) {
  const LinkId first = state.links.identity[link_row].skin_of;
  const auto found = std::find_if(state.inflations.begin(), state.inflations.end(),
                                  [&](const Inflation& gas) { return gas.skin.front() == first; });
  return static_cast<std::size_t>(found - state.inflations.begin());
}

double stored_energy_at(const State& state, std::size_t body_row) {
  const BodyId body = state.bodies.identity[body_row].id;
  double sum = 0;
  for (const LinkId id : state.links.at(body)) {
    const std::uint32_t row = state.links.find(id).value();
    sum += stored_in_link(state, row);
    // Each node of a blob starts one link of its skin.
    if (state.links.identity[row].skin_of && state.links.all[row].from.body == body) {
      sum += stored_in(state, state.inflations[inflation_within(state, row)]);
    }
  }
  for (const JointId id : state.joints.at(body))
    sum += stored_in_joint(state, state.joints.find(id).value());
  return sum;
}

double stored_energy(const State& state) {
  double sum = 0;
  for (std::size_t row = 0; row < state.links.rows(); ++row) {
    if (!state.links.is_hole(row)) sum += stored_in_link(state, row);
  }
  for (std::size_t row = 0; row < state.joints.rows(); ++row) {
    if (!state.joints.is_hole(row)) sum += stored_in_joint(state, row);
  }
  for (const Inflation& inflation : state.inflations) sum += stored_in(state, inflation);
  return sum;
}

}  // namespace carom
