#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/contact_memory.hpp"
#include "dynamics/substep_force.hpp"
#include "joints/strand.hpp"

namespace carom {

/// A batch's lasting contacts between discs and solid links. Each is a contact as in
/// contact_kernel.hpp, with a point of the link, shared between its ends, for the second body.
class LinkContacts {
 public:
  struct Totals {
    double friction_heat = 0;
    double driver_work = 0;  // And that of parting what the user placed.
  };

  /// Also adds the remembered forces to the bodies' accelerations.
  void load(const Interval& interval, std::uint8_t rung, SolverBodies& bodies);
  void solve(const Kick& kick, SolverBodies& bodies);
  Totals account(const Kick& kick, SolverBodies& bodies) const;
  [[nodiscard]] bool empty() const { return touches_.empty(); }
  void store(const Interval& interval, ContactMemory& memory) const;

 private:
  /// How an impulse on the disc acts on each of the disc and the two ends.
  struct Line {
    std::array<Vec2, 3> linear;
    std::array<double, 3> rim{};
    double force = 0;
  };
  struct Touch {
    std::array<Grip, 3> grips;
    std::uint32_t pair = 0;
    std::uint32_t slot = 0;  // Of a body that moves.
    double friction = 0;
    double bounce_speed = 0;
    double fall_speed = 0;
    double reach = 0;    // The distance at which it starts to push.
    double parting = 0;  // The speed at which that grows, to undo an overlap that the user made.
    double distance = 0;
    double substep = 0;
    Line normal{};
    Line tangent{};

    void aim(const SolverBodies& bodies);
    void push(FreedomColumn& column, const Line& line, double amount) const;
    [[nodiscard]] double speed_of(std::size_t party, const auto& velocity, const Line& line) const;
    [[nodiscard]] double speed(const auto& velocity, const Line& line) const;
    [[nodiscard]] double lightness(const Line& line) const;
  };

  static void solve(Touch& touch, const Kick& kick, SolverBodies& bodies);

  ArenaList<Touch> touches_;
};

}  // namespace carom
