#include "dynamics/supports.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

#include "base/runs.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {
namespace {

constexpr double kUnbounded = -std::numeric_limits<double>::infinity();
// Several supports of one body are solved in turn until their forces change by less than this
// share.
constexpr double kSettled = 1e-10;
constexpr int kMostRounds = 16;
// Surfaces with a smaller squared sine between them make a channel, and no wedge.
constexpr double kParallel = 1e-10;
// A multiple of a body's speed, which turning on one curve never reaches.
constexpr double kThrown = 2;

}  // namespace

/// One body among its supports, during one kick.
class Supports::Body {
 public:
  Body(const Mover& mover, double radius, const SolverBodies& bodies, double kick, double drift)
      : mover_(mover),
        radius_(radius),
        kick_(kick),
        drift_(drift),
        force_per_speed_(1 / (kick * mover.inverse_mass)),
        position_(bodies.all[mover.slot].position),
        velocity_(bodies.velocities[mover.slot].linear),
        rim_speed_(bodies.velocities[mover.slot].angular * radius) {}

  [[gnu::always_inline]] void settle_on_flat(Support& support) {
    face(support);
    push(support, least_opening_on_flat(support));
    grip(support);
  }

  void settle(std::span<Support> supports) {
    for (Support& support : supports) face(support);
    const bool is_settled = settle_together(supports);
    // Friction, or more than two sides, may use up the rounds with the body still driven into one.
    const auto breaks = [&](const Support& each) { return breaks_through(each); };
    if (!is_settled && std::any_of(supports.begin(), supports.end(), breaks)) velocity_ = {};
    if (is_thrown(supports)) stop(supports);
  }

  [[nodiscard]] Vec2 velocity() const { return velocity_; }
  [[nodiscard]] double rim_speed() const { return rim_speed_; }

 private:
  /// The velocity holds the last kick's force, which now turns with its normal.
  [[gnu::always_inline]] void face(Support& support) {
    const Vec2 old_force = support.force();
    support.near = proximity(support.shape, position_, radius_);
    velocity_ += (support.force() - old_force) * (kick_ * mover_.inverse_mass);
    support.may_bounce = drift_ > 0 && support.normal_force == 0 && !mover_.is_collapsing() &&
                         -dot(velocity_, support.near.normal) > support.bounce_speed;
  }

  bool settle_together(std::span<Support> supports) {
    for (int round = 0; round < kMostRounds; ++round) {
      double change = 0;
      double load = 0;
      for (Support& support : supports) {
        change += push(support, least_opening(support)) + grip(support);
        load += support.normal_force;
      }
      for (std::size_t second = 1; second < supports.size(); ++second) {
        for (Support& first : supports.first(second)) change += wedge(first, supports[second]);
      }
      if (change <= kSettled * load) return true;
    }
    return false;
  }

  /// A curve that closes on another side asks for a speed that grows without bound as they align.
  [[nodiscard]] bool is_thrown(std::span<const Support> supports) const {
    Vec2 unsupported = velocity_;
    double rim = rim_speed_;
    for (const Support& support : supports) {
      unsupported -= support.force() * (kick_ * mover_.inverse_mass);
      rim += support.tangent_force * kick_ * (mover_.inverse_inertia * square(radius_));
    }
    return length_squared(velocity_) >
           square(kThrown) * (length_squared(unsupported) + square(rim));
  }

  void stop(std::span<Support> supports) {
    velocity_ = {};
    rim_speed_ = 0;
    for (Support& support : supports) support.normal_force = support.tangent_force = 0;
  }

  /// These three return how much the force changed.
  [[gnu::always_inline]] double push(Support& support, double opening) {
    const double lacking = opening - dot(velocity_, support.near.normal);
    const double change = std::max(lacking * force_per_speed_, -support.normal_force);
    support.normal_force += change;
    velocity_ += support.near.normal * (change * kick_ * mover_.inverse_mass);
    return std::abs(change);
  }

