#include "state/free_bodies.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "base/room.hpp"
#include "state/frames.hpp"
#include "state/link_geometry.hpp"
#include "state/state.hpp"

namespace carom {
namespace {

// Normals of one thing that are within 15 degrees are of one contact, which has moved along it.
constexpr double kSameContact = 0.966;
// Any more on one body are summed by type, or a piston would have one for each molecule.
constexpr int kMostForces = 48;
constexpr std::uint64_t kAllOthers = ~std::uint64_t{0};
constexpr std::size_t kUsualForces = 8;
// Shares of a body's forces, and of the force that would stop it in a step, that are rounding.
constexpr double kForceRounding = 1e-11;
constexpr double kMomentumRounding = 1e-15;
// How readily a force turns to take up what is unexplained, against how readily it grows.
constexpr double kTurning = 1e-3;
// Likewise, how readily friction that no solver told of does.
constexpr double kUntold = 1e9;

bool is_reaction(BodyForceType type) {
  return type == BodyForceType::kNormal || type == BodyForceType::kFriction ||
         type == BodyForceType::kTension || type == BodyForceType::kJoint;
}

/// Where a force must act to have this torque, or as near to that as the body reaches.
Vec2 arm_of_push(const Push& push, double radius) {
  const double size = length(push.force);
  if (size == 0) return {};
  return perpendicular(push.force / size) * -std::clamp(push.torque / size, -radius, radius);
}

Vec2 arm_of_end(const Bodies& bodies, std::uint32_t row, const LinkEnd& end) {
  return arm_to(bodies.geometry[row].get(), end.at, bodies.motion[row].angle);
}

/// How far the body that a link ends on, if any, went in the step.
Vec2 travel_of_end(const Bodies& bodies, const LinkEnd& end) {
  const auto row = bodies.find(end.body);
  return row ? bodies.motion[*row].position - bodies.previous[*row].position : Vec2{};
}

/// That in which it pulls on one end, in the middle of the step.
Vec2 direction_of_pull(const State& state, const Link& link, bool on_first) {
  const Segment leg = leg_of(state, link, on_first ? 0 : leg_count(link) - 1);
  Vec2 span = leg.to - leg.from;
  if (on_first || !link.through) span += travel_of_end(state.bodies, link.from) / 2;
  if (!on_first || !link.through) span -= travel_of_end(state.bodies, link.to) / 2;
  return span == Vec2{} ? Vec2{} : span * ((on_first ? 1 : -1) / length(span));
}

}  // namespace

std::span<const ActingForce> FreeBodies::on(BodyId body) const {
  const auto [first, end] =
      std::equal_range(last.begin(), last.end(), ActingForce{body},
                       [](const ActingForce& a, const ActingForce& b) { return a.body < b.body; });
  return {first, end};
}

void FreeBodies::begin(const State& state) {
  if (followed_.empty()) return;
  const Bodies& bodies = state.bodies;
  subjects_.clear();
  sums_.clear();
  make_room(subjects_, followed_.size());
  make_room(sums_, kUsualForces * followed_.size());
  refill(places_, bodies.rows(), kNone);
  lacks_friction_ = false;
  for (const BodyId body : followed_) {
    const std::uint32_t row = bodies.find(body).value();
    const Matter& matter = bodies.matter[row];
    if (!matter.is_free() || !bodies.is_awake(row)) continue;
    places_[row] = static_cast<std::uint32_t>(subjects_.size());
    subjects_.push_back({row, bodies.motion[row].velocity});
    const Push& push = bodies.push[row];
    add(row, BodyForceType::kApplied, push.force / state.settings.rate,
        arm_of_push(push, matter.radius));
  }
}

/// Each body's are in order of their types, and then as they first came.
FreeBodies::Sum& FreeBodies::sum_for(std::size_t row, BodyForceType type, std::uint64_t source,
                                     Vec2 normal) {
  Subject& subject = subjects_[places_[row]];
  std::uint32_t before = kNone;
  std::uint32_t others = kNone;
  int count = 0;
  for (std::uint32_t at = subject.first_sum; at != kNone && sums_[at].type <= type;
       at = sums_[at].next) {
    before = at;
    Sum& sum = sums_[at];
    if (sum.type != type) continue;
    if (sum.source == source && (normal == Vec2{} || dot(sum.normal, normal) > kSameContact))
      return sum;
    if (sum.source == kAllOthers) others = at;
    ++count;
  }
  if (others != kNone) return sums_[others];

  const auto added = static_cast<std::uint32_t>(sums_.size());
  const std::uint32_t next =
      std::exchange(before == kNone ? subject.first_sum : sums_[before].next, added);
  make_room(sums_, sums_.size() + 1);
  return sums_.emplace_back(Sum{type, next, count < kMostForces ? source : kAllOthers});
}

void FreeBodies::add(std::size_t row, BodyForceType type, Vec2 impulse, Vec2 arm,
                     std::uint64_t source) {
  if (!measures(row) || impulse == Vec2{}) return;
  Sum& sum = sum_for(row, type, source, {});
  const double weight = largest_component(impulse);
  sum.impulse += impulse;
  sum.arms += arm * weight;
  sum.weight += weight;
}

/// Friction acts at the centre of pressure too.
void FreeBodies::add_contact(std::size_t row, const ContactImpulse& contact) {
  if (!measures(row) || contact.along <= 0) return;
  const auto add_part = [&](BodyForceType type, Vec2 impulse) {
    Sum& sum = sum_for(row, type, contact.other, contact.normal);
    sum.normal = contact.normal;
    sum.impulse += impulse;
    sum.arms += contact.arm * contact.along;
    sum.weight += contact.along;
  };
  add_part(BodyForceType::kNormal, contact.normal * contact.along);
  add_part(BodyForceType::kFriction, perpendicular(contact.normal) * contact.across);
}

/// The weight of a link's sum is its own impulse so far, which is negative for a push.
void FreeBodies::add_pull(std::size_t row, std::uint32_t link, Vec2 direction, double impulse) {
  if (!measures(row)) return;
  Sum& sum = sum_for(row, BodyForceType::kTension, link, {});
  sum.impulse += direction * impulse;
  sum.weight += impulse;
}

void FreeBodies::add_impacts_of_gas(const State& state, bool had_friction) {
  lacks_friction_ = had_friction;
  for (const Impact& impact : state.impacts.in_order()) {
    for (const auto& [own, other, side] :
         {std::tuple(&impact.a, &impact.b, 1.0), std::tuple(&impact.b, &impact.a, -1.0)}) {
      const auto row = state.bodies.find(own->body);
      if (!row || !measures(*row)) continue;
      const Vec2 normal = impact.normal * side;
      add_contact(*row, {other->body ? other->body.value : ~other->wall.value, normal,
                         impact.impulse, 0, normal * -state.bodies.matter[*row].radius});
    }
  }
}

/// Joints keep their own means. So do the threads of a cloth, but without their directions.
void FreeBodies::add_connections(const State& state, std::uint32_t row) {
  const Bodies& bodies = state.bodies;
  const BodyId body = bodies.identity[row].id;
  const double duration = 1 / state.settings.rate;
  for (const LinkId id : state.links.at(body)) {
    const std::uint32_t at = state.links.find(id).value();
    const Link& link = state.links.all[at];
    const bool is_first = link.from.body == body;
    Sum& sum = sum_for(row, BodyForceType::kTension, at, {});
    if (sum.source == kAllOthers) continue;
    const double untold =
        std::min(state.links.load[at].tension, link.strength) * duration - sum.weight;
    sum.impulse += direction_of_pull(state, link, is_first) * untold;
    sum.arms = arm_of_end(bodies, row, is_first ? link.from : link.to);
    sum.weight = 1;
  }
  for (const JointId id : state.joints.at(body)) {
    const std::uint32_t at = state.joints.find(id).value();
    const Joint& joint = state.joints.all[at];
    const Vec2 impulse = state.joints.load[at].force * duration;
    if (joint.to.body == body) {
      add(row, BodyForceType::kJoint, impulse, arm_of_end(bodies, row, joint.to), at);
    } else {
      add(row, BodyForceType::kJoint, -impulse,
          position_of(state, joint.to) + joint.shift - bodies.motion[row].position, at);
    }
  }
}

void FreeBodies::list_share(const ActingForce& acting) {
  const double size = length(acting.force);
  const bool gives = size > 0 && is_reaction(acting.type);
  make_room(shares_, shares_.size() + 1);
  shares_.push_back(gives ? Share{acting, acting.force / size, size} : Share{acting});
}

void FreeBodies::list_shares(const State& state, const Subject& subject) {
  const BodyId body = state.bodies.identity[subject.row].id;
  const double rate = state.settings.rate;
  list_share({body, BodyForceType::kWeight,
              state.gravity_on(subject.row) * state.bodies.matter[subject.row].mass});
  for (std::uint32_t at = subject.first_sum; at != kNone; at = sums_[at].next) {
    const Sum& sum = sums_[at];
    list_share(
        {body, sum.type, sum.impulse * rate, sum.weight != 0 ? sum.arms / sum.weight : Vec2{}});
    if (!lacks_friction_ || sum.type != BodyForceType::kFriction) continue;
    shares_.back().direction = perpendicular(sum.normal);
    shares_.back().give = kUntold * sum.weight * rate;
  }
}

/// What the solvers tell of may fall short of the change in momentum: some work in single precision
/// or on positions, a body may leave a contact between two kicks, and sleep takes the last of its
/// speed. All of that is the doing of what holds the body. So those forces make it up, with the
/// least change for their sizes.
void FreeBodies::balance(Vec2 net_force) {
  Vec2 shortfall = net_force;
  double sizes = 0;
  double gives = 0;
  for (const Share& share : shares_) {
    shortfall -= share.acting.force;
    sizes += length(share.acting.force);
    gives += share.give;
  }
  if (gives == 0 || !(length(shortfall) > kForceRounding * sizes)) return;
  largest_shortfall_ = std::max(largest_shortfall_, length(shortfall) / sizes);

  const auto yield = [&](const Share& share, Vec2 load) {
    const double turning = share.acting.force == Vec2{} ? 1 / kUntold : kTurning;
    return (share.direction * dot(share.direction, load) + load * turning) * (share.give / gives);
  };
  // The two columns of a symmetric matrix.
  Vec2 to_x;
  Vec2 to_y;
  for (const Share& share : shares_) {
    to_x += yield(share, {1, 0});
    to_y += yield(share, {0, 1});
  }
  const Vec2 load = Vec2{cross(shortfall, to_y), cross(to_x, shortfall)} / cross(to_x, to_y);
  if (!std::isfinite(load.x + load.y)) return;
  for (Share& share : shares_) share.acting.force += yield(share, load);
}

void FreeBodies::keep_shares(double noise) {
  for (const Share& share : shares_) noise += kForceRounding * length(share.acting.force);
  make_room(next_, next_.size() + shares_.size());
  for (const Share& share : shares_) {
    const bool counts = share.acting.type == BodyForceType::kWeight ||
                        largest_component(share.acting.force) > noise;
    if (counts) next_.push_back(share.acting);
  }
  shares_.clear();
}

void FreeBodies::finish(const State& state) {
  if (followed_.empty()) return last.clear();
  const Bodies& bodies = state.bodies;
  make_room(next_, kUsualForces * followed_.size());
  largest_shortfall_ = 0;
  for (const BodyId body : followed_) {
    const std::uint32_t row = bodies.find(body).value();
    const double per_velocity = bodies.matter[row].mass * state.settings.rate;
    const Vec2 velocity = bodies.motion[row].velocity;
    if (measures(row)) {
      const Subject& subject = subjects_[places_[row]];
      add_connections(state, row);
      list_shares(state, subject);
      balance((velocity - subject.first_velocity) * per_velocity);
    } else if (bodies.matter[row].is_free()) {  // It slept, under the forces that it had.
      for (const ActingForce& acting : on(body)) list_share(acting);
      balance({});
    }
    keep_shares(kMomentumRounding * largest_component(velocity) * per_velocity);
  }
  make_room(last, next_.capacity());
  last.assign(next_.begin(), next_.end());
  next_.clear();
  subjects_.clear();
  places_.clear();
  sums_.clear();
}

}  // namespace carom
