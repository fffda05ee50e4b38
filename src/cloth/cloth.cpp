#include "cloth/cloth.hpp"

#include <algorithm>
#include <cmath>

#include "joints/link_load.hpp"
#include "state/link_geometry.hpp"

namespace carom {
namespace {

constexpr double kSlackKept = 0.95;  // In each step.
// Shares of the length.
constexpr double kLeastSlack = 1e-6;  // So much more is taken in, which brings it to an end.
constexpr double kMostSlack = 0.05;

}  // namespace

std::span<const std::uint32_t> Cloth::find_scalar_links(const Interval& interval) {
  scalar_links_.assign(layout_.scalar_links().begin(), layout_.scalar_links().end());
  threads_.choose(interval, layout_, scalar_links_);
  return scalar_links_;
}

BodyTotals Cloth::gather_nodes(const Interval& interval, double share_hung) {
  const BodyTotals totals = nodes_.gather(interval, layout_.rows());
  hung_load_ = share_hung * totals.weight;
  return totals;
}

void Cloth::load(const Interval& interval, std::uint8_t rung, std::uint32_t first_slot,
                 SolverBodies& bodies) {
  substep_ = interval.duration / kSubstepLadder[rung];
  taken_ = 0;
  reeled_.clear();
  nodes_.load(interval, rung, first_slot, bodies);

  if (!threads_.are_settled_at(substep_) || nodes_.any_placed()) reel_threads(interval);
  if (interval.state.links.any_breakable) threads_.limit_by_strength(interval, nodes_, substep_);
  scalar_.clear();
  for (const std::uint32_t link : scalar_links_) {
    ScalarLink& rod =
        scalar_.emplace_back(ScalarLink{{interval, link, Slots{interval.movers}}, link});
    const double distance = rod.shape.linearize(bodies, rod.row);
    const bool is_rope = interval.state.links.all[link].type == LinkType::kRope;
    if (is_rope) rod.row.least = 0;
    // An implicit spring is a plain rod here, since it would stretch by less than a thread does.
    interval.state.tally.added_energy -= stored_in_link(interval.state, link);
    interval.state.links.load[link].stretch = 0;
    rod.reel = plan_slack(interval, link, distance, was_placed(interval, link), is_rope);
    bodies.push(rod.row, interval.state.links.load[link].force, bodies.accelerations);
  }
  nodes_.take_up_forces(bodies);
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
                           (nodes_.any_placed() && was_placed(interval, thread.link));
    const Vec2 span = nodes_.positions().at(thread.b) - nodes_.positions().at(thread.a);
    threads_.set_reel(thread, plan_slack(interval, thread.link, length(span), is_placed, false),
                      substep);
  }
}

void Cloth::solve(const Interval& interval, const Kick& kick, SolverBodies& bodies,
                  ArenaList<std::uint32_t>& strays) {
  if (kick.drift == 0) return;
  const bool is_last = kick.time + 1.5 * kick.substep > interval.duration;
  nodes_.coast(kick, bodies, is_last);
  threads_.sweep_forth(is_last, nodes_.positions());
  if (!scalar_.empty()) solve_scalar(interval, kick, bodies);
  threads_.sweep_back(nodes_.positions());
  threads_.drop_spent();
  nodes_.settle(kick, bodies, is_last, strays);
}

void Cloth::solve_scalar(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  const auto project = [&](ScalarLink& rod) {
    if (rod.total_impulse > spare_impulse(interval.state, rod.link)) return;  // It is spent.
    const double stretch = rod.shape.linearize(bodies, rod.row, kick.drift) -
                           rod.reel.at((kick.time + kick.drift) / interval.duration);
    const double impulse = std::max(stretch / (kick.drift * bodies.inverse_mass(rod.row)),
                                    rod.row.least - rod.row.impulse);
    bodies.push(rod.row, impulse, bodies.velocities);
    rod.row.impulse += impulse;
  };
  nodes_.write_velocities(bodies);
  for (ScalarLink& rod : scalar_) rod.row.impulse = 0;
  std::for_each(scalar_.begin(), scalar_.end(), project);
  std::for_each(scalar_.rbegin(), scalar_.rend(), project);
  nodes_.read_velocities(bodies);
}

void Cloth::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  double added = 0;
  for (ScalarLink& rod : scalar_) {
    const double impulse = rod.row.impulse * (kick.duration / substep_);
    rod.total_impulse += impulse;
    added -= impulse * bodies.driven_speed(rod.row, bodies.mean_velocities());
  }
  if (kick.drift == 0) added += store(interval, bodies);

  interval.state.tally.added_energy += added;
  taken_ += added - nodes_.work_in(kick, bodies);
  if (kick.drift == 0) taken_ -= nodes_.finish(interval);
}

/// Returns the work of the reels.
double Cloth::store(const Interval& interval, const SolverBodies& bodies) {
  sag_ = threads_.store(interval, nodes_, substep_, hung_load_);
  for (const ScalarLink& rod : scalar_) {
    LinkLoad& load = interval.state.links.load[rod.link];
    add_tension(interval, rod.link, rod.total_impulse, load.reeled);
    remember_force(load, rod.row.impulse / substep_, rod.total_impulse / interval.duration);
    const double pull = std::min(std::abs(load.force), hung_load_);
    sag_ += square(pull * substep_) * bodies.inverse_mass(rod.row);
  }
  double work = 0;
  for (const auto& [link, shortening] : reeled_) {
    work += interval.state.links.load[link].tension /
            (interval.state.settings.rate * interval.duration) * shortening;
  }
  return work;
}

}  // namespace carom
