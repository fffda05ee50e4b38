#include "draw/step_paths.hpp"

#include "base/vec2.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom::draw {
namespace {

BodyState after_flight(const BodyState& state, Vec2 gravity, double time) {
  return {.center = state.center + (state.velocity + gravity * (time / 2)) * time,
          .velocity = state.velocity + gravity * time,
          .angle = state.angle + state.spin * time,
          .spin = state.spin};
}

/// The value and the slope of the cubic that has these at its ends, which are `span` apart.
template <typename Value>
std::pair<Value, Value> hermite(Value from, Value from_slope, Value to, Value to_slope, double span,
                                double share) {
  const Value chord = (to - from) / span;
  const Value bend = 3 * chord - 2 * from_slope - to_slope;
  const Value twist = from_slope + to_slope - 2 * chord;
  return {from + (from_slope + (bend + twist * share) * share) * (share * span),
          from_slope + (2 * bend + 3 * twist * share) * share};
}

BodyState between(const StepPath& path, const BodyState& end, double time) {
  const Range& times = path.times;
  const BodyState& start = path.before;
  if (!path.impacts) {
    const double span = times.high - times.low;
    const double share = (time - times.low) / span;
    const auto [center, velocity] =
        hermite(start.center, start.velocity, end.center, end.velocity, span, share);
    const auto [angle, spin] = hermite(start.angle, start.spin, end.angle, end.spin, span, share);
    return {center, velocity, angle, spin};
  }
  const Range& blows = *path.impacts;
  BodyState first = after_flight(start, path.gravity, std::min(time, blows.low) - times.low);
  if (time <= blows.low) return first;
  const BodyState last = after_flight(end, path.gravity, std::max(time, blows.high) - times.high);
  if (time >= blows.high) return last;
  const double span = blows.high - blows.low;
  first.velocity = (last.center - first.center) / span - path.gravity * (span / 2);
  first.spin = (last.angle - first.angle) / span;
  return after_flight(first, path.gravity, time - blows.low);
}

/// Of a body that nothing holds up. Whether something does is judged by its last step.
Vec2 gravity_on(const World& world, BodyId body, const StepPath& last) {
  if (world.fixed(body) || world.driven(body)) return {};
  const Vec2 gravity = world.settings().gravity * world.gravity_scale(body);
  const double span = last.times.high - last.times.low;
  if (last.impacts) return last.gravity;
  const bool fell = 2 * dot(last.after.velocity - last.before.velocity, gravity) >=
                    length_squared(gravity) * span;
  return fell ? gravity : Vec2{};
}

}  // namespace

BodyState StepPath::at(double time) const {
  if (time >= times.high) return after;
  if (time <= times.low) return before;
  if (!wrapping) return between(*this, after, time);

  BodyState end = after;
  const Vec2 move = after.center - before.center;
  end.center = before.center +
               Vec2{std::remainder(move.x, wrapping->x), std::remainder(move.y, wrapping->y)};
  BodyState state = between(*this, end, time);
  state.center -= {wrapping->x * std::floor(state.center.x / wrapping->x),
                   wrapping->y * std::floor(state.center.y / wrapping->y)};
  return state;
}

void StepPaths::observe(const World& world, std::span<const BodyId> bodies) {
  const WorldDef settings = world.settings();
  const bool is_next = world.steps() == std::exchange(steps_, world.steps()) + 1;
  const std::map<BodyId, StepPath> last = std::exchange(paths_, {});
  for (const BodyId body : bodies) {
    if (!world.contains(body)) continue;
    const BodyState now{world.center(body), world.velocity(body), world.angle(body),
                        world.spin(body)};
    StepPath path{.times = world.time(), .before = now, .after = now};
    if (const auto known = last.find(body); is_next && known != last.end()) {
      path.times.low = known->second.times.high;
      path.before = known->second.after;
      path.gravity = gravity_on(world, body, known->second);
    }
    if (settings.bounds.type == BoundsType::kWrap) path.wrapping = settings.size;
    paths_.emplace(body, path);
  }
  if (!is_next || paths_.empty()) return;
  for (const Impact& impact : world.impacts()) {
    for (const BodyId body : {impact.a.body, impact.b.body}) {
      const auto found = paths_.find(body);
      if (found == paths_.end()) continue;
      std::optional<Range>& blows = found->second.impacts;
      blows = Range{blows ? blows->low : impact.time, impact.time};
    }
  }
}

}  // namespace carom::draw
