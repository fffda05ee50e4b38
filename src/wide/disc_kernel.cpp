#include "wide/disc_kernel.hpp"

#include "dynamics/soft_contact.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wide/disc_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "wide/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

class DiscPairs : public WidePairs {
 public:
  /// The normal follows the bodies from substep to substep. Coincident ones get none, and no force.
  HWY_INLINE DiscPairs(DiscBlock& block, std::size_t lane, const WideColumns& columns)
      : WidePairs(block, lane), block_(block), guess_(columns.guess) {
    const Points offset =
        gather_offset(columns.position) + Points{get(block.offset_x), get(block.offset_y)};
    distance_ = hn::Sqrt(dot(offset, offset));
    normal_ = offset * reciprocal(distance_);
    a_ = gather(guess_, block.a);
    b_ = gather(guess_, block.b);
  }

  /// Takes them up where the last interval left them, and returns their forces.
  [[nodiscard]] HWY_INLINE Freedoms resume(const DiscStart& start) const {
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
    Choice struck;
    Singles friction_power;
    Singles virial_rate;
  };

  /// The velocities already hold their old forces.
  [[nodiscard]] HWY_INLINE Outcome solve(Singles slow_release) const {
    const Singles zero = every(0);
    const Freedoms old{{get(block_.force_x), get(block_.force_y)}, get(block_.tangent_force)};
    const Singles gap = distance_ - get(block_.reach);
    const Points velocity = a_.linear - b_.linear;
    const Singles opening = dot(velocity, normal_);
    const Singles room = greater(gap, gap * every(kSoftBaumgarte));
    const Singles old_normal = dot(old.linear, normal_);
    const Singles wanted = (old_normal - room - opening) * every(1 - kLeak);

    const Singles slow = get(block_.slow_parting) + hn::Abs(gap) * slow_release;
    const Choice lets_go =
        hn::And(distance_ - get(block_.distance) > slow, hn::Or(zero > gap, opening > zero));
    put(block_.distance, distance_);
    Singles normal = hn::IfThenZeroElse(lets_go, greater(wanted, zero));
    const Choice struck = hn::And(hn::And(normal > zero, old_normal == zero),
                                  hn::Neg(opening) > get(block_.bounce_speed));
    normal = hn::IfThenZeroElse(struck, normal);

    const Singles slip = cross(normal_, velocity) - (a_.rim + b_.rim);
    const Singles limit = get(block_.friction) * normal;
    const Singles tangent =
        clamped(old.rim - get(block_.tangent_share) * slip, hn::Neg(limit), limit);
    const Singles slip_left =
        slip + (tangent - old.rim) * (every(1) + get(block_.rim_share_a) + get(block_.rim_share_b));

    const Freedoms force = set_forces(normal, tangent);
    const Singles mass = get(block_.mass);
    return {{force.linear - old.linear, force.rim - old.rim},
            struck,
            mass * tangent * slip_left,
            mass * normal * distance_};
  }

  /// Lets a force act on the guesses at their bodies' velocities.
  HWY_INLINE void apply(const Freedoms& force, Singles duration) {
    const Singles on_rims = force.rim * duration;
    impel(a_, b_, force.linear * duration, hn::Neg(on_rims), on_rims);
    scatter(a_, guess_, block_.a);
    scatter(b_, guess_, block_.b);
  }

 private:
  [[nodiscard]] HWY_INLINE Freedoms set_forces(Singles normal, Singles tangent) const {
    const Points force = rotated(normal_, {normal, tangent});
    put(block_.force_x, force.x);
    put(block_.force_y, force.y);
    put(block_.normal_force, normal);
    put(block_.tangent_force, tangent);
    return {force, tangent};
  }

  DiscBlock& block_;
  Quad* guess_;
  Singles distance_;
  Points normal_;
  Freedoms a_, b_;
};

void resume_discs_lanes(std::span<DiscBlock> blocks, const DiscStart* starts,
                        const WideColumns& columns) {
  const WideColumns at = columns;
  for (DiscBlock& block : blocks) {
    const DiscStart& start = *starts++;
    for (std::size_t lane = 0; lane < WideBlock::kLanes; lane += kFloatWidth) {
      DiscPairs pairs(block, lane, at);
      pairs.apply(pairs.resume(start), every(0.5));
    }
    block.bounce_speed = start.bounce_speed;
  }
}

WideTotals solve_discs_lanes(std::span<DiscBlock> blocks, const WidePass& pass,
                             const WideColumns& columns, ArenaList<std::uint32_t>& struck) {
  const WideColumns at = columns;
  const Singles duration = every(pass.duration);
  const Singles slow_release = every(pass.slow_release);
  const bool drifts = pass.drifts;
  WideBlock::Lanes friction_power{};
  WideBlock::Lanes virial_rate{};
  for (DiscBlock& block : blocks) {
    for (std::size_t lane = 0; lane < WideBlock::kLanes; lane += kFloatWidth) {
      DiscPairs pairs(block, lane, at);
      const DiscPairs::Outcome outcome = pairs.solve(slow_release);
      pairs.apply(outcome.change, duration);
      pairs.add(friction_power, outcome.friction_power);
      pairs.add(virial_rate, outcome.virial_rate);
      if (drifts) pairs.list(outcome.struck, &block - blocks.data(), struck);
    }
  }
  return {-sum_of(friction_power) * pass.duration, sum_of(virial_rate) * pass.duration};
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(resume_discs_lanes);
HWY_EXPORT(solve_discs_lanes);

void resume_discs(std::span<DiscBlock> blocks, const DiscStart* starts,
                  const WideColumns& columns) {
  HWY_DYNAMIC_DISPATCH(resume_discs_lanes)(blocks, starts, columns);
}

WideTotals solve_discs(std::span<DiscBlock> blocks, const WidePass& pass,
                       const WideColumns& columns, ArenaList<std::uint32_t>& struck) {
  return HWY_DYNAMIC_DISPATCH(solve_discs_lanes)(blocks, pass, columns, struck);
}

}  // namespace carom
#endif
