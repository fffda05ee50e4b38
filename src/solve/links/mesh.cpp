#include "solve/links/mesh.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

constexpr double kSlackKept = 0.95;  // In each step.
// Shares of the length.
constexpr double kLeastSlack = 1e-6;  // So much more is taken in, which brings it to an end.
constexpr double kMostSlack = 0.05;

}  // namespace

std::span<const std::uint32_t> Mesh::find_loose_links(const Leg& leg) {
  loose_links_.assign(weave_.loose_links().begin(), weave_.loose_links().end());
  threads_.choose(leg, weave_, loose_links_);
  return loose_links_;
}

void Mesh::load(const Leg& leg, std::uint8_t rung, std::uint32_t first_slot, SlicedBodies& bodies,
                FreedomColumn& spare) {
  slice_ = leg.duration / kSliceLadder[rung];
  totals_ = {};
  is_jolted_ = false;
  reeled_.clear();
  nodes_.load(leg, rung, first_slot);

  if (!threads_.are_settled_at(slice_) || nodes_.any_placed()) reel_threads(leg);
  loose_.clear();
  for (const std::uint32_t link : loose_links_) {
    Rod& rod = loose_.emplace_back(leg, link, bodies);
    rod.reel = plan_slack(leg, link, rod.axis.distance, was_placed(leg, link), rod.is_rope);
    rod.strand.pull(spare, rod.axis, rod.force);
  }
  nodes_.take_up_forces(bodies, spare);
}

/// Finer slices make a rod stiffer, and the stretch that it has would then fling its ends. So would
/// a nudge from outside. Such stretch becomes slack, which is taken in gently.
[[gnu::always_inline]] inline Reel Mesh::plan_slack(const Leg& leg, std::uint32_t link,
                                                    double distance, bool is_placed, bool is_rope) {
  LinkLoad& load = leg.state.links.load[link];
  const double stretch = distance - load.reeled - load.slack;
  const bool is_loose = is_rope && stretch < 0;
  const bool is_nudged = is_placed && std::abs(distance - load.reeled) < kMostSlack * load.reeled;
  if (is_nudged) {
    load.slack += is_loose ? 0 : stretch;
  } else if (is_placed) {
    load.slack = 0;
  } else if (slice_ < load.slice && !is_loose) {
    load.slack += stretch * (1 - square(slice_ / load.slice));
  }
  load.slice = slice_;

  const Reel reel = plan_reel(leg, link, distance, is_placed && !is_nudged);
  const double slack = load.slack;
  load.slack =
      std::copysign(std::max(std::abs(slack) * kSlackKept - kLeastSlack * distance, 0.0), slack);
  const Reel whole{reel.start + slack, reel.end + load.slack};
  if (is_users_work(leg, load, is_placed, whole.turns())) {
    reeled_.emplace_back(link, whole.start - whole.end);
  }
  return whole;
}

void Mesh::reel_threads(const Leg& leg) {
  const double slice = slice_ / leg.duration;
  for (const Weave::Thread& thread : threads_.all()) {
    const bool is_placed = leg.state.links.load[thread.link].reeled == 0 ||
                           nodes_[thread.a].was_placed || nodes_[thread.b].was_placed;
    const Vec2 span = nodes_.positions().at(thread.b) - nodes_.positions().at(thread.a);
    threads_.set_reel(thread, plan_slack(leg, thread.link, length(span), is_placed, false), slice);
  }
}

void Mesh::solve(const Leg& leg, const Kick& kick, SlicedBodies& bodies, FreedomColumn& spare,
                 ArenaList<std::uint32_t>& strays) {
  if (kick.drift == 0) return;
  const bool is_last = kick.time + 1.5 * kick.slice > leg.duration;
  nodes_.coast(kick, bodies, is_last);
  threads_.sweep_forth((kick.time + kick.drift) / leg.duration, is_last, nodes_.positions());
  if (!loose_.empty()) solve_loose(leg, kick, bodies, spare);
  threads_.sweep_back(nodes_.positions());
  nodes_.settle(kick, bodies, is_last, strays);
}

void Mesh::solve_loose(const Leg& leg, const Kick& kick, const SlicedBodies& bodies,
                       FreedomColumn& travel) {
  nodes_.show_travel(bodies, travel);
  const auto project = [&](Rod& rod) {
    rod.axis = rod.strand.axis(Blend{bodies.position, travel, 1, 1});
    double shove = (rod.axis.distance - rod.target(leg, kick)) / rod.strand.lightness(rod.axis);
    if (rod.is_rope) shove = std::max(shove, -rod.force * square(kick.slice));
    rod.strand.pull(travel, rod.axis, shove);
    rod.force += shove / square(kick.slice);
  };
  for (Rod& rod : loose_) {
    for (const Grip& grip : rod.strand.grips) {
      if (!grip.is_driven) continue;
      travel.set(grip.slot, bodies.velocity.linear(grip.slot) * kick.slice,
                 bodies.velocity.rim(grip.slot) * kick.slice);
    }
    rod.force = 0;
    project(rod);
  }
  std::for_each(loose_.rbegin(), loose_.rend(), project);
  nodes_.take_travel(bodies, travel);
}

double Mesh::account(const Leg& leg, const Kick& kick, const SlicedBodies& bodies) {
  double added = 0;
  for (Rod& rod : loose_) {
    const double impulse = rod.force * kick.duration;
    rod.total_impulse += impulse;
    added += impulse * rod.strand.driven_opening(bodies.mean_velocity(), rod.axis);
  }
  if (kick.drift == 0) added += store(leg);

  const double work = nodes_.work_in(kick, bodies);
  leg.state.tally.added_energy += added;
  totals_.on_slots += work;
  totals_.added += added;
  totals_.lost += added - work;
  if (kick.drift > 0) return work;

  totals_.lost -= nodes_.finish(leg);
  book_loss(leg.state.tally, totals_.lost, is_jolted_);
  return work;
}

/// Returns the work of the reels.
double Mesh::store(const Leg& leg) {
  threads_.store(leg, nodes_, slice_);
  for (const Rod& rod : loose_) store_load(leg, rod.link, rod.total_impulse, rod.force);
  double work = 0;
  for (const auto& [link, shortening] : reeled_) {
    work +=
        leg.state.links.load[link].tension / (leg.state.settings.rate * leg.duration) * shortening;
  }
  return work;
}

}  // namespace carom
