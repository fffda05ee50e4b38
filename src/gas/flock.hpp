#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gas/flyer.hpp"
#include "gas/gas_task.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// The moving discs of a GasTask, from when they are copied out of the state until they are stored.
class Flock {
 public:
  /// What lossy impacts have done to a disc.
  struct Scuff {
    double spin = 0;   // Added.
    double angle = 0;  // Added by the end of the step.
    int crowding = 0;
  };

  /// The bodies to step: the task's own, and then those of its halo. load() leaves each flyer's.
  std::vector<std::uint32_t> rows;
  std::vector<Flyer> flyers;
  Wrapping wrapping;

  /// Returns false if a body is driven, lately had a lasting contact, or has yet to be wrapped.
  [[nodiscard]] bool load(const GasTask& task);
  void store(GasTask& task, double duration) const;

  [[nodiscard]] bool owns(std::uint32_t flyer) const { return flyer < own_flyers_; }
  [[nodiscard]] Duo offset_between(const Flyer& a, const Flyer& b, double time) const {
    return wrapping.nearest(a.offset_from(b, time));
  }
  [[nodiscard]] const Matter& matter(std::uint32_t flyer) const { return matters_[rows[flyer]]; }
  [[nodiscard]] double spin(std::uint32_t flyer) const {
    return motions_[rows[flyer]].spin + (scuffs_.empty() ? 0 : scuffs_[flyer].spin);
  }
  Scuff& scuff(std::uint32_t flyer);

  // These two spare a look at the state, which is seldom in the cache, if all discs are alike.

  [[nodiscard]] bool may_meet(std::uint32_t a, std::uint32_t b) const {
    return !any_picky_ || (matter(a).collides && matter(b).collides &&
                           can_meet(matter(a).filter, matter(b).filter));
  }
  [[nodiscard]] Material material(std::uint32_t flyer) const {
    return any_unlike_ ? matter(flyer).material : material_;
  }

 private:
  const Motion* motions_ = nullptr;
  const Matter* matters_ = nullptr;
  std::size_t own_flyers_ = 0;
  Material material_;  // Of one of the discs.
  bool any_unlike_ = false;
  bool any_picky_ = false;     // Some discs may pass through each other.
  std::vector<Scuff> scuffs_;  // Empty until there is a lossy impact.
};

}  // namespace carom
