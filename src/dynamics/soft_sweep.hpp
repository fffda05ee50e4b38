#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/contact.hpp"
#include "dynamics/solver_bodies.hpp"
#include "dynamics/substep_force.hpp"

namespace carom {

/// Solves soft contacts between bodies of any shape, one after the other (Gauss-Seidel), by the law
/// of soft_contact.hpp. A point's two rows are kept as one normal and four levers, and the points
/// of a manifold together, so that each body is read once.
class SoftSweep {
 public:
  /// `members` are the movers of the slots. The points of a manifold must come in order. Also adds
  /// the remembered forces to the bodies' accelerations.
  void load(const Interval& interval, std::span<Contact* const> contacts,
            std::span<const std::uint32_t> members, double substep, SolverBodies& bodies);
  void solve(const Interval& interval, const Kick& kick, SolverBodies& bodies,
             StruckContacts& struck);
  /// Once the kick's velocities are final. After the last one it gives the contacts their loads.
  void record(const Interval& interval, const Kick& kick, const SolverBodies& bodies);

 private:
  /// A direction, with the torque on each body of a force of 1 along it.
  struct Jacobian {
    Vec2 direction;
    double on_a = 0;
    double on_b = 0;

    [[nodiscard]] double speed(const Twist& a, const Twist& b) const {
      return dot(direction, a.linear - b.linear) + on_a * a.angular - on_b * b.angular;
    }
  };

  struct Point {
    Jacobian normal;
    Jacobian tangent;
    double gap = kNever;  // From where it starts to push.
    double slack = 0;     // The overlap at which it does.
    double normal_force = 0;
    double tangent_force = 0;
    double rolling_force = 0;
    double rolling_radius = 0;  // It stays 0 without rolling resistance.
    // As of the last kick.
    double inverse_mass = 0;
    double target = 0;
    double friction = 0;
    bool is_held = false;

    [[nodiscard]] Jacobian rolling() const { return {{}, rolling_radius, rolling_radius}; }
  };

  /// Two discs, or a manifold.
  struct Entry {
    Contact* contact;  // Its first.
    ContactManifold* manifold;
    std::uint32_t a;  // Slots.
    std::uint32_t b;
    Vec2 tiles;
    double radius_a;
    double radius_b;
    Material material;
    double belt_speed;
    double bounce_speed;
    double slow_parting;
    bool damps;
    bool is_one_way;
    bool is_idle = false;  // It bears no load, and is too far apart to take any in this substep.
    std::array<Point, ContactManifold::kPoints> all_points{};

    [[nodiscard]] std::span<Point> points() {
      return {all_points.data(), manifold != nullptr ? all_points.size() : 1};
    }
  };

  class Bodies;

  void prepare(const Interval& interval, const Kick& kick, Entry& entry, Bodies& both,
               StruckContacts& struck) const;
  static void locate(Entry& entry, const Transform& a, const Transform& b);
  static void carry_over(Entry& entry, const Transform& a, const Transform& b);
  static void choose_friction(const Interval& interval, Entry& entry, const Bodies& guessed,
                              std::span<const Twist> incoming);
  static void relax(const Kick& kick, Entry& entry, Bodies& both);
  static void resist_rolling(const Kick& kick, const Entry& entry, Point& point, Bodies& both);
  void note_contacts(const Interval& interval, const Kick& kick);

  ArenaList<Entry> entries_;
  ArenaList<std::uint32_t> shaped_;  // Slots.
  // By slot: as the interval began, and now.
  ArenaList<Vec2> first_turns_;
  ArenaList<Vec2> turns_;
};

}  // namespace carom
