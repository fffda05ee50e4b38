#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gas/gas_task.hpp"
#include "gas/particle.hpp"
#include "state/surfaces.hpp"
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
  void store(GasTask& task) const;
  /// Gives back their memory.
  void forget_bends() { bends_ = std::vector<Bend>(); }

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

  /// Whether drag, a fluid or a wind may act on them.
  [[nodiscard]] bool are_resisted() const { return are_resisted_; }
  /// Whether anything but the world's gravity accelerates them.
  [[nodiscard]] bool are_bent() const { return !bends_.empty(); }
  /// By how much it does.
  [[nodiscard]] Duo bend(std::uint32_t particle) const {
    return are_bent() ? bends_[particle].acceleration : Duo{};
  }
  [[nodiscard]] double radius(std::uint32_t particle) const {
    return are_bent() ? bends_[particle].radius : all_[particle].radius;
  }
  /// The disc at its true size, on the straight path that it is on at `time`.
  [[nodiscard]] Particle tangent(std::uint32_t particle, double time) const {
    Particle disc = all_[particle];
    if (are_bent()) [[unlikely]] {
      disc.position -= bend(particle) * (square(time) / 2);
      disc.velocity -= bend(particle) * (duration_ / 2 - time);
      disc.radius = radius(particle);
    }
    return disc;
  }
  /// The reverse.
  void turn_into_chord(Particle& disc, std::uint32_t particle, double time) const {
    disc.position += bend(particle) * (square(time) / 2);
    disc.velocity += bend(particle) * (duration_ / 2 - time);
    disc.radius = all_[particle].radius;
  }
  /// Its true path as someone at rest sees it, from `time` on.
  [[nodiscard]] Arc arc_from(std::uint32_t particle, double time, Vec2 gravity) const {
    Arc arc = tangent(particle, time).falling_from(time, gravity);
    arc.acceleration += vec2(bend(particle));
    return arc;
  }
  /// The same of one from another.
  [[nodiscard]] Arc relative_arc(std::uint32_t a, std::uint32_t b, double time) const;

  // These three spare a look at the state, which is seldom in the cache, if all discs are alike.

  [[nodiscard]] bool may_meet(std::uint32_t a, std::uint32_t b) const {
    return !any_filtered_ || (matter(a).collides && matter(b).collides &&
                              can_meet(matter(a).filter, matter(b).filter));
  }
  [[nodiscard]] bool may_meet(std::uint32_t particle, const Surface& surface) const {
    if (!any_filtered_ && surface.filter.ignored_bits == 0) return true;
    return can_meet(surface.filter, matter(particle).filter) &&
           (matter(particle).collides || surface.target.kind != Target::Kind::kBody);
  }
  [[nodiscard]] Material material(std::uint32_t particle) const {
    return any_unlike_ ? matter(particle).material : material_;
  }

 private:
  struct Bend {
    Duo acceleration;
    double radius;
  };

  void load_bends(const GasTask& task);

  std::vector<Particle> all_;
  std::vector<Bend> bends_;  // Empty if all fall alike.
  double duration_ = 0;
  bool are_resisted_ = false;
  const Motion* motions_ = nullptr;
  const Matter* matters_ = nullptr;
  std::size_t own_particles_ = 0;
  Material material_;  // Of one of the discs.
  bool any_unlike_ = false;
  bool any_filtered_ = false;     // Some discs may pass through each other.
  std::vector<Changes> changes_;  // Empty until there is a lossy impact.
};

}  // namespace carom
