#pragma once

#include <utility>

#include "dynamics/row.hpp"
#include "dynamics/substep_force.hpp"
#include "state/links.hpp"

namespace carom {

/// A spring that is too fast for any substeps, in series with a Rod of its rest length.
///
/// The stretch s after a drift bears the force that the last two kicks lead up to (Houbolt's
/// method): k·s + c·ṡ = 2·F − F_before. That is exact under a steady load, and of second order in
/// slow motion. What is faster than a substep dies at once, and is owed like any rod's jerk.
class ImplicitSpring {
 public:
  ImplicitSpring(const Link& link, LinkLoad& load)
      : link_(&link), load_(&load), stored_(link.stiffness * square(load.stretch) / 2) {}

  [[nodiscard]] double stretch() const { return load_->stretch; }
  /// After this kick's drift it is the first, plus the second for each unit of impulse. The kick
  /// that ends an interval looks ahead by a drift too, and takes only its speed from that.
  [[nodiscard]] double unloaded_stretch(const Kick& kick) const {
    return (link_->damping * stretch() / kick.substep - load_->earlier_force) / rate(kick);
  }
  [[nodiscard]] double stretch_per_impulse(const Kick& kick) const {
    return (kick.drift > 0 ? 2 : 4) / (rate(kick) * kick.substep);
  }

  /// Once the kick is solved. Returns the energy that it stores, or adds to `heat`.
  double advance(const Kick& kick, const Row& row, double& heat) {
    const double before = stretch();
    // One that breaks keeps what it holds, until the ledger books that.
    if (kick.drift > 0 && row.impulse != row.most)
      load_->stretch = unloaded_stretch(kick) + stretch_per_impulse(kick) * row.impulse;
    // The half kicks at the end of one interval and the start of the next make up one F.
    const double force = row.impulse / kick.duration;
    load_->earlier_force = kick.drift > 0 ? force : load_->earlier_force - force;

    const double damped = link_->damping * square(stretch() - before) / kick.substep;
    heat += damped;
    const double stored = link_->stiffness * square((before + stretch()) / 2) / 2;
    return stored - std::exchange(stored_, stored) + damped;
  }

 private:
  /// The force for each length that it is stretched by in a substep.
  [[nodiscard]] double rate(const Kick& kick) const {
    return link_->stiffness + link_->damping / kick.substep;
  }

  const Link* link_;
  LinkLoad* load_;
  double stored_;  // In the middle of the last substep, as the kinetic energy is.
};

}  // namespace carom
