#pragma once

#include <utility>

#include "dynamics/row.hpp"
#include "dynamics/substep_force.hpp"

namespace carom {

/// A spring that is too fast for any substeps, in series with a rigid row: a Rod of its rest
/// length, or a joint's.
///
/// The stretch s after a drift bears the force that the last two kicks lead up to (Houbolt's
/// method): k·s + c·ṡ = 2·F − F_before. That is exact under a steady load, and of second order in
/// slow motion. What is faster than a substep dies at once, and is owed like any rod's jerk.
class ImplicitSpring {
 public:
  /// For a Link and its LinkLoad, or a Joint and its JointLoad.
  ImplicitSpring(const auto& spring, auto& load)
      : stiffness_(spring.stiffness),
        damping_(spring.damping),
        stretch_(&load.stretch),
        earlier_force_(&load.earlier_force),
        stored_(stiffness_ * square(load.stretch) / 2) {}

  [[nodiscard]] double stretch() const { return *stretch_; }
  /// After this kick's drift it is the first, plus the second for each unit of impulse. The kick
  /// that ends an interval looks ahead by a drift too, and takes only its speed from that.
  [[nodiscard]] double unloaded_stretch(const Kick& kick) const {
    return (damping_ * stretch() / kick.substep - *earlier_force_) / rate(kick);
  }
  [[nodiscard]] double stretch_per_impulse(const Kick& kick) const {
    return (kick.drift > 0 ? 2 : 4) / (rate(kick) * kick.substep);
  }

  /// Once the kick is solved, with an impulse of `pull`. Returns the energy that it stores, or adds
  /// to `heat`.
  double advance(const Kick& kick, double pull, bool breaks, double& heat) {
    const double before = stretch();
    // One that breaks keeps what it holds, until the ledger books that.
    if (kick.drift > 0 && !breaks)
      *stretch_ = unloaded_stretch(kick) + stretch_per_impulse(kick) * pull;
    // The half kicks at the end of one interval and the start of the next make up one F.
    const double force = pull / kick.duration;
    *earlier_force_ = kick.drift > 0 ? force : *earlier_force_ - force;

    const double damped = damping_ * square(stretch() - before) / kick.substep;
    heat += damped;
    const double stored = stiffness_ * square((before + stretch()) / 2) / 2;
    return stored - std::exchange(stored_, stored) + damped;
  }

 private:
  /// The force for each length that it is stretched by in a substep.
  [[nodiscard]] double rate(const Kick& kick) const { return stiffness_ + damping_ / kick.substep; }

  double stiffness_;
  double damping_;
  double* stretch_;
  double* earlier_force_;
  double stored_;  // In the middle of the last substep, as the kinetic energy is.
};

}  // namespace carom
