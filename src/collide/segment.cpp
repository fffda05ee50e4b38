#include "collide/segment.hpp"

#include <algorithm>

namespace carom {
namespace {

constexpr double kStride = 0.05;  // The deepest that one advance may go, in clearances.
// Enough for an end to swing 200 clearances while the origin stays beside the segment.
constexpr int kMostAdvances = 4096;
constexpr int kBisections = 52;
constexpr std::uint64_t kWorkOfAdvance = 5;

/// When the arc first falls to `height` along `up`, from above it.
double time_to_sink(const Arc& arc, Vec2 up, double height) {
  Quadratic above = project(arc, up);
  above.value -= height;
  const double root = above.falling_root();
  return root < 0 ? kNever : root;
}

/// A quick test, which spares most calls their square roots.
bool stays_beyond(const Arc& arc, Vec2 up, double height, double horizon) {
  const Quadratic above = project(arc, up);
  return above.value +
             (std::min(above.slope, 0.0) + std::min(above.curve, 0.0) * horizon) * horizon >
         height;
}

double time_of_crossing(const MovingSegment& segment, double distance, double high) {
  double low = 0;
  for (int round = 0; round < kBisections; ++round) {
    const double middle = (low + high) / 2;
    (segment.nearest_at(middle).distance < distance ? high : low) = middle;
  }
  return low;
}

}  // namespace

Nearest nearest_on(Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const double size_squared = length_squared(along);
  const double share =
      size_squared > 0 ? std::clamp(-dot(from, along) / size_squared, 0.0, 1.0) : 0;
  const Vec2 point = from + along * share;
  const double distance = length(point);
  if (distance > 0) return {share, distance, -point / distance};
  return {share, 0, size_squared > 0 ? perpendicular(along) / length(along) : Vec2{0, -1}};
}

// Conservative advancement. While both ends stay beyond some line, so does all between them, and
// each end's height over a fixed line is a quadratic.
double time_to_touch(const MovingSegment& segment, double clearance, ToiQuery query,
                     Budget& budget) {
  Nearest near = segment.nearest_at(0);
  if (near.distance == 0) return kNever;  // It has no side to be kept on.
  if (stays_beyond(segment.first, -near.normal, clearance, query.horizon) &&
      stays_beyond(segment.second, -near.normal, clearance, query.horizon)) {
    return kNever;
  }
  double start = 0;
  for (int advance = 0; start < query.horizon; ++advance) {
    budget.spend(kWorkOfAdvance);
    if (advance == kMostAdvances) {
      budget.lost_sight = true;
      break;
    }
    const MovingSegment ahead = segment.from(start);
    const double level = std::min(near.distance, clearance);
    const double deepest = level - std::min(kStride * clearance + query.slack, level / 2);
    const double safe =
        std::min({time_to_sink(ahead.first, -near.normal, deepest),
                  time_to_sink(ahead.second, -near.normal, deepest), query.horizon - start});
    const Nearest next = ahead.nearest_at(safe);
    if (next.distance < level - std::min(query.slack, level / 4)) {
      const bool closes = dot(ahead.origin_seen_from(near.share).velocity, near.normal) < 0;
      if (near.distance <= clearance && closes) return start;
      budget.spend(kBisections);
      return start + time_of_crossing(ahead, level, safe);
    }
    if (safe == query.horizon - start) break;
    start += safe;
    near = next;
  }
  return kNever;
}

}  // namespace carom
