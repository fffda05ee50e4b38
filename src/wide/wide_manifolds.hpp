#pragma once

#include <cstdint>
#include <span>

#include "wide/manifold_kernel.hpp"
#include "wide/seating.hpp"

namespace carom {

/// One group's contacts of one kind, other than between discs. A manifold is listed by its first
/// point. See WideSolver for what each function is for.
class WideManifolds : public Seating {
 public:
  enum class Kind : std::uint8_t {
    kHulls,     // Piled bodies, whose points a vector kernel finds.
    kFarHulls,  // The same, apart from those so that whole blocks stay idle: see Contact::is_far.
    kParts,     // Any other bodies, which have ContactManifolds.
    kSupports,  // Any body on a surface.
  };

  explicit WideManifolds(Kind kind) : kind_(kind) {}

  void pack(const Packer& packer);
  void begin(const Interval& interval, WideBodies& bodies);
  WideTotals solve(const Interval& interval, const WidePass& pass, WideBodies& bodies);
  void hand_over(const Interval& interval, StruckContacts& struck);
  [[nodiscard]] double driver_power(const Interval& interval, const SolverBodies& guests) const;
  /// `impulse` is that of a unit of force in the kick.
  void note_contacts(const Interval& interval, double impulse);
  void finish(const WideUnits& units, const LoadHomes& homes) const;

 private:
  class Finder;

  Kind kind_;
  std::span<ManifoldBlock> blocks_;
  std::span<ManifoldStart> starts_;
};

}  // namespace carom
