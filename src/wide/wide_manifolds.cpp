#include "wide/wide_manifolds.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "dynamics/free_body_notes.hpp"
#include "dynamics/soft_contact.hpp"
#include "wide/hull_kernel.hpp"

namespace carom {
namespace {

/// What one lane of FoundPoints holds, in the world's units.
struct Touch {
  static constexpr ManifoldPoint kNoPoint{{}, kNever, {}, {}};

  std::array<ManifoldPoint, 2> points{kNoPoint, kNoPoint};
  double separation = 0;
};

Touch touch_of_parts(ContactManifold& manifold, const SubstepMotion& first,
                     const SubstepMotion& second, double substep) {
  const auto body_of = [](const SubstepMotion& it) {
    return RigidBody{it.arc.position, it.rotation.angle};
  };
  const MovingFrame a{manifold.frame_a(body_of(first)), first.arc.velocity, first.rotation.spin};
  const MovingFrame b{manifold.frame_b(body_of(second)), second.arc.velocity, second.rotation.spin};
  if (manifold.is_stale(manifold.drift(a, b, substep))) manifold.find_features(a, b, substep);
  Touch touch{.separation = manifold.separation() / 2};  // Or it would be stale.
  for (std::uint32_t point = 0; point < manifold.count(); ++point)
    touch.points[point] = manifold.locate(point, a, b);
  return touch;
}

/// Beside the end of a face it is the post that matters, unless the disc is about to slide on.
Touch touch_of_disc(const Shape& surface, const Arc& disc, double radius, double substep) {
  const Proximity near = proximity(surface, disc.position, radius);
  Touch touch{.separation = near.gap};
  if (near.facing || (near.gap > -kDeepestIntoSurface * radius &&
                      proximity(surface, disc.position_at(substep), radius).facing)) {
    touch.points[0] = {near.normal, near.gap, near.normal * -radius, {}};
  }
  return touch;
}

/// Around a curve the points' normals differ. Their mean by load gives the right resultant.
Vec2 shared_normal(const Touch& touch, double first_load, double second_load) {
  const auto& [first, second] = touch.points;
  if (first.normal != second.normal && first_load > 0 && second_load > 0) {
    const Vec2 sum = first.normal * first_load + second.normal * second_load;
    if (sum != Vec2{}) return sum / length(sum);
  }
  return second.gap < first.gap ? second.normal : first.normal;
}

}  // namespace

class WideManifolds::Finder final : public PointFinder {
 public:
  Finder(const Interval& interval, const WideManifolds& owner, WideBodies& bodies)
      : interval_(&interval), owner_(&owner), bodies_(&bodies) {}

  [[nodiscard]] Manifolds manifolds() const {
    return {owner_->blocks_, owner_->starts_.data(), this, owner_->kind_ == Kind::kSupports,
            owner_->kind_ == Kind::kFarHulls};
  }

  void find(std::size_t index, FoundPoints& found) const override {
    const ManifoldBlock& block = owner_->blocks_[index];
    if (owner_->kind_ == Kind::kHulls || owner_->kind_ == Kind::kFarHulls) {
      if (owner_->kind_ == Kind::kHulls && index + 1 < owner_->blocks_.size())
        prefetch_hulls(owner_->blocks_[index + 1]);
      return find_points_of_hulls(block, owner_->starts_[index], bodies_->columns(), found);
    }
    for (std::size_t lane = 0; lane < kSeats; ++lane)
      put(touch_of(owner_->by_seat_[index * kSeats + lane]), block, {lane}, found);
  }

 private:
  void prefetch_hulls(const WideBlock& block) const {
    const Hull* const* const hulls = bodies_->columns().hull;
    for (std::size_t lane = 0; lane < kSeats; ++lane) {
      prefetch_all(hulls[block.a[lane] / WideBlock::kFloatsPerQuad]);
      prefetch_all(hulls[block.b[lane] / WideBlock::kFloatsPerQuad]);
    }
  }

