#include "outline/inset.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>
#include <vector>

#include "base/vec2.hpp"
#include "outline/boundary.hpp"

namespace carom {
namespace {

/// The sides of a ring as they move inward at unit speed: a straight skeleton's edge events.
class Wavefront {
 public:
  explicit Wavefront(std::span<const Vec2> ring) : sides_(ring.size()) {
    const std::size_t count = ring.size();
    for (std::size_t at = 0; at < count; ++at) {
      const Vec2 along = ring[(at + 1) % count] - ring[at];
      sides_[at] = {.heading = along / length(along),
                    .previous = (at + count - 1) % count,
                    .next = (at + 1) % count};
    }
    for (std::size_t at = 0; at < count; ++at) set_corner(at, ring[at], 0);
    for (std::size_t at = 0; at < count; ++at) schedule(at, 0);
  }

  /// Drops the sides that vanish before that depth. Returns false if the ring cannot go on.
  bool advance(double depth) {
    while (events_.begin()->first < depth) {
      const auto [now, at] = *events_.begin();
      const Side& side = sides_[at];
      Side& before = sides_[side.previous];
      Side& after = sides_[side.next];
      const bool is_tip =
          cross(before.heading, side.heading) > 0 && cross(side.heading, after.heading) > 0;
      if (events_.size() == 3 || (is_tip && cross(before.heading, after.heading) <= 0))
        return false;

      events_.erase(events_.begin());
      before.next = side.next;
      after.previous = side.previous;
      set_corner(side.next, side.corner_at(now), now);
      schedule(side.previous, now);
      schedule(side.next, now);
    }
    return true;
  }

  [[nodiscard]] Ring ring_at(double depth) const {
    Ring ring;
    for (std::size_t at = 0; at < sides_.size(); ++at) {
      if (events_.contains({sides_[at].end, at})) ring.push_back(sides_[at].corner_at(depth));
    }
    return ring;
  }

 private:
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  struct Side {
    Vec2 heading;
    std::size_t previous = 0;
    std::size_t next = 0;
    // The corner at its start was here at the depth `since`.
    Vec2 corner{};
    double since = 0;
    Vec2 velocity{};
    double end = kNever;  // The depth at which it vanishes.

    [[nodiscard]] Vec2 corner_at(double depth) const { return corner + velocity * (depth - since); }
  };

  void set_corner(std::size_t at, Vec2 corner, double now) {
    Side& side = sides_[at];
    const Vec2 sum = sides_[side.previous].heading + side.heading;
    side.corner = corner;
    side.since = now;
    side.velocity = perpendicular(sum) * (2 / length_squared(sum));
  }

  void schedule(std::size_t at, double now) {
    Side& side = sides_[at];
    const Side& after = sides_[side.next];
    const double span = dot(after.corner_at(now) - side.corner_at(now), side.heading);
    const double shrinking = dot(side.velocity - after.velocity, side.heading);
    events_.erase({side.end, at});
    // Where two sides are back to back, their corner has no finite speed, and this is no number.
    const double left = shrinking > 0 ? span / shrinking : kNever;
    side.end = now + std::max(0.0, left);
    events_.emplace(side.end, at);
  }

  std::vector<Side> sides_;
  std::set<std::pair<double, std::size_t>> events_;  // The end of each side that is left.
};

}  // namespace

std::optional<Ring> inset(std::span<const Vec2> ring, double depth, double tolerance) {
  Wavefront front(ring);
  // A ring may shrink to a line or a point just at that depth.
  if (!front.advance(depth - tolerance / 4)) return std::nullopt;
  const Ring moved = front.ring_at(depth);
  const auto is_finite = [](Vec2 point) { return std::isfinite(length_squared(point)); };
  if (!std::all_of(moved.begin(), moved.end(), is_finite)) return std::nullopt;
  return corners_of(moved, tolerance);
}

}  // namespace carom
