#include "dynamics/wide_kernel.hpp"

#include <limits>
#include <numeric>

#include "dynamics/soft_contact.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/wide_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"
#include "base/quads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

using Lanes = WideBlock::Lanes;

HWY_INLINE Singles every(double value) { return hn::Set(Floats{}, static_cast<float>(value)); }

/// As many of a block's contacts as a vector holds, from `lane` on.
class WideContacts {
 public:
  /// A velocity, or a force along x, y and the rims.
  struct Freedoms {
    Singles x, y, rim;
  };

  /// The normal follows the bodies from substep to substep. Coincident ones get none, and no force.
  HWY_INLINE WideContacts(WideBlock& block, std::size_t lane, const WideColumns& columns)
      : block_(block), lane_(lane), guess_(&columns.guess->x) {
    const float* const position = &columns.position->x;
    const Quads apart =
        gather_differences([&](std::size_t at) { return position + block.a[lane + at]; },
                           [&](std::size_t at) { return position + block.b[lane + at]; });
    const Singles x = apart.first + get(block.offset_x);
    const Singles y = apart.second + get(block.offset_y);
    distance_ = hn::Sqrt(x * x + y * y);
    const Singles per_distance = every(1) / (distance_ + every(std::numeric_limits<float>::min()));
    normal_x_ = x * per_distance;
    normal_y_ = y * per_distance;
    a_ = gather(block.a);
    b_ = gather(block.b);
  }

  /// Takes them up where the last interval left them, and returns their forces.
  [[nodiscard]] HWY_INLINE Freedoms resume(const WideStart& start) const {
    const Singles zero = every(0);
    const Singles normal = get(block_.normal_force);
    const Singles compression =
        hn::IfThenElseZero(normal > zero, greater(get(block_.reach) - get(block_.distance), zero));
    const Singles keeping_force = distance_ + compression;
    const Singles unforced = greater(get(start.touching) - keeping_force, zero);
    const Singles recovery = lesser(every(kSoftRecovery) * unforced, get(start.most_recovery));
    put(block_.reach,
        lesser(keeping_force + recovery, get(start.touching) + get(start.spare) * compression));
    put(block_.distance, distance_);
    return set_forces(normal, hn::IfThenElseZero(distance_ > zero, get(block_.tangent_force)));
  }

  struct Outcome {
    Freedoms change;  // In their forces.
    hn::Mask<Floats> struck;
    Singles friction_power;
    Singles virial_rate;
  };

  /// The velocities already hold their old forces.
  [[nodiscard]] HWY_INLINE Outcome solve(Singles slow_release, bool may_bounce) const {
    const Singles zero = every(0);
    const Freedoms old{get(block_.force_x), get(block_.force_y), get(block_.tangent_force)};
    const Singles gap = distance_ - get(block_.reach);
    const Singles opening = (a_.x - b_.x) * normal_x_ + (a_.y - b_.y) * normal_y_;
    const Singles room = greater(gap, gap * every(kSoftBaumgarte));
    const Singles old_normal = old.x * normal_x_ + old.y * normal_y_;
    const Singles wanted = (old_normal - room - opening) * every(1 - kLeak);

    const Singles slow = get(block_.slow_parting) + hn::Abs(gap) * slow_release;
    const auto lets_go =
        hn::And(distance_ - get(block_.distance) > slow, hn::Or(zero > gap, opening > zero));
    put(block_.distance, distance_);
    Singles normal = hn::IfThenZeroElse(lets_go, greater(wanted, zero));
    auto struck = hn::MaskFromVec(zero);
    if (may_bounce) {
      struck = hn::And(hn::And(normal > zero, old_normal == zero),
                       hn::Neg(opening) > get(block_.bounce_speed));
      normal = hn::IfThenZeroElse(struck, normal);
    }

    const Singles slip = (a_.y - b_.y) * normal_x_ - (a_.x - b_.x) * normal_y_ - (a_.rim + b_.rim);
    const Singles limit = get(block_.friction) * normal;
    const Singles to_stick = old.rim - get(block_.tangent_share) * slip;
    const Singles tangent = lesser(greater(to_stick, hn::Neg(limit)), limit);
    const Singles slip_left =
        slip + (tangent - old.rim) * (every(1) + get(block_.rim_share_a) + get(block_.rim_share_b));

    const Freedoms force = set_forces(normal, tangent);
    const Singles mass = get(block_.mass);
    return {{force.x - old.x, force.y - old.y, force.rim - old.rim},
            struck,
            mass * tangent * slip_left,
            mass * normal * distance_};
  }

  /// Lets a force act on the guesses at their bodies' velocities.
  HWY_INLINE void impel(const Freedoms& force, Singles duration) const {
    const Singles x = force.x * duration;
    const Singles y = force.y * duration;
    const Singles rim = force.rim * duration;
    const Freedoms a{a_.x + x * get(block_.share_a), a_.y + y * get(block_.share_a),
                     a_.rim - rim * get(block_.rim_share_a)};
    const Freedoms b{b_.x - x * get(block_.share_b), b_.y - y * get(block_.share_b),
                     b_.rim - rim * get(block_.rim_share_b)};
    scatter(a, block_.a);
    scatter(b, block_.b);
  }