  [[nodiscard]] Touch touch_of(const Contact* contact) const {
    if (contact == nullptr) return {};
    const Pair& pair = contact->pair;
    const bool is_support = owner_->kind_ == Kind::kSupports;
    if (bodies_->has_left(pair.a) || (!is_support && bodies_->has_left(pair.b))) return {};
    const double substep = bodies_->units().time;
    const SubstepMotion a = bodies_->guessed_motion_of(*interval_, pair.a);
    if (contact->manifold == nullptr) {
      return touch_of_disc(interval_->neighbours.surface(pair.b).shape,
                           a.arc.relative_to(interval_->wrapping.offset(pair.image)),
                           interval_->movers.path[pair.a].radius, substep);
    }
    return touch_of_parts(
        *contact->manifold, a,
        is_support ? SubstepMotion{} : bodies_->guessed_motion_of(*interval_, pair.b), substep);
  }

  void put(const Touch& touch, const ManifoldBlock& block, const Lane& lane,
           FoundPoints& found) const {
    const double scale = bodies_->units().per_length;
    const double scale_b = owner_->kind_ == Kind::kSupports ? 0 : scale;
    const Vec2 normal =
        shared_normal(touch, block.points[0].force[lane.index], block.points[1].force[lane.index]);
    lane.put(found.normal_x, normal.x);
    lane.put(found.normal_y, normal.y);
    lane.put(found.separation, touch.separation * scale);
    for (std::size_t index = 0; index < 2; ++index) {
      const auto& [own_normal, gap, arm_a, arm_b] = touch.points[index];
      FoundPoints::Point& point = found.points[index];
      lane.put(point.gap, std::min<double>(gap * scale, FoundPoints::kNoPoint));
      lane.put(point.lever_a, cross(arm_a, own_normal) * scale);
      lane.put(point.lever_b, cross(arm_b, own_normal) * scale_b);
      lane.put(point.height_a, dot(arm_a, own_normal) * scale);
      lane.put(point.height_b, dot(arm_b, own_normal) * scale_b);
    }
  }

