#include "joints/reel.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

constexpr double kReelPerStep = 0.1;  // A share of the length.
// Off by this share, a rod has visibly failed.
constexpr double kFailing = 0.1;

}  // namespace

bool any_end_was_placed(const Interval& interval, std::uint32_t tie) {
  return std::ranges::any_of(interval.graph.edge(tie).rows, [&](std::uint32_t row) {
    return row != Movers::kNone && interval.state.bodies.history[row].was_placed;
  });
}

bool was_placed(const Interval& interval, std::uint32_t link) {
  return interval.state.links.load[link].reeled == 0 || any_end_was_placed(interval, link);
}

void forget_placings(const Interval& interval) {
  for (const std::uint32_t row : interval.graph.rows())
    interval.state.bodies.history[row].was_placed = false;
}

Reel turn_reel(const Interval& interval, std::uint32_t link, double distance, bool from_there) {
  const Link& rod = interval.state.links.all[link];
  LinkLoad& load = interval.state.links.load[link];
  const bool is_rope = rod.type == LinkType::kRope;
  Reel reel{load.reeled, load.reeled};
  if (from_there) {
    const bool is_exact = std::abs(distance - rod.length) <= 1e-12 * rod.length;
    // Ends that coincide have no length to take a share of.
    reel.start = reel.end = is_exact ? rod.length : std::max(distance, 1e-3 * rod.length);
  }
  if (is_rope) reel.start = reel.end = std::max(std::min(reel.start, distance), rod.length);

  const double stretch = distance - reel.start;
  const double error = from_there ? 0 : (is_rope ? stretch : std::abs(stretch));
  if (error <= Reel::kLagging * reel.start) {
    // A pin that is moved a little in every step must not run away from its rod.
    const double moved =
        from_there && load.reeled > 0 ? std::min(std::abs(distance - load.reeled), rod.length) : 0;
    const double most = kReelPerStep * interval.duration * interval.state.settings.rate *
                            std::max(reel.start, kReelPerStep * rod.length) +
                        moved;
    reel.end = std::clamp(rod.length, reel.start - most, reel.start + most);
  } else {
    // A rod that is far shorter than its body is a pivot, whose length nobody could see.
    const double size =
        std::max(reel.start, interval.movers.path[any_mover(interval.graph[link])].radius);
    interval.budget.strained_rods |=
        error > (reel.start == rod.length ? kFailing : Reel::kLagging) * size;
  }
  load.reeled = reel.end;
  load.is_reeled_in = reel.end == rod.length;
  return reel;
}

}  // namespace carom
