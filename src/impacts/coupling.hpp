#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "dynamics/interval.hpp"

namespace carom {

class Frame;
class Hit;
class LastingContacts;

/// A value for each of a mover's degrees of freedom.
struct Lever {
  std::uint32_t mover = 0;
  Vec2 linear;
  double rim = 0;
};

/// An impulse along one direction that reaches more than two free discs: through rods, or the ends
/// of a link. All values are for an impulse of 1.
struct Thrust {
  struct Share {
    std::uint32_t link;
    double impulse;
  };
  /// What rods do by bearing it while they open, as they do if they reel or give.
  struct Work {
    Frame* frame;
    double amount;
  };

  ArenaList<Lever> levers;    // How it acts on the bodies that it touches.
  ArenaList<Lever> response;  // How velocities change. A mover may be listed more than once.
  ArenaList<Share> shares;    // What rods take.
  ArenaList<Work> rod_work;
  double inverse_mass = 0;  // How much speed() changes.
  double driver_work = 0;

  [[nodiscard]] double speed(const Movers& movers) const {
    double sum = 0;
    for (const auto& [mover, linear, rim] : levers) {
      sum += dot(linear, movers.path[mover].arc.velocity) + rim * movers.mover[mover].rim_speed;
    }
    return sum;
  }

  void apply(Movers& movers, double impulse) const {
    for (const auto& [mover, linear, rim] : response) {
      movers.path[mover].arc.velocity += linear * impulse;
      movers.mover[mover].rim_speed += rim * impulse;
    }
  }

  /// Books the tensions and the drivers' work.
  void account(const Interval& interval, double impulse) const;
};

struct Coupling {
  explicit Coupling(Arena& arena);

  Thrust normal;
  Thrust tangent;  // Empty without friction.

  /// Whether the hit involves anything but free discs and surfaces.
  static bool is_needed(const Interval& interval, const Hit& hit);
  /// Also gives every body that responds a path whose time 0 is now.
  void build(const Interval& interval, LastingContacts& contacts, const Hit& hit, double now);
};

}  // namespace carom