  [[gnu::always_inline]] double grip(Support& support) {
    const Vec2 tangent = perpendicular(support.near.normal);
    const double slip = dot(velocity_, tangent) - rim_speed_;
    const double limit = support.friction * support.normal_force;
    const double to_stick = support.tangent_force -
                            slip * (force_per_speed_ * (mover_.inverse_inertia > 0 ? 1.0 / 3 : 1));
    const double change = std::clamp(to_stick, -limit, limit) - support.tangent_force;
    support.tangent_force += change;
    velocity_ += tangent * (change * kick_ * mover_.inverse_mass);
    rim_speed_ -= change * kick_ * (mover_.inverse_inertia * square(radius_));
    return std::abs(change);
  }

  /// Two supports that oppose each other would take thousands of rounds to agree, one at a time.
  double wedge(Support& first, Support& second) {
    const double cosine = dot(first.near.normal, second.near.normal);
    const double sine_squared = square(cross(first.near.normal, second.near.normal));
    if (cosine >= 0 || sine_squared < kParallel || first.normal_force + second.normal_force == 0) {
      return 0;
    }
    const double lacks_first = least_opening(first) - dot(velocity_, first.near.normal);
    const double lacks_second = least_opening(second) - dot(velocity_, second.near.normal);
    if (lacks_first == kUnbounded || lacks_second == kUnbounded) return 0;

    const double per_force = kick_ * mover_.inverse_mass;
    double to_first = (lacks_first - cosine * lacks_second) / (sine_squared * per_force);
    double to_second = (lacks_second - cosine * lacks_first) / (sine_squared * per_force);
    // Neither can pull, so go only as far as the first of them to let go.
    double share = 1;
    if (to_first < -first.normal_force) share = first.normal_force / -to_first;
    if (to_second * share < -second.normal_force) share = second.normal_force / -to_second;
    to_first = std::max(to_first * share, -first.normal_force);
    to_second = std::max(to_second * share, -second.normal_force);
    first.normal_force += to_first;
    second.normal_force += to_second;
    velocity_ += (first.near.normal * to_first + second.near.normal * to_second) * per_force;
    return std::abs(to_first) + std::abs(to_second);
  }

  /// The least speed along the normal that ends the drift no deeper in the surface than touching,
  /// or than it is already. This one leaves out any curve, which only matters in a drift.
  [[nodiscard, gnu::always_inline]] double least_opening_on_flat(const Support& support) const {
    const auto& [normal, gap, curvature, facing] = support.near;
    if (support.may_bounce) return kUnbounded;
    if (drift_ == 0) {
      const bool touches = gap <= touch_tolerance(radius_, position_) ||
                           (support.normal_force > 0 && gap <= kStillTouching * radius_);
      return facing && touches ? 0 : kUnbounded;
    }
    if (!facing && (gap < -kDeepestIntoSurface * radius_ ||
                    !proximity(support.shape, position_ + velocity_ * drift_, radius_).facing)) {
      return kUnbounded;
    }
    return -std::max(gap, 0.0) / drift_;
  }

  [[nodiscard]] double least_opening(const Support& support) const {
    const auto& [normal, gap, curvature, facing] = support.near;
    if (curvature == 0 || drift_ == 0 || support.may_bounce) return least_opening_on_flat(support);
    const double room = std::max(gap, 0.0);

    // Sliding moves the body off a post, or into a ring, by the sagitta of its sideways travel.
    const double circle = 1 / curvature - room;  // Its radius: below 0 inside a ring.
    const double sideways = cross(normal, velocity_) * drift_;
    const double half_chord_squared = square(circle) - square(sideways);
    if (half_chord_squared <= 0) return curvature > 0 ? kUnbounded : (-circle - room) / drift_;
    const double sagitta =
        square(sideways) / (circle + std::copysign(std::sqrt(half_chord_squared), circle));
    return -(room + sagitta) / drift_;
  }

  [[nodiscard]] bool breaks_through(const Support& support) const {
    const double sinking = (least_opening(support) - dot(velocity_, support.near.normal)) * drift_;
    return drift_ > 0 && sinking > kSettled * radius_ &&
           sinking - std::min(support.near.gap, 0.0) > kDeepestIntoSurface * radius_;
  }

