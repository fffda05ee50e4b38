// The one form that every rigid constraint takes: a contact's normal and its friction, a rod, a
// rope.
#pragma once

#include <array>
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

  double target = 0;
  double tolerance = 0;   // A speed.
  double compliance = 0;  // Speed for each impulse.
  double least = -kUnbounded;
  double most = kUnbounded;
  /// Above 0, the bounds are ± this × the impulse of the row before (Coulomb's law).
  double friction = 0;
  double impulse = 0;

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
};

}  // namespace carom
