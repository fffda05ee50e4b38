#include "joints/rod.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

constexpr double kReelPerStep = 0.1;  // A share of the length.
// Off by this share, a rod has visibly failed.
constexpr double kFailing = 0.1;
// A rope whose ends close by this share in a step is going slack, and needs no reel.
constexpr double kGoingSlack = 1e-3;
// A peak load is remembered for a few hundred steps. Substeps that followed a swing would pump it.
constexpr double kPeakKept = 0.995;

}  // namespace

bool was_placed(const Interval& interval, std::uint32_t link) {
  const auto is_placed = [&](const End& end) {
    return end.row != Movers::kNone && interval.state.bodies.history[end.row].was_placed;
  };
  return interval.state.links.load[link].reeled == 0 || is_placed(interval.graph[link][0]) ||
         is_placed(interval.graph[link][1]);
}

void forget_placings(const Interval& interval) {
  for (const std::uint32_t row : interval.graph.rows())
    interval.state.bodies.history[row].was_placed = false;
}

Reel turn_reel(const Interval& interval, std::uint32_t link, double distance, bool from_there) {
  const Link& rod = interval.state.links.link[link];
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
    interval.budget.strained_rods |= error > kFailing * reel.start || reel.start != rod.length;
  }
  load.reeled = reel.end;
  load.is_reeled_in = reel.end == rod.length;
  return reel;
}

void book_loss(Tally& tally, double loss, bool is_jolt) {
  double& own = is_jolt ? tally.lost.impacts : tally.lost.damping;
  double& other = is_jolt ? tally.lost.damping : tally.lost.impacts;
  // Stretch that is given back may have been taken either way.
  const double from_other = std::clamp(-loss - std::max(own, 0.0), 0.0, std::max(other, 0.0));
  other -= from_other;
  own += loss + from_other;
  tally.lost.impacts += std::min(tally.lost.damping, 0.0);
  tally.lost.damping = std::max(tally.lost.damping, 0.0);
}

void store_load(const Interval& interval, std::uint32_t link, double impulse, double force) {
  LinkLoad& load = interval.state.links.load[link];
  add_tension(interval, link, impulse, load.reeled);
  remember_force(load, force, impulse / interval.duration, kPeakKept);
}

// A rope that only pulled would let its load fly on at the speed of the reel.
void Rod::set_reel(const Interval& interval, Reel planned, const SolverBodies& bodies) {
  reel = planned;
  if (!is_rope || reel.end >= reel.start) return;
  if (strand.opening(bodies.velocity, axis) * interval.duration > -kGoingSlack * reel.start) {
    is_rope = false;
  } else {
    LinkLoad& load = interval.state.links.load[link];
    reel.end = load.reeled = reel.start;
    load.is_reeled_in = false;
  }
}

Rod::Rod(const Interval& interval, std::uint32_t its_link, SolverBodies& bodies)
    : strand(interval, its_link, bodies),
      axis(strand.axis(bodies.position)),
      link(its_link),
      is_rope(interval.state.links.link[link].type == LinkType::kRope),
      force(interval.state.links.load[link].force) {
  // It may have pushed while it was reeled.
  if (is_rope) force = std::max(force, 0.0);
  strand.pull(bodies.acceleration, axis, force);
}

}  // namespace carom
