#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "base/arena_list.hpp"
#include "dynamics/batch.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/islands.hpp"

namespace carom {

/// Keeps links, and the contacts among their bodies, from making energy.
///
/// Rods and contacts are solved in turn, each on a guess at the other, so where they strain against
/// each other they can give back more than they took. Each island with links therefore keeps an
/// account of their work, and pays off an overdraft by slowing its bodies (a passivity controller:
/// Hannaford and Ryu 2002).
class Governor {
 public:
  /// Once the batches have finished.
  void run(const Interval& interval, const IslandBuilder& island_builder,
           std::span<const Batch> batches);

 private:
  struct Account {
    LinkLoad* keeper = nullptr;  // One of the island's links, unless it has none.
    double credit = 0;
    double added = 0;          // In this interval, by drivers and reels.
    bool is_grounded = false;  // If not, its momentum is not ours to take.
    bool is_blind = false;     // It leans on a heap, whose work is not metered.

    // Only for an overdraft.
    double mass = 0;
    Vec2 velocity{};          // That it is slowed toward.
    double kinetic = 0;       // Relative to that.
    double restlessness = 0;  // The energy of a motion too slow to count, which is a scale at rest.
    double whole_kinetic = 0;
    double kept = 1;  // The share of its speeds.

    /// Islands form anew in each interval, so between intervals their links hold the credit.
    void take_over(LinkLoad& link) {
      keeper = &link;
      credit += std::exchange(link.credit, 0);
    }
    [[nodiscard]] bool is_overdrawn() const { return credit < 0 && keeper != nullptr && !is_blind; }
  };

  struct Debtor {
    Account* account;
    std::uint32_t mover;
  };

  Account& account_of(std::uint32_t mover) {
    return accounts_[island_builder_->island_index(mover)];
  }
  void enter_work(const Interval& interval, const Batch& batch);
  void refund(const Interval& interval);
  void find_ground(const Interval& interval);
  void list_debtors(const Interval& interval, const Batch& batch);
  void assess(const Interval& interval);
  void collect(const Interval& interval);

  const IslandBuilder* island_builder_ = nullptr;
  ArenaList<Account> accounts_;  // By island.
  ArenaList<Debtor> debtors_;
};

}  // namespace carom
