#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "base/arena_list.hpp"
#include "solve/batch.hpp"
#include "solve/leg.hpp"
#include "solve/slicing.hpp"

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
  void run(const Leg& leg, const Slicing& slicing, std::span<const Batch> batches);

 private:
  struct Account {
    LinkLoad* keeper = nullptr;  // One of the island's links, unless it has none.
    double credit = 0;
    double added = 0;          // In this leg, by drivers and reels.
    bool is_grounded = false;  // If not, its momentum is not ours to take.
    bool is_blind = false;     // It leans on a heap, whose work is not metered.

    // Only for an overdraft.
    double mass = 0;
    Vec2 velocity{};          // That it is slowed toward.
    double kinetic = 0;       // Relative to that.
    double restlessness = 0;  // The energy of a motion too slow to count, which is a scale at rest.
    double whole_kinetic = 0;
    double kept = 1;  // The share of its speeds.

    /// Islands form anew in each leg, so between legs their links hold the credit.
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

  Account& account_of(std::uint32_t mover) { return accounts_[slicing_->island_index(mover)]; }
  void enter_work(const Leg& leg, const Batch& batch);
  void refund(const Leg& leg);
  void find_ground(const Leg& leg);
  void list_debtors(const Leg& leg, const Batch& batch);
  void assess(const Leg& leg);
  void collect(const Leg& leg);

  const Slicing* slicing_ = nullptr;
  ArenaList<Account> accounts_;  // By island.
  ArenaList<Debtor> debtors_;
};

}  // namespace carom
