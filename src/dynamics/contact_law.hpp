// What a lasting contact between two moving bodies is made of. contact_law-inl.hpp solves one.
#pragma once

namespace carom {

// A contact is a spring of stiffness kStiffness · m / substep², with a damper. Much stiffer, and
// one pass in each substep could not carry news through a heap fast enough to damp it.
constexpr double kStiffness = 0.5;
// The share of a contact's force that is forgotten in each substep, which is what damps it.
constexpr double kLeak = 0.04;
// The share of its overlap that it tries to undo in each substep. At rest the two balance at
// kStiffness.
constexpr double kPushOut = kStiffness * kLeak / (1 - kLeak);

/// One contact, or with arrays for `Value` one in each lane. Its forces are those on its first
/// body, divided by `mass`.
template <typename Value>
struct ContactTerms {
  Value offset_x, offset_y;  // To add to the difference of its bodies' positions.
  Value reach;               // The distance at which it starts to push.
  Value mass;                // Reduced.
  Value share_a, share_b;    // That mass over each body's own.
  Value rim_share_a, rim_share_b;
  Value tangent_share;  // The same, over the mass that resists slipping.
  Value friction;
  Value slow_parting;  // In a substep. It lets go beyond this plus slow_release × its overlap.
  Value bounce_speed;  // The closing speed beyond which it leaves a blow to the impact loop.
  // As of the last kick.
  Value distance;
  Value force_x, force_y;
  Value normal_force, tangent_force;
};

/// What sets a contact's reach as an interval begins.
template <typename Value>
struct ContactRest {
  Value touching;       // The distance at which its bodies touch.
  Value most_recovery;  // How much overlap that no force made it may hand back.
  Value spare;          // The share of its compression by which it may reach beyond touching.
};

/// One Gauss-Seidel pass, which turns last kick's forces into this kick's.
struct ContactPass {
  double substep;
  double kick;  // A substep, or half of one at either end of the interval.
  double slow_release;
  bool is_last;     // Of this kick.
  bool may_bounce;  // If so, a contact that is about to be struck is left out for this substep.
};

struct ContactTotals {
  double friction_heat = 0;
  double virial = 0;  // Impulse × distance.
};

}  // namespace carom
