#include "gas/scenery_query.hpp"

#include <cmath>

#include "dynamics/thresholds.hpp"

namespace carom {
namespace {

// A disc that lands by a seam meets its face and its post at once, but as good as in one place.
constexpr double kSameDirection = 1 - 1e-6;
constexpr std::uint64_t kWorkOfCandidate = 2;

}  // namespace

void SceneryQuery::begin(const StaticGrid& static_grid, Vec2 gravity, double duration) {
  static_grid_ = &static_grid;
  gravity_ = gravity;
  duration_ = duration;
  const Duo fall = duo(gravity) * (square(duration) / 2);
  fall_ = {least(fall, Duo{}), most(fall, Duo{})};
  const Extent clear = static_grid.scenery().clear_area();
  clear_area_ = {duo(clear.low) - fall_.low, duo(clear.high) - fall_.high};
  work_ = 0;
}

SceneryQuery::FirstHit SceneryQuery::find(const Particle& particle, const Matter& matter,
                                          double now) {
  const Scenery& scenery = static_grid_->scenery();
  scenery.search(as_it_falls(particle.swept(now, duration_))
                     .widened_by(touch_tolerance(particle.radius, vec2(particle.position))),
                 candidates_);
  work_ += kWorkOfCandidate * candidates_.size();

  const Arc arc = particle.falling_from(now, gravity_);
  const ToiQuery query{duration_ - now, touch_tolerance(matter.radius, arc.position)};
  const auto normal_at = [&](std::uint32_t surface, double delay) {
    return proximity(scenery[surface].shape, arc.position_at(delay), matter.radius).normal;
  };

  FirstHit first;
  for (const Scenery::Candidate& candidate : candidates_) {
    const Surface& surface = scenery[candidate.surface];
    if (!can_meet(surface.filter, matter.filter) ||
        (!matter.collides && surface.target.kind == Target::Kind::kBody)) {
      continue;
    }
    if (now == 0 && is_within(surface.shape, arc.position, matter.radius + query.slack)) {
      return {.is_plain = false};
    }
    const double delay = time_to_touch(surface.shape, arc, matter.radius, query);
    if (delay == kNever) continue;
    if (std::abs(delay - first.delay) <= kSameTime * duration_ &&
        dot(normal_at(candidate.surface, delay), normal_at(first.surface, delay)) <
            kSameDirection) {
      return {.is_plain = false};
    }
    if (delay < first.delay) first = {delay, candidate.surface};
  }
  return first;
}

}  // namespace carom
