#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gas/gas_task.hpp"
#include "gas/particle.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// The moving discs of a GasTask, from when they are copied out of the state until they are stored.
class Particles {
 public:
  /// What lossy impacts have done to a disc.
  struct Changes {
    double spin = 0;   // Added.
    double angle = 0;  // Added by the end of the step.
    int crowding = 0;
  };

  /// The bodies to step: the task's own, and then those of its halo. load() leaves each particle's.
  std::vector<std::uint32_t> rows;
  Wrapping wrapping;

  /// Returns false if a body is driven, lately had a lasting contact, or has yet to be wrapped.
  [[nodiscard]] bool load(const GasTask& task);
  void store(GasTask& task, double duration) const;

  [[nodiscard]] std::span<Particle> all() { return all_; }
  [[nodiscard]] std::size_t size() const { return all_.size(); }
  [[nodiscard]] Particle& operator[](std::uint32_t particle) { return all_[particle]; }
  [[nodiscard]] const Particle& operator[](std::uint32_t particle) const { return all_[particle]; }
  [[nodiscard]] bool owns(std::uint32_t particle) const { return particle < own_particles_; }
  [[nodiscard]] Duo offset_between(const Particle& a, const Particle& b, double time) const {
    return wrapping.nearest(a.offset_from(b, time));
  }
  [[nodiscard]] const Matter& matter(std::uint32_t particle) const {
    return matters_[rows[particle]];
  }
  [[nodiscard]] double spin(std::uint32_t particle) const {
    return motions_[rows[particle]].spin + (changes_.empty() ? 0 : changes_[particle].spin);
  }
  Changes& changes(std::uint32_t particle);

  // These two spare a look at the state, which is seldom in the cache, if all discs are alike.

  [[nodiscard]] bool may_meet(std::uint32_t a, std::uint32_t b) const {
    return !any_filtered_ || (matter(a).collides && matter(b).collides &&
                              can_meet(matter(a).filter, matter(b).filter));
  }
  [[nodiscard]] Material material(std::uint32_t particle) const {
    return any_unlike_ ? matter(particle).material : material_;
  }

 private:
  std::vector<Particle> all_;
  const Motion* motions_ = nullptr;
  const Matter* matters_ = nullptr;
  std::size_t own_particles_ = 0;
  Material material_;  // Of one of the discs.
  bool any_unlike_ = false;
  bool any_filtered_ = false;     // Some discs may pass through each other.
  std::vector<Changes> changes_;  // Empty until there is a lossy impact.
};

}  // namespace carom
