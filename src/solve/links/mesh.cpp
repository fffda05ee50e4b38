#include "solve/links/mesh.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

constexpr double kSlackKept = 0.95;  // In each step.
// Shares of the length.
constexpr double kLeastSlack = 1e-6;
constexpr double kMostSlack = 0.05;
// In each step. One blow would otherwise keep a whole cloth finely sliced for many seconds.
constexpr double kMeshPeakKept = 0.96;

}  // namespace

std::span<const std::uint32_t> Mesh::find_loose_links(const Leg& leg) {
  loose_links_.assign(weave_.loose_links().begin(), weave_.loose_links().end());
  threads_ = weave_.threads();
  if (!leg.wrapping.is_on()) return loose_links_;
  unbroken_.clear();
  for (const Weave::Thread& thread : threads_) {
    if (leg.state.links.link[thread.link].shift == Vec2{}) {
      unbroken_.push_back(thread);
    } else {
      loose_links_.push_back(thread.link);
    }
  }
  threads_ = unbroken_;
  return loose_links_;
}

void Mesh::load(const Leg& leg, std::uint8_t rung, std::uint32_t first_slot, SlicedBodies& bodies,
                FreedomColumn& spare) {
  slice_ = leg.duration / kSliceLadder[rung];
  totals_ = {};
  is_jolted_ = false;
  reeled_.clear();
  nodes_.load(leg, rung, first_slot);

  load_threads(leg);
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
  load.slack = std::abs(slack) < kLeastSlack * distance ? 0 : slack * kSlackKept;
  const Reel whole{reel.start + slack, reel.end + load.slack};
  if (is_users_work(leg, load, is_placed, whole.turns())) {
    reeled_.emplace_back(link, whole.start - whole.end);
  }
  return whole;
}

void Mesh::load_threads(const Leg& leg) {
  blocks_.assign(weave_.blocks().size(), {});
  growth_.clear();
  for (const Weave::Thread& thread : threads_) {
    const MeshNodes::Node& a = nodes_[thread.a];
    const MeshNodes::Node& b = nodes_[thread.b];
    const LinkLoad& load = leg.state.links.load[thread.link];
    const Vec2 span = nodes_.positions().at(thread.b) - nodes_.positions().at(thread.a);
    const double distance = length(span);
    const Reel reel = plan_slack(leg, thread.link, distance,
                                 load.reeled == 0 || a.was_placed || b.was_placed, false);

    RodBlock& block = blocks_[thread.block];
    const std::size_t lane = thread.a % kStrips;
    const double reduced_mass = 1 / (a.inverse_mass + b.inverse_mass);
    block.length_squared[lane] = square(reel.start);
    if (reel.turns()) {
      growth_.resize(blocks_.size());
      growth_[thread.block][lane] =
          (square(reel.end) - square(reel.start)) * (slice_ / leg.duration);
    }
    block.share_a[lane] = a.inverse_mass * reduced_mass;
    block.share_b[lane] = b.inverse_mass * reduced_mass;
    if (distance == 0) continue;

    const Vec2 force = span * (load.force / distance);
    nodes_.recall(thread.a, force);
    nodes_.recall(thread.b, -force);
  }
}

void Mesh::solve(const Leg& leg, const Kick& kick, SlicedBodies& bodies, FreedomColumn& spare,
                 std::vector<std::uint32_t>& strays) {
  if (kick.drift == 0) return;
  const bool is_last = kick.time + 1.5 * kick.slice > leg.duration;
  if (is_last) {
    earlier_strains_.resize(blocks_.size());
    for (std::size_t at = 0; at < blocks_.size(); ++at) earlier_strains_[at] = blocks_[at].strain;
  }

  nodes_.coast(kick, bodies, is_last);
  sweep_rods(weave_.blocks(), blocks_, Way::kForth, growth_, nodes_.positions());
  if (!loose_.empty()) solve_loose(leg, kick, bodies, spare);
  sweep_rods(weave_.blocks(), blocks_, Way::kBack, {}, nodes_.positions());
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
  const double per_slice = 1 / slice_;
  const double per_leg = 1 / leg.duration;
  double virial = 0;
  for (const Weave::Thread& thread : threads_) {
    const std::size_t lane = thread.a % kStrips;
    const double strain = blocks_[thread.block].strain[lane];
    const double last_strain = strain - earlier_strains_[thread.block][lane];
    const double a = nodes_[thread.a].inverse_mass;
    const double b = nodes_[thread.b].inverse_mass;
    const double impulse_per_strain =
        length(nodes_.positions().at(thread.b) - nodes_.positions().at(thread.a)) * per_slice /
        (a + b);
    const double impulse = strain * impulse_per_strain;
    LinkLoad& load = leg.state.links.load[thread.link];
    load.tension += impulse * leg.state.settings.rate;
    remember_force(load, last_strain * impulse_per_strain * per_slice, impulse * per_leg,
                   kMeshPeakKept);
    if (std::min(a, b) > 0) virial -= impulse * load.reeled / 2;
  }
  leg.state.tally.virial += virial;
  for (const Rod& rod : loose_) store_load(leg, rod.link, rod.total_impulse, rod.force);
  double work = 0;
  for (const auto& [link, shortening] : reeled_) {
    work +=
        leg.state.links.load[link].tension / (leg.state.settings.rate * leg.duration) * shortening;
  }
  return work;
}

}  // namespace carom
