#include "joints/governor.hpp"

#include <algorithm>
#include <cmath>

#include "dynamics/thresholds.hpp"
#include "joints/link_encounter.hpp"

namespace carom {
namespace {

// In each step. What a cloth stores by stretching comes back within a few dozen, and what was lost
// long ago must not pay for a gain now.
constexpr double kCreditKept = 0.98;
// Shares of an island's kinetic energy: the overdraft to put up with, and the one to warn of.
constexpr double kToleratedDebt = 0.003;
constexpr double kGraveDebt = 0.25;

}  // namespace

void Governor::run(const Interval& interval, const IslandBuilder& island_builder,
                   std::span<const Batch> batches) {
  if (batches.empty() || interval.graph.count() == 0) return;
  island_builder_ = &island_builder;
  accounts_.restart(interval.arena, island_builder.island_count(), {});
  for (const std::uint32_t link : interval.graph.springs()) {
    const std::uint32_t mover = any_mover(interval.graph[link]);
    if (mover != Movers::kNone) account_of(mover).take_over(interval.state.links.load[link]);
  }
  for (const Batch& batch : batches) enter_work(interval, batch);

  refund(interval);
  debtors_.restart(interval.arena);
  for (const Batch& batch : batches) list_debtors(interval, batch);
  if (!debtors_.empty()) {
    find_ground(interval);
    assess(interval);
    collect(interval);
  }
  const double kept = 1 - (1 - kCreditKept) * interval.duration * interval.state.settings.rate;
  for (const Account& account : accounts_) {
    if (account.keeper == nullptr || account.is_blind) continue;
    account.keeper->credit = account.credit * kept;
  }
}

void Governor::enter_work(const Interval& interval, const Batch& batch) {
  const bool has_contacts = batch.bodies().meters_work();
  for (const Articulation* articulation : batch.articulations) {
    const RodWork& work = batch.rods().totals_of(interval, *articulation);
    Account& account = account_of(articulation->members[0]);
    account.take_over(interval.state.links.load[articulation->links[0]]);
    account.is_grounded |= articulation->anchors > 0;
    account.added += work.added;
    // The batch's meter does not tell rods from contacts.
    account.credit += work.lost + (has_contacts ? work.on_slots : 0);
  }
  if (!has_contacts) return;

  for (std::uint32_t slot = 0; slot < batch.members.size(); ++slot) {
    const Mover& body = interval.movers.mover[batch.members[slot]];
    Account& account = account_of(batch.members[slot]);
    account.credit -= batch.bodies().work_on(slot);
    account.is_blind |= batch.has_wide() && body.leans;
    if (!body.is_driven()) continue;
    account.is_grounded = true;
    account.added -= batch.bodies().work_on(slot);
  }
}

/// A gain that went straight into a driver or a reel never reached a body, and is struck out of
/// both entries.
void Governor::refund(const Interval& interval) {
  for (Account& account : accounts_) {
    if (!account.is_overdrawn() || account.added >= 0) continue;
    const double unreal = std::min(-account.credit, -account.added);
    account.credit += unreal;
    interval.state.tally.added_energy += unreal;
    interval.state.tally.lost.impacts += unreal;
  }
}

void Governor::find_ground(const Interval& interval) {
  for (const Pair& pair : interval.neighbours.surface_pairs()) {
    if (pair.held && island_builder_->is_on_island(pair.a)) account_of(pair.a).is_grounded = true;
  }
  for (const LinkPair& pair : interval.link_neighbours.pairs()) {
    const auto& [from, to] = interval.graph[pair.link];
    if (!pair.held || (pair.disc.moves() && from.moves() && to.moves())) continue;
    account_of(first_mover(interval, pair)).is_grounded = true;
  }
}

void Governor::list_debtors(const Interval& interval, const Batch& batch) {
  const auto list = [&](Account& account, std::uint32_t mover) {
    interval.movers.advance(mover, interval.duration);  // It may have left its batch.
    debtors_.push_back({&account, mover});
  };
  for (const std::uint32_t mover : batch.members) {
    const Mover& body = interval.movers.mover[mover];
    Account& account = account_of(mover);
    if (account.is_overdrawn() && !body.articulated && !body.is_driven()) list(account, mover);
  }
  for (const Articulation* articulation : batch.articulations) {
    Account& account = account_of(articulation->members[0]);
    if (!account.is_overdrawn()) continue;
    for (const std::uint32_t mover : articulation->members) list(account, mover);
  }
}

void Governor::assess(const Interval& interval) {
  const Movers& movers = interval.movers;
  for (const auto& [account, mover] : debtors_) {
    if (account->is_grounded) continue;
    const double mass = movers.mover[mover].mass();
    account->mass += mass;
    account->velocity +=
        (movers.path[mover].arc.velocity - account->velocity) * (mass / account->mass);
  }
  for (const auto& [account, mover] : debtors_) {
    const Mover& body = movers.mover[mover];
    const Path& path = movers.path[mover];
    account->kinetic +=
        body.mass() *
        (length_squared(path.arc.velocity - account->velocity) + square(body.rim_speed) / 2) / 2;
    account->whole_kinetic += body.mass() * length_squared(path.arc.velocity) / 2;
    const double slow =
        crowd_speed(length(movers.free_acceleration(mover)), path.radius, interval.duration);
    account->restlessness += body.mass() * square(slow) / 2;
  }
}

void Governor::collect(const Interval& interval) {
  for (Account& account : accounts_) {
    const double scale = account.kinetic + account.restlessness;
    if (account.kinetic == 0 || -account.credit <= kToleratedDebt * scale) continue;
    const double paid = std::min(-account.credit, account.kinetic);
    account.kept = std::sqrt(1 - paid / account.kinetic);
    account.credit = 0;  // What has got away is not worth freezing them for.
    interval.state.tally.lost.impacts += paid;
    interval.budget.reined_in_links |= paid > kGraveDebt * std::max(account.whole_kinetic, scale);
  }
  for (const auto& [account, mover] : debtors_) {
    if (account->kept == 1) continue;
    Vec2& velocity = interval.movers.path[mover].arc.velocity;
    velocity = account->velocity + (velocity - account->velocity) * account->kept;
    interval.movers.mover[mover].rim_speed *= account->kept;
  }
}

}  // namespace carom
