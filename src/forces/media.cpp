#include "forces/media.hpp"

#include <algorithm>

#include "base/trigonometry.hpp"
#include "state/geometry.hpp"

namespace carom {
namespace {

/// How wide it is to a stream from a direction of its own frame.
double width_facing(const Geometry& geometry, Vec2 stream) {
  const double speed = length(stream);
  if (speed == 0) return 2 * geometry.radius;
  const Vec2 across = perpendicular(stream) / speed;
  double least = Extent::kFar;
  double most = -Extent::kFar;
  for (const Outline& outline : geometry.outlines) {
    for (const Vec2 point : outline.points) {
      least = std::min(least, dot(point, across) - outline.rounding);
      most = std::max(most, dot(point, across) + outline.rounding);
    }
  }
  return most - least;
}

}  // namespace

// Resistance is spread evenly over the area that is under. So it comes to a force at the centre of
// that area, and a torque about it. Spin moves a plank broadside, so for that the width is the
// greatest.
std::optional<Medium> fluid_around_shape(const State& state, const FluidDef& def,
                                         const Passage& body) {
  const Matter& matter = body.matter;
  if (!is_among(def.groups, matter)) return std::nullopt;
  const Geometry& geometry = *body.sweep.geometry;
  const Integrals under = integrals_inside(def.region, body.sweep, Wrapping(state.settings));
  if (under.area == 0) return std::nullopt;

  const Vec2 arm = under.first / under.area;
  const double gyration_squared = std::max(under.second / under.area - length_squared(arm), 0.0);
  const Vec2 velocity = def.velocity - perpendicular(arm) * body.spin;
  const Vec2 stream = velocity - body.velocity;
  // From rest, it is about to sink or rise.
  const Vec2 heading = stream != Vec2{} ? stream : state.settings.gravity;
  const double share = under.area / geometry.area;
  const double scale =
      share * width_facing(geometry, rotated(heading, unit(-body.sweep.angle))) / matter.mass;
  const double spin_scale = share * 2 * geometry.radius * gyration_squared / inertia(matter);
  return Medium{.velocity = velocity,
                .linear = scale * def.linear,
                .quadratic = scale * def.quadratic,
                .lift = state.settings.gravity * -(def.density * under.area / matter.mass),
                .drives = def.velocity != Vec2{},
                .arm = arm,
                .spin_linear = spin_scale * (def.linear + def.quadratic * length(stream)),
                .spin_quadratic = spin_scale * def.quadratic * std::sqrt(gyration_squared)};
}

}  // namespace carom
