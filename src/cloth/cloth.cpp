#include "cloth/cloth.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

constexpr double kSlackKept = 0.95;  // In each step.
// Shares of the length.
constexpr double kLeastSlack = 1e-6;  // So much more is taken in, which brings it to an end.
constexpr double kMostSlack = 0.05;

}  // namespace

std::span<const std::uint32_t> Cloth::find_loose_links(const Interval& interval) {
  loose_links_.assign(layout_.loose_links().begin(), layout_.loose_links().end());
  threads_.choose(interval, layout_, loose_links_);
  return loose_links_;
}

void Cloth::load(const Interval& interval, std::uint8_t rung, std::uint32_t first_slot,
                 SolverBodies& bodies, std::span<Twist> spare) {
  substep_ = interval.duration / kSubstepLadder[rung];
  taken_ = 0;
  is_jolted_ = false;
  reeled_.clear();
  nodes_.load(interval, rung, first_slot);

  if (!threads_.are_settled_at(substep_) || nodes_.any_placed()) reel_threads(interval);
  if (interval.state.links.any_breakable) threads_.limit_by_strength(interval, nodes_, substep_);
  loose_.clear();
  for (const std::uint32_t link : loose_links_) {
    const Strand strand(interval, link);
    LooseLink& rod = loose_.emplace_back(
        LooseLink{.strand = strand,
                  .axis = strand.axis(bodies),
                  .link = link,
                  .is_rope = interval.state.links.link[link].type == LinkType::kRope,
                  .force = interval.state.links.load[link].force});
    rod.strand.pull(bodies.accelerations, rod.axis, rod.force);
    rod.reel =
        plan_slack(interval, link, rod.axis.distance, was_placed(interval, link), rod.is_rope);
    rod.strand.pull(spare, rod.axis, rod.force);
  }
  nodes_.take_up_forces(bodies, spare);
}

/// Finer substeps make a rod stiffer, and the stretch that it has would then fling its ends. So
/// would a nudge from outside. Such stretch becomes slack, which is taken in gently.
[[gnu::always_inline]] inline Reel Cloth::plan_slack(const Interval& interval, std::uint32_t link,
                                                     double distance, bool is_placed,
                                                     bool is_rope) {
  LinkLoad& load = interval.state.links.load[link];
  const double stretch = distance - load.reeled - load.slack;
  const bool is_loose = is_rope && stretch < 0;
  const bool is_nudged = is_placed && std::abs(distance - load.reeled) < kMostSlack * load.reeled;
  if (is_nudged) {
    load.slack += is_loose ? 0 : stretch;
  } else if (is_placed) {
    load.slack = 0;
  } else if (substep_ < load.substep && !is_loose) {
    load.slack += stretch * (1 - square(substep_ / load.substep));
  }
  load.substep = substep_;

  const Reel reel = plan_reel(interval, link, distance, is_placed && !is_nudged);
  const double slack = load.slack;
  load.slack =
      std::copysign(std::max(std::abs(slack) * kSlackKept - kLeastSlack * distance, 0.0), slack);
  const Reel whole{reel.start + slack, reel.end + load.slack};
  if (is_users_work(interval, load, is_placed, whole.turns())) {
    reeled_.emplace_back(link, whole.start - whole.end);
  }
  return whole;
}

void Cloth::reel_threads(const Interval& interval) {
  const double substep = substep_ / interval.duration;
  for (const SimdLayout::Thread& thread : threads_.all()) {
    const bool is_placed = interval.state.links.load[thread.link].reeled == 0 ||
                           nodes_[thread.a].was_placed || nodes_[thread.b].was_placed;
    const Vec2 span = nodes_.positions().at(thread.b) - nodes_.positions().at(thread.a);
    threads_.set_reel(thread, plan_slack(interval, thread.link, length(span), is_placed, false),
                      substep);
  }
}

void Cloth::solve(const Interval& interval, const Kick& kick, SolverBodies& bodies,
                  std::span<Twist> spare, ArenaList<std::uint32_t>& strays) {
  if (kick.drift == 0) return;
  const bool is_last = kick.time + 1.5 * kick.substep > interval.duration;
  nodes_.coast(kick, bodies, is_last);
  threads_.sweep_forth((kick.time + kick.drift) / interval.duration, is_last, nodes_.positions());
  if (!loose_.empty()) solve_loose(interval, kick, bodies, spare);
  threads_.sweep_back(nodes_.positions());
  threads_.drop_spent();
  nodes_.settle(kick, bodies, is_last, strays);
}

void Cloth::solve_loose(const Interval& interval, const Kick& kick, const SolverBodies& bodies,
                        std::span<Twist> travel) {
  nodes_.show_travel(bodies, travel);
  const auto after_travel = [&](const Grip& grip) {
    RigidBody body = bodies.all[grip.slot];
    body.move_by(travel[grip.slot]);
    return body;
  };
  const auto project = [&](LooseLink& rod) {
    if (rod.total_impulse > spare_impulse(interval.state, rod.link)) return;  // It is spent.
    rod.axis =
        rod.strand.axis(after_travel(rod.strand.grips[0]), after_travel(rod.strand.grips[1]));
    const double target = rod.reel.at((kick.time + kick.drift) / interval.duration);
    double shove = (rod.axis.distance - target) / rod.strand.inverse_mass_along(rod.axis);
    if (rod.is_rope) shove = std::max(shove, -rod.force * square(kick.substep));
    rod.strand.pull(travel, rod.axis, shove);
    rod.force += shove / square(kick.substep);
  };
  for (LooseLink& rod : loose_) {
    for (const Grip& grip : rod.strand.grips) {
      if (grip.is_driven) travel[grip.slot] = bodies.velocities[grip.slot] * kick.substep;
    }
    rod.force = 0;
    project(rod);
  }
  std::for_each(loose_.rbegin(), loose_.rend(), project);
  nodes_.take_travel(bodies, travel);
}

double Cloth::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  double added = 0;
  for (LooseLink& rod : loose_) {
    const double impulse = rod.force * kick.duration;
    rod.total_impulse += impulse;
    added += impulse * rod.strand.driven_opening(bodies.mean_velocities(), rod.axis);
  }
  if (kick.drift == 0) added += store(interval);

  const double work = nodes_.work_in(kick, bodies);
  interval.state.tally.added_energy += added;
  taken_ += added - work;
  if (kick.drift == 0) taken_ -= nodes_.finish(interval);
  return work;
}

/// Returns the work of the reels.
double Cloth::store(const Interval& interval) {
  threads_.store(interval, nodes_, substep_);
  for (const LooseLink& rod : loose_) {
    LinkLoad& load = interval.state.links.load[rod.link];
    add_tension(interval, rod.link, rod.total_impulse, load.reeled);
    remember_force(load, rod.force, rod.total_impulse / interval.duration, kPeakKept);
  }
  double work = 0;
  for (const auto& [link, shortening] : reeled_) {
    work += interval.state.links.load[link].tension /
            (interval.state.settings.rate * interval.duration) * shortening;
  }
  return work;
}

}  // namespace carom
