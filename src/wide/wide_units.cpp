#include "wide/wide_units.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace carom {
namespace {

// How far a body may be from the typical one, in size and in mass.
constexpr double kWidestSizes = 1e4;
constexpr double kWidestMasses = 1e12;
// The gap between two hulls is then good to a ten-thousandth of the thinner one.
constexpr double kWidestHulls = 30;

bool is_within_factor(double ratio, double widest) { return ratio < widest && ratio * widest > 1; }

}  // namespace

WideScale mark_wide_movers(const Interval& interval) {
  Movers& movers = interval.movers;
  // In a cached island it is a settled one, and so stays the same.
  const auto typical = std::ranges::find_if(movers.mover, [&](const Mover& body) {
    return !body.is_driven() && (body.crowded || !movers.any_crowded());
  });
  if (typical == movers.mover.end()) return {};
  const WideScale scale{movers.path[typical - movers.mover.begin()].radius, typical->mass()};
  const double per_length = 1 / scale.length;
  const double fastest = WideUnits::kLargest * scale.length / interval.duration;

  interval.workers.for_items(movers.count(), [&](std::uint32_t mover) {
    Mover& body = movers.mover[mover];
    if (body.hinged) return;
    if (interval.is_settled(mover)) {
      body.fits_wide = true;
      body.fits_pile = body.piled;
      return;
    }
    const Path& path = movers.path[mover];
    body.fits_wide =
        fits_wide_solver(body.material) && !interval.traits_of(mover).has_special_surface() &&
        is_within_factor(path.radius * per_length, kWidestSizes) &&
        largest_component(path.arc.velocity) + std::abs(body.rotation.spin) * path.radius <
            fastest &&
        (body.is_driven() || is_within_factor(body.inverse_mass * scale.mass, kWidestMasses));
    body.fits_pile = body.fits_wide && movers.hull_of(mover) != nullptr &&
                     body.material.restitution < 1 && !body.is_driven() && !body.jammed &&
                     movers.free_acceleration(mover) != Vec2{} &&
                     path.radius * per_length < kWidestHulls &&
                     movers.thickness(mover) * per_length * kWidestHulls > 1;
    body.piled = body.piled && body.fits_pile;
  });
  return scale;
}

}  // namespace carom
