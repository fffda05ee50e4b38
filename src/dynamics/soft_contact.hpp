// The law of a soft contact, which one sweep in each substep is enough for. SoftSweep applies it
// to any shapes, and a WideSolver to many pairs at a time.
//
// Only overlap that force made pushes back, so that neither a body born inside another nor a change
// of stiffness releases energy.
#pragma once

#include "dynamics/contact.hpp"

namespace carom {

// It is a spring of stiffness kStiffness · m / substep², with a damper. Much stiffer, and one sweep
// could not carry news through a pile fast enough to damp it.
constexpr double kStiffness = 0.5;
// The share of its force that is forgotten in each substep, which is what damps it.
constexpr double kLeak = 0.04;
// The same, as a share of its inverse mass.
constexpr double kSoftCompliance = kLeak / (1 - kLeak);
// The share of its overlap that it tries to undo in each substep. At rest the two balance at
// kStiffness.
constexpr double kSoftBaumgarte = kStiffness * kSoftCompliance;
// The share of any other overlap that it takes up in each interval, if it recovers.
constexpr double kSoftRecovery = 0.1;
// Its give is an artefact, so it must not throw things back. It lets go of what parts by more than
// this share of its compression in an interval, plus what a fall would add.
constexpr double kSlowRelease = 0.2;

/// How a soft contact takes up an interval. All are lengths but the last.
struct SoftStart {
  double compression;    // That which gives its last force, with the present substep.
  double most_recovery;  // Of overlap that no force made.
  double slow_parting;   // In a substep.
  /// The share of its compression by which it may push beyond touching. In a calm pile a contact
  /// keeps its force, even if it has grown too soft for its overlap.
  double spare;

  [[gnu::always_inline]] SoftStart(const Interval& interval, const Contact& contact,
                                   const ContactLoad& load, double substep)
      : compression(load.compression),
        most_recovery(contact.recovers ? contact.fall_speed * interval.duration / 2 : 0),
        slow_parting(contact.fall_speed * substep),
        spare(interval.movers.mover[contact.pair.a].calm ? 1 : 0) {
    if (std::abs(load.substep - substep) * compression > 0)
      compression *= square(substep / load.substep);
  }

  /// The overlap at which a point with this gap starts to push.
  [[nodiscard]] double slack_for(double gap) const {
    const double unforced = -gap - compression;
    const double recovery = std::clamp(kSoftRecovery * unforced, 0.0, most_recovery);
    return std::max(unforced - recovery, -spare * compression);
  }
};

}  // namespace carom
