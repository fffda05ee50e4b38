#pragma once

#include <span>

#include "wide/disc_kernel.hpp"
#include "wide/seating.hpp"

namespace carom {

/// One group's contacts between discs. See WideSolver for what each function is for.
class WideDiscs : public Seating {
 public:
  void pack(const Packer& packer);
  void begin(const Interval& interval, WideBodies& bodies);
  WideTotals solve(const Interval& interval, const WidePass& pass, WideBodies& bodies);
  void hand_over(const Interval& interval, StruckContacts& struck);
  [[nodiscard]] double driver_power(const Interval& interval, const SolverBodies& guests) const;
  /// `impulse` is that of a unit of force in the kick.
  void note_contacts(const Interval& interval, double impulse);
  void finish(const WideUnits& units, const LoadHomes& homes) const;

 private:
  std::span<DiscBlock> blocks_;
  std::span<DiscStart> starts_;
};

}  // namespace carom