  const Mover& mover_;
  double radius_;
  double kick_;
  double drift_;
  double force_per_speed_;
  Vec2 position_;
  Vec2 velocity_;
  double rim_speed_;
};

void Supports::load(const Interval& interval, std::span<Contact* const> contacts, double substep,
                    SolverBodies& bodies) {
  restart_all(interval.arena, supports_, struck_);
  supports_.reserve(contacts.size());
  for (const Contact* contact : contacts) {
    const Mover& mover = interval.movers.mover[contact->pair.a];
    const Path& path = interval.movers.path[contact->pair.a];
    const Surface& surface = interval.neighbours.surface(contact->pair.b);
    Shape shape = surface.shape;
    shape.origin += interval.wrapping.offset(contact->pair.image);
    const Material material = combined(mover.material, surface.material);
    supports_.push_back(
        {contact->pair, shape, material.friction, contact->bounce_speed_in(interval, substep),
         surface.target.kind == Target::Kind::kBounds, !interval.damps(material) && !mover.limp,
         proximity(shape, path.arc.position, path.radius), contact->load.normal_force,
         contact->load.tangent_force});
    bodies.accelerations[mover.slot] += supports_.back().response(mover, path.radius);
  }
}

Supports::Totals Supports::solve(const Interval& interval, double kick, double drift,
                                 SolverBodies& bodies) {
  Totals totals;
  const auto mover_of = [](const Support& support) { return support.pair.a; };
  for_each_run(std::span(supports_), mover_of, [&](std::span<Support> supports) {
    if (!interval.movers.mover[supports[0].pair.a].is_substepped()) return;
    if (supports.size() == 1 && supports[0].shape.is_flat()) {
      solve_body<true>(interval, supports.first(1), kick, drift, bodies, totals);
    } else {
      solve_body<false>(interval, supports, kick, drift, bodies, totals);
    }
  });
  return totals;
}

/// The usual case is compiled apart, so that its Body can stay in registers.
template <bool kIsOnOneFlat>
inline void Supports::solve_body(const Interval& interval, std::span<Support> supports, double kick,
                                 double drift, SolverBodies& bodies, Totals& totals) {
  const Mover& mover = interval.movers.mover[supports[0].pair.a];
  Body body(mover, interval.movers.path[supports[0].pair.a].radius, bodies, kick, drift);
  if constexpr (kIsOnOneFlat) {
    body.settle_on_flat(supports[0]);
  } else {
    // Each two of them are tried as a wedge.
    if (supports.size() > 4)
      interval.budget.spend(std::uint64_t{supports.size()} * supports.size());
    body.settle(supports);
  }
  const double radius = interval.movers.path[supports[0].pair.a].radius;
  bodies.velocities[mover.slot] = {body.velocity(), body.rim_speed() / radius};
  const Vec2 mean_velocity = bodies.mean_velocities()[mover.slot].linear;
  const double mean_rim_speed = bodies.mean_velocities()[mover.slot].angular * radius;
  for (Support& support : supports) {
    const double slip = cross(support.near.normal, mean_velocity) - mean_rim_speed;
    totals.friction_heat -= support.tangent_force * slip * kick;
    const double work = support.normal_force * dot(support.near.normal, mean_velocity) * kick;
    support.work += work;
    (support.is_elastic ? totals.elastic_work : totals.inelastic_work) += work;
    if (support.may_bounce) struck_.push_back(support.pair);
    if (support.is_bounds) totals.bounds_impulse += support.normal_force * kick;
  }
}

void Supports::take_struck(ArenaList<Pair>& pairs) {
  for (const Pair& pair : struck_) pairs.push_back(pair);
  struck_.clear();
}

void Supports::store(const Interval& interval, ContactMemory& memory) const {
  for (const Support& support : supports_) {
    if (support.normal_force > 0 && interval.movers.mover[support.pair.a].is_substepped()) {
      memory.note(ContactMemory::key_of_surface(interval, support.pair),
                  {support.normal_force, support.tangent_force});
    }
  }
}

}  // namespace carom
