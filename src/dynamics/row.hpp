// The one form that every rigid constraint takes: a contact's normal and its friction, a rod, a
// rope.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "base/assert.hpp"
#include "base/vec2.hpp"

namespace carom {

/// A value for each of a body's three degrees of freedom, such as its velocity and its spin.
struct Twist {
  Vec2 linear;
  double angular = 0;

  constexpr Twist& operator+=(const Twist& other) { return *this = *this + other; }
  friend constexpr Twist operator+(const Twist& a, const Twist& b) {
    return {a.linear + b.linear, a.angular + b.angular};
  }
  friend constexpr Twist operator-(const Twist& a, const Twist& b) {
    return {a.linear - b.linear, a.angular - b.angular};
  }
  friend constexpr Twist operator*(const Twist& a, double factor) {
    return {a.linear * factor, a.angular * factor};
  }
  friend constexpr double dot(const Twist& a, const Twist& b) {
    return dot(a.linear, b.linear) + a.angular * b.angular;
  }
};

/// Body 0 of every solver. It never moves, and stands for all that is fixed.
constexpr std::uint32_t kGround = 0;

/// One scalar constraint on the velocities v. Its impulse λ acts along its Jacobian J, and makes
///
///     J·v + compliance·λ = target
///
/// unless that would take it past a bound. J·v is the row's *speed*: that at which a gap opens.
struct Row {
  static constexpr double kUnbounded = std::numeric_limits<double>::infinity();

  struct Term {
    std::uint32_t body = kGround;
    Twist jacobian;
  };

  /// Each on another body. A disc on a solid link takes three.
  std::array<Term, 3> all_terms{};
  std::uint32_t term_count = 0;
  std::uint32_t after_normal = 1;  // See `friction`.

  double target = 0;
  double drive = 0;       // The part of that which a belt or a motor imposes, and so does work.
  double tolerance = 0;   // A speed.
  double compliance = 0;  // Speed for each impulse.
  double least = -kUnbounded;
  double most = kUnbounded;
  /// Above 0, the bounds are ± this × the impulse of its normal (Coulomb's law). That is
  /// `after_normal` rows before it, and only others that it bounds lie between.
  double friction = 0;
  double impulse = 0;
  // See RigidBodies::weigh().
  double inverse_mass = 0;  // The speed that an impulse of 1 gives it, its compliance included.
  double mass = 0;

  void add_term(std::uint32_t body, const Twist& jacobian) {
    if (body == kGround) return;
    CAROM_ASSERT(term_count < all_terms.size());
    all_terms[term_count++] = {body, jacobian};
  }
  /// For a push along `direction`, at `arm` from the body's centre of mass.
  void add_term(std::uint32_t body, Vec2 direction, Vec2 arm) {
    add_term(body, {direction, cross(arm, direction)});
  }
  void bound(double at_least, double at_most) {
    least = at_least;
    most = at_most;
  }

  [[nodiscard]] std::span<const Term> terms() const { return {all_terms.data(), term_count}; }
  /// `velocities` are anything that gives a Twist for a body.
  [[nodiscard]] double speed(const auto& velocities) const {
    double sum = 0;
    for (const auto& [body, jacobian] : terms()) sum += dot(jacobian, velocities[body]);
    return sum;
  }

  /// The speed that it lacks.
  [[nodiscard]] double shortfall(std::span<const Twist> velocities) const {
    return target - speed(velocities) - compliance * impulse;
  }

  /// Whether changing to this impulse would change its speed by no more than its tolerance.
  [[nodiscard]] bool is_near(double other_impulse) const {
    // A speed is no more exact than this share of what the row's own impulse adds to it.
    constexpr double kRounding = 1e-14;
    const double change = std::abs(other_impulse - impulse) - kRounding * std::abs(other_impulse);
    return !(change * inverse_mass > tolerance);
  }
};

struct ImpulseBounds {
  double least;
  double most;
};

inline ImpulseBounds bounds_of(std::span<const Row> rows, std::size_t index) {
  if (rows[index].friction == 0) return {rows[index].least, rows[index].most};
  const double limit = rows[index].friction * rows[index - rows[index].after_normal].impulse;
  return {-limit, limit};
}

/// The impulse that solves one row, with the others as they are.
inline double relaxed_impulse(std::span<const Row> rows, std::size_t index,
                              std::span<const Twist> velocities) {
  const auto [least, most] = bounds_of(rows, index);
  if (least == most) return least;
  const Row& row = rows[index];
  return std::min(std::max(row.impulse + row.shortfall(velocities) * row.mass, least), most);
}

}  // namespace carom