  const Interval* interval_;
  const WideManifolds* owner_;
  WideBodies* bodies_;
};

void WideManifolds::pack(const Packer& packer) {
  const Interval& interval = packer.interval;
  const WideUnits units = packer.bodies.units();
  const auto fill = [&](const Contact& contact, Vec2 offset, const Lane& lane, ManifoldBlock& block,
                        ManifoldStart& start) {
    static constexpr ContactLoad kNoLoad;
    const ContactLoad& first = contact.load;
    const ContactLoad& second = contact.second_load() != nullptr ? *contact.second_load() : kNoLoad;
    const SoftStart soft(interval, contact, first, units.time);
    // By the rounded mass, so that packing a stored load gives back the very bits it came from.
    const double per_force = 1 / (block.mass[lane.index] * units.force);
    lane.put(block.points[0].force, first.normal_force * per_force);
    lane.put(block.points[1].force, second.normal_force * per_force);
    lane.put(block.points[0].gap, -soft.compression * units.per_length);
    lane.put(block.points[1].gap,
             -SoftStart(interval, contact, second, units.time).compression * units.per_length);
    lane.put(block.tangent_force, (first.tangent_force + second.tangent_force) * per_force);
    lane.put(block.friction, std::min(contact.material(interval).friction, WideUnits::kLargest));
    lane.put(block.slow_parting, soft.slow_parting * units.per_length);
    const bool is_on_bounds =
        kind_ == Kind::kSupports &&
        interval.neighbours.surface(contact.pair.b).target.kind == Target::Kind::kBounds;
    lane.put(block.tallied, is_on_bounds ? block.mass[lane.index] : 0);

    lane.put(start.offset_x, offset.x * units.per_length);
    lane.put(start.offset_y, offset.y * units.per_length);
    lane.put(start.thickness, contact.radius(interval) * units.per_length);
    lane.put(start.most_recovery, soft.most_recovery * units.per_length);
    lane.put(start.spare, soft.spare);
    lane.put(start.bounce_speed, contact.bounce_speed_in(interval, units.time) * units.per_speed);
  };
  Seating::pack(packer, blocks_, starts_, fill);
}

void WideManifolds::begin(const Interval& interval, WideBodies& bodies) {
  struck_.restart(interval.arena);
  resume_manifolds(Finder(interval, *this, bodies).manifolds(), bodies.columns());
}

WideTotals WideManifolds::solve(const Interval& interval, const WidePass& pass,
                                WideBodies& bodies) {
  return solve_manifolds(Finder(interval, *this, bodies).manifolds(), pass, bodies.columns(),
                         struck_);
}

void WideManifolds::hand_over(const Interval& interval, StruckContacts& struck) {
  Seating::hand_over(interval, struck, blocks_);
}

double WideManifolds::driver_power(const Interval& interval, const SolverBodies& guests) const {
  return Seating::driver_power(interval, guests, [&](std::size_t index, std::size_t lane) {
    const ManifoldBlock& block = blocks_[index];
    const double mass = block.mass[lane];
    const Vec2 normal{block.normal_x[lane], block.normal_y[lane]};
    const double friction = block.tangent_force[lane] * mass;
    LaneLoad load{perpendicular(normal) * friction, block.tangent_lever_a[lane] * friction,
                  block.tangent_lever_b[lane] * friction};
    for (const ManifoldBlock::Point& point : block.points) {
      const double force = point.force[lane] * mass;
      load.force += normal * force;
      load.on_rim_a += point.lever_a[lane] * force;
      load.on_rim_b += point.lever_b[lane] * force;
    }
    return load;
  });
}

void WideManifolds::note_contacts(const Interval& interval, double impulse) {
  for (MeasuredSeat& measured : measured_seats(interval)) {
    const std::uint32_t seat = measured.seat;
    const ManifoldBlock& block = blocks_[seat / kSeats];
    const std::size_t lane = seat % kSeats;
    const auto& [first, second] = block.points;
    const double along = static_cast<double>(first.force[lane]) + second.force[lane];
    if (along == 0) continue;
    const Contact& contact = *by_seat_[seat];
    const Vec2 normal{block.normal_x[lane], block.normal_y[lane]};
    const double share = second.force[lane] / along;
    const auto arm_on = [&](std::uint32_t mover, double lever, double other, double height) {
      return arm_from(normal, lever + (other - lever) * share, height) *
             interval.movers.path[mover].radius;
    };
    const double scale = block.mass[lane] * impulse;
    PairImpulse blow{normal, along * scale, block.tangent_force[lane] * scale,
                     arm_on(contact.pair.a, first.lever_a[lane], second.lever_a[lane],
                            block.tangent_lever_a[lane])};
    if (kind_ != Kind::kSupports) {
      blow.arm_b = arm_on(contact.pair.b, first.lever_b[lane], second.lever_b[lane],
                          block.tangent_lever_b[lane]);
    }
    measured.add(blow);
  }
}

void WideManifolds::finish(const WideUnits& units, const LoadHomes& homes) const {
  for (std::size_t index = 0; index < contacts_.size(); ++index) {
    Contact& contact = *contacts_[index];
    const ManifoldBlock& block = blocks_[seats_[index] / kSeats];
    if (kind_ == Kind::kFarHulls && block.is_idle) continue;  // It has no load, and had none.
    const std::size_t lane = seats_[index] % kSeats;
    const double scale = block.mass[lane] * units.force;
    const auto& [first, second] = block.points;
    // The points share the friction as they share the load.
    const double rub =
        block.tangent_force[lane] / (static_cast<double>(first.force[lane]) + second.force[lane] +
                                     std::numeric_limits<float>::min());
    const auto load_of = [&](const ManifoldBlock::Point& point) {
      const double force = point.force[lane] * scale;
      return ContactLoad::of(force, force * rub, -point.gap[lane] * units.length, units.time);
    };
    homes.first(contact) = load_of(first);
    if (contact.second_load() != nullptr) homes.second(contact) = load_of(second);
  }
}

}  // namespace carom
