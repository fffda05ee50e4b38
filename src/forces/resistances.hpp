#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "dynamics/substep_force.hpp"
#include "forces/relaxation.hpp"
#include "forces/scope.hpp"

namespace carom {

/// Follows stiff drag, fluids and wind. Each kick solves for the velocity that they leave a body
/// with, if its contacts and rods push as they last did. Those then have the last word, except that
/// constant drag holds what it can, like static friction. It must come after every other force.
class Resistances final : public SubstepForce {
 public:
  void enrol(const Interval& interval, Islands& islands) override;
  bool load(const Interval& interval, std::uint8_t rung) override;
  void accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) override;
  void hold(const Interval& interval, const Kick& kick, SolverBodies& bodies) override;
  void account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) override;
  void account_detour(const Interval& interval, std::uint32_t mover, const Twist& detour) override;

 private:
  /// How a body's velocity is resisted, or its spin, which is then the x of each vector.
  struct Freedom {
    Vec2 reaction{};  // The acceleration that contacts and rods gave it in the last kick.
    // Of the present kick.
    Relaxation relaxation{};
    Vec2 taken{};   // The velocity that constant drag took.
    Vec2 others{};  // The acceleration from all other forces.
    Vec2 pull{};    // And from the media.

    void book(Tally& tally, double mass, Vec2 travel, double more_work) const;
  };

  struct Body {
    std::uint32_t mover = 0;
    bool turns = false;         // It is free to rotate, and shaped or with a drag on its spin.
    bool has_reaction = false;  // If not, that is only a guess.
    bool has_company = false;   // It may pass its resistance on to something, or bounce off it.
    Freedom linear{};
    Freedom angular{};
    // If its forces are measured: how much of the present kick's pull has been told of, as a change
    // in velocity, and the medium that the rest is put down to.
    Vec2 noted{};
    BodyForceType stiffest = BodyForceType::kDrag;
  };

  [[nodiscard]] Body* find(std::uint32_t mover);
  void recall_reactions(const Interval& interval);
  void find_company(const Interval& interval);
  void list_media(const Interval& interval, std::uint32_t mover, const RigidBody& pose,
                  const Twist& velocity, double duration, double time);
  void note_media(const Interval& interval, const Kick& kick, Body& body) const;
  void relax_spin(const Interval& interval, const Kick& kick, SolverBodies& bodies, Body& body);
  static void book(const Interval& interval, const Body& body, const Twist& travel,
                   const Twist& unseen);

  ArenaList<Body> bodies_;
  ArenaList<std::uint32_t> places_;  // In that list, for each mover.
  ByRung<Body*> by_rung_;
  ArenaList<Medium> media_;  // Of one body.
  ArenaList<Medium> spin_media_;
};

}  // namespace carom