 private:
  [[nodiscard]] HWY_INLINE Singles get(const Lanes& field) const {
    return hn::LoadU(Floats{}, &field[lane_]);
  }
  HWY_INLINE void put(Lanes& field, Singles value) const {
    hn::StoreU(value, Floats{}, &field[lane_]);
  }
  [[nodiscard]] HWY_INLINE Freedoms gather(const WideBlock::Places& places) const {
    const Quads quads = gather_quads([&](std::size_t at) { return guess_ + places[lane_ + at]; });
    return {quads.first, quads.second, quads.third};
  }
  HWY_INLINE void scatter(const Freedoms& bodies, const WideBlock::Places& places) const {
    scatter_quads({bodies.x, bodies.y, bodies.rim, bodies.rim},
                  [&](std::size_t at) { return guess_ + places[lane_ + at]; });
  }
  [[nodiscard]] HWY_INLINE Freedoms set_forces(Singles normal, Singles tangent) const {
    const Freedoms force{normal_x_ * normal - normal_y_ * tangent,
                         normal_y_ * normal + normal_x_ * tangent, tangent};
    put(block_.force_x, force.x);
    put(block_.force_y, force.y);
    put(block_.normal_force, normal);
    put(block_.tangent_force, tangent);
    return force;
  }

  WideBlock& block_;
  std::size_t lane_;
  float* guess_;
  Singles distance_, normal_x_, normal_y_;
  Freedoms a_, b_;
};

HWY_INLINE void add_to(float* sum, Singles value) {
  hn::StoreU(hn::LoadU(Floats{}, sum) + value, Floats{}, sum);
}

[[gnu::cold]] HWY_NOINLINE void list_lanes(std::uint64_t lanes, std::size_t first_seat,
                                           ArenaList<std::uint32_t>& seats) {
  for (std::size_t lane = 0; lane < kFloatWidth; ++lane) {
    if ((lanes >> lane & 1U) != 0) seats.push_back(static_cast<std::uint32_t>(first_seat + lane));
  }
}

void resume_wide_lanes(std::span<WideBlock> blocks, const WideStart* starts,
                       const WideColumns& columns) {
  const WideColumns at = columns;
  for (WideBlock& block : blocks) {
    const WideStart& start = *starts++;
    for (std::size_t lane = 0; lane < WideBlock::kLanes; lane += kFloatWidth) {
      const WideContacts contacts(block, lane, at);
      contacts.impel(contacts.resume(start), every(0.5));
    }
    block.bounce_speed = start.bounce_speed;
  }
}

WideTotals solve_wide_lanes(std::span<WideBlock> blocks, const WidePass& pass,
                            const WideColumns& columns, ArenaList<std::uint32_t>& struck) {
  const WideColumns at = columns;
  const Singles duration = every(pass.duration);
  const Singles slow_release = every(pass.slow_release);
  const bool may_bounce = pass.may_bounce;
  Lanes friction_power{};
  Lanes virial_rate{};
  for (WideBlock& block : blocks) {
    for (std::size_t lane = 0; lane < WideBlock::kLanes; lane += kFloatWidth) {
      const WideContacts contacts(block, lane, at);
      const WideContacts::Outcome outcome = contacts.solve(slow_release, may_bounce);
      contacts.impel(outcome.change, duration);
      add_to(&friction_power[lane], outcome.friction_power);
      add_to(&virial_rate[lane], outcome.virial_rate);
      if (HWY_UNLIKELY(!hn::AllFalse(Floats{}, outcome.struck))) {
        list_lanes(bits_in(outcome.struck), (&block - blocks.data()) * WideBlock::kLanes + lane,
                   struck);
      }
    }
  }
  const auto over_kick = [&](const Lanes& sums) {
    return std::accumulate(sums.begin(), sums.end(), 0.0) * pass.duration;
  };
  return {-over_kick(friction_power), over_kick(virial_rate)};
}

void move_wide_lanes(const WideColumns& columns, std::uint32_t begin, std::uint32_t end,
                     float next_kick, float drift, ArenaList<std::uint32_t>& far) {
  const Floats floats;
  const WideColumns at = columns;
  for (std::size_t body = begin; body < end; body += 2) {
    bool is_far = false;
    for (std::size_t lane = 0; lane < 8; lane += kFloatWidth) {
      const auto lanes = [&](auto* column) { return &column[body].x + lane; };
      const Singles after = hn::LoadU(floats, lanes(at.guess));
      const Singles change = after - hn::LoadU(floats, lanes(at.velocity));
      const Singles position =
          hn::LoadU(floats, lanes(at.position)) + after * hn::Set(floats, drift);
      hn::StoreU(after, floats, lanes(at.velocity));
      hn::StoreU(after + change * hn::Set(floats, next_kick), floats, lanes(at.guess));
      hn::StoreU(position, floats, lanes(at.position));
      is_far |= !hn::AllFalse(floats, hn::Abs(position) > hn::LoadU(floats, lanes(at.range)));
    }
    if (HWY_UNLIKELY(is_far)) far.push_back(static_cast<std::uint32_t>(body));
  }
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(resume_wide_lanes);
HWY_EXPORT(solve_wide_lanes);
HWY_EXPORT(move_wide_lanes);

void resume_wide(std::span<WideBlock> blocks, const WideStart* starts, const WideColumns& columns) {
  HWY_DYNAMIC_DISPATCH(resume_wide_lanes)(blocks, starts, columns);
}

WideTotals solve_wide(std::span<WideBlock> blocks, const WidePass& pass, const WideColumns& columns,
                      ArenaList<std::uint32_t>& struck) {
  return HWY_DYNAMIC_DISPATCH(solve_wide_lanes)(blocks, pass, columns, struck);
}

void move_wide(const WideColumns& columns, std::uint32_t begin, std::uint32_t end, float next_kick,
               float drift, ArenaList<std::uint32_t>& far) {
  HWY_DYNAMIC_DISPATCH(move_wide_lanes)(columns, begin, end, next_kick, drift, far);
}

}  // namespace carom
#endif
