#include "state/rigging.hpp"

#include "base/trigonometry.hpp"

namespace carom {
namespace {

End resolve(const Bodies& bodies, std::span<const std::uint32_t> movers_by_row, const LinkEnd& end,
            Vec2 shift) {
  const auto row = bodies.find(end.body);
  if (!row) return {.arm = {}, .offset = end.at + shift};
  const Vec2 arm = end.at == Vec2{} ? Vec2{} : rotated(end.at, unit(bodies.motion[*row].angle));
  if (movers_by_row[*row] != Movers::kNone) return {*row, movers_by_row[*row], arm, shift};
  return {.row = *row, .arm = {}, .offset = bodies.motion[*row].position + arm + shift};
}

}  // namespace

Vec2 End::arm_at(const Movers& movers, double time) const {
  if (arm == Vec2{}) return {};
  const Path& path = movers.path[mover];
  return rotated(arm, unit(movers.mover[mover].rolled_after(time - path.since) / path.radius));
}

Arc End::arc_from(const Movers& movers, double time) const {
  if (!moves()) return {offset, {}, {}};
  const Path& path = movers.path[mover];
  Arc arc = path.from(time);
  arc.position += offset;
  if (arm == Vec2{}) return arc;

  const Mover& body = movers.mover[mover];
  const Vec2 turned = arm_at(movers, time);
  const double spin = body.rim_speed_after(time - path.since) / path.radius;
  return {arc.position + turned, arc.velocity + perpendicular(turned) * spin,
          arc.acceleration + perpendicular(turned) * (body.rim_acceleration / path.radius) -
              turned * square(spin)};
}

void Rigging::load(const State& state, std::span<const std::uint32_t> movers_by_row) {
  ties_.resize(state.links.rows());
  springs_.clear();
  rods_and_ropes_.clear();
  solids_.clear();
  for (std::uint32_t row = 0; row < count(); ++row) {
    const Link& link = state.links.link[row];
    ties_[row][0] = resolve(state.bodies, movers_by_row, link.from, {});
    ties_[row][1] = resolve(state.bodies, movers_by_row, link.to, link.shift);
    (link.type == LinkType::kSpring ? springs_ : rods_and_ropes_).push_back(row);
    if (link.solid) solids_.push_back(row);
  }
}

}  // namespace carom
