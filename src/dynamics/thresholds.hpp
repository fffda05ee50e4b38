// Where impacts end and lasting contact begins. Every length here is a share of a radius and every
// speed follows from the forces and the step, so no choice of units can tell.
#pragma once

#include <algorithm>

#include "base/vec2.hpp"
#include "state/movers.hpp"

namespace carom {

/// Gaps and overlaps below this length are rounding.
inline double touch_tolerance(double radius, Vec2 position) {
  return 1e-10 * radius + 0x1p-49 * largest_component(position);
}

// An impact may come a few of those late, which must not count as an overlap.
constexpr double kToleratedRounding = 8;

// Impacts are simultaneous if they are this close, as a share of the interval and of a radius.
constexpr double kSameTime = 1e-9;
constexpr double kSamePlace = 1e-8;

// Bodies with a gap below this share of the smaller radius may be in contact.
constexpr double kNear = 0.01;

// A contact that carried force and is still this near, in radii, has not let go.
constexpr double kStillTouching = 1e-3;

// Following more bounces than this for one pair in one step would not be worth the time, and the
// energy in such bounces is a millionth of what the body gains by falling for a step.
constexpr double kMostBouncesPerStep = 256;

// A body that topples presses a corner down by up to this many times its weight. The rest is from
// spin, which will not bring the corner back once it has bounced.
constexpr double kMostLeverage = 2;

/// Below this closing speed a bounce against `pressing`, an acceleration, becomes rest. A lossy one
/// does so if it would not outlast the step.
constexpr double rest_speed(double restitution, double pressing, double duration) {
  if (restitution == 1) return pressing * duration / (2 * kMostBouncesPerStep);
  return pressing * duration / std::max(2 * restitution, 1.0);
}

/// The restitution to ask that for. Resistance acts only at the ends of steps or substeps, so a
/// bounce as short as one could hide from it for ever, at the top of its flight. It therefore
/// counts as a loss, which ends bounces of up to 1.25 steps.
constexpr double settling_restitution(Material material, bool is_resisted) {
  return is_resisted ? std::min(material.restitution, 0.8) : material.restitution;
}

// Bodies that are collapsing onto each other may sink this far in a step without another impact.
constexpr double kSlack = 0.005;
// But never deeper than this into a surface.
constexpr double kDeepestIntoSurface = 0.25;

/// Bodies in a crowd that are slower than this, relative to each other, no longer bounce.
constexpr double crowd_speed(double acceleration, double radius, double duration) {
  return std::max(acceleration * duration, kSlack * radius / duration);
}

// Below this restitution a crowd collapses within a few impacts.
constexpr double kDullRestitution = 0.7;
// A body is crowded after 4 dull impacts in one step, or 12 livelier lossy ones.
constexpr int kCrowded = Mover::kCollapsing;
constexpr int crowding_from(double restitution) { return restitution < kDullRestitution ? 3 : 1; }

inline void add_crowding(Mover& mover, int amount) {
  mover.crowding = static_cast<std::uint8_t>(std::min(mover.crowding + amount, kCrowded));
}

}  // namespace carom
