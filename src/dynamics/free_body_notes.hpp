// How the solvers tell the FreeBodies of their impulses.
#pragma once

#include <cstdint>

#include "dynamics/contact.hpp"
#include "dynamics/row.hpp"

namespace carom {

/// What one point of a contact or an impact gives its first body. The second gets the opposite.
struct PairImpulse {
  Vec2 normal{};  // Toward the first.
  double along = 0;
  double across = 0;  // Along perpendicular(normal).
  // These are for shapes alone, as those of discs follow from the normal.
  Vec2 arm_a{};
  Vec2 arm_b{};
  double share = 0;  // Of the way along a link.
};

inline bool is_measured(const Interval& interval, std::uint32_t mover) {
  return interval.state.free_bodies.measures(interval.movers.mover[mover].row);
}

/// Whether either of its bodies is. It is not on a link.
inline bool is_measured(const Interval& interval, const Contact& contact) {
  return is_measured(interval, contact.pair.a) ||
         (contact.kind == Contact::Kind::kBodies && is_measured(interval, contact.pair.b));
}

/// The arm whose cross product with the normal is `lever`, and whose dot product is `height`.
constexpr Vec2 arm_from(Vec2 normal, double lever, double height) {
  return normal * height - perpendicular(normal) * lever;
}

void note_contact(const Interval& interval, Contact::Kind kind, const Pair& pair,
                  const PairImpulse& impulse);

/// `row` is from LinkShape::linearize().
inline void note_pull(const Interval& interval, std::uint32_t link, const Row& row,
                      double impulse) {
  FreeBodies& free_bodies = interval.state.free_bodies;
  if (!free_bodies.any()) return;
  for (const std::size_t end : {0U, 1U}) {
    free_bodies.add_pull(interval.graph.edge(link).rows[end], link,
                         row.all_terms[end].jacobian.linear, impulse);
  }
}

}  // namespace carom
