#include "solve/contact_kernel.hpp"

#include <limits>
#include <numeric>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/contact_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

double total(const LaneValues& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

void begin_kick_lanes(const Freedoms& freedoms, double kick) {
  const Freedoms at = freedoms;
  for (std::size_t first = 0; first < at.count; first += kWidth) {
    const Vector velocity = load(at.velocity + first);
    store(velocity, at.velocity_before + first);
    store(velocity + load(at.acceleration + first) * all(kick), at.velocity + first);
  }
}

double end_kick_lanes(const Freedoms& freedoms, double kick, double drift) {
  const Freedoms at = freedoms;
  const Vector per_kick = all(1 / kick);
  LaneValues work{};
  for (std::size_t first = 0; first < at.count; first += kWidth) {
    const Vector before = load(at.velocity_before + first);
    const Vector after = load(at.velocity + first);
    const Vector change = after - before;
    const Vector impulse =
        load(at.inertia + first) * (change - load(at.applied + first) * all(kick));
    add_to(&work[first % kLanes], impulse * (before + after));
    store(change * per_kick, at.acceleration + first);
    add_to(at.position + first, after * all(drift));
  }
  return total(work) / 2;
}

struct LaneTotals {
  LaneValues friction_power{};
  LaneValues force_times_distance{};
};

HWY_NOINLINE void list_lanes(unsigned lanes, std::size_t first_seat,
                             std::vector<std::uint32_t>& seats) {
  for (std::size_t lane = 0; lane < kWidth; ++lane) {
    if ((lanes >> lane & 1U) != 0) seats.push_back(static_cast<std::uint32_t>(first_seat + lane));
  }
}

template <bool kHasFriction>
HWY_INLINE void solve_lanes(ContactBlock& block, std::size_t seat, const ContactPass& pass,
                            LaneTotals& totals) {
  const std::size_t lane = seat % kLanes;
  const std::uint32_t* const a = &block.a[lane];
  const std::uint32_t* const b = &block.b[lane];
  const Vector per_slice = all(1 / pass.slice);
  const Vector kick = all(pass.kick);

  // The normal follows the bodies from slice to slice. Coincident ones get none, and no force.
  Vectors offset = gather_pairs(pass.position, a) - gather_pairs(pass.position, b);
  if (pass.wraps) {
    offset = offset - Vectors{load(&block.offset_x[lane]), load(&block.offset_y[lane])};
  }
  const Vector distance = hn::Sqrt(dot(offset, offset));
  const Vectors normal = offset * (all(1) / (distance + all(std::numeric_limits<double>::min())));

  // The velocities already hold the old force. A gap may close in this slice, and no more.
  const Vectors velocity_a = gather_pairs(pass.velocity, a);
  const Vectors velocity_b = gather_pairs(pass.velocity, b);
  const Vectors velocity = velocity_a - velocity_b;
  const Vectors old_force{load(&block.force_x[lane]), load(&block.force_y[lane])};
  const Vector gap = distance - load(&block.reach[lane]);
  const Vector opening = dot(velocity, normal);
  const Vector excess = opening + greater(gap, gap * all(kPushOut)) * per_slice;
  const Vector wanted =
      dot(old_force, normal) - load(&block.normal_mass[lane]) * per_slice * excess;

  // Its give is an artefact, so it must not throw things back: it lets go of what parts quickly.
  const Vector parted = distance - load(&block.distance[lane]);
  if (pass.is_last) store(distance, &block.distance[lane]);
  const Vector slow = load(&block.slow_parting[lane]) + hn::Abs(gap) * all(pass.slow_release);
  const auto overlaps = gap < all(0);
  const auto lets_go = hn::And(parted > slow, hn::Or(overlaps, opening > all(0)));
  Vector normal_force = hn::IfThenZeroElse(lets_go, greater(wanted * all(1 - kLeak), all(0)));

  if (pass.struck != nullptr) {
    const auto is_new = hn::And(normal_force > all(0), dot(old_force, normal) == all(0));
    const auto is_struck = hn::And(is_new, hn::Neg(opening) > load(&block.bounce_speed[lane]));
    if (HWY_UNLIKELY(!hn::AllFalse(Doubles{}, is_struck))) {
      list_lanes(bits_of(is_struck), seat, *pass.struck);
      normal_force = hn::IfThenZeroElse(is_struck, normal_force);
    }
  }
  Vectors force = normal * normal_force;
  if (pass.wraps) add_to(&totals.force_times_distance[lane], normal_force * distance);

  if constexpr (kHasFriction) {
    const Vectors tangent{hn::Neg(normal.y), normal.x};
    const Vector rim_a = gather(pass.rim_speed, a);
    const Vector rim_b = gather(pass.rim_speed, b);
    const Vector slip = dot(velocity, tangent) - rim_a - rim_b;
    const Vector old = load(&block.tangent_force[lane]);
    const Vector limit = load(&block.friction[lane]) * normal_force;
    const Vector to_stick = old - load(&block.tangent_mass[lane]) * per_slice * slip;
    const Vector tangent_force = lesser(greater(to_stick, hn::Neg(limit)), limit);
    const Vector impulse = (tangent_force - old) * kick;
    scatter(rim_a - impulse * load(&block.inverse_rim_mass_a[lane]), pass.rim_speed, a);
    scatter(rim_b - impulse * load(&block.inverse_rim_mass_b[lane]), pass.rim_speed, b);
    store(tangent_force, &block.tangent_force[lane]);
    force = force + tangent * tangent_force;
    // The force that it lacks to stick measures the slip that is left.
    const Vector slip_left =
        (tangent_force - to_stick) * all(pass.slice) *
        (load(&block.inverse_mass_a[lane]) + load(&block.inverse_mass_b[lane]) +
         load(&block.inverse_rim_mass_a[lane]) + load(&block.inverse_rim_mass_b[lane]));
    add_to(&totals.friction_power[lane], tangent_force * slip_left);
  }

  const Vectors impulse = (force - old_force) * kick;
  scatter_pairs(velocity_a + impulse * load(&block.inverse_mass_a[lane]), pass.velocity, a);
  scatter_pairs(velocity_b - impulse * load(&block.inverse_mass_b[lane]), pass.velocity, b);
  store(force.x, &block.force_x[lane]);
  store(force.y, &block.force_y[lane]);
}

ContactTotals solve_blocks(std::span<ContactBlock> blocks, const ContactPass& shared_pass) {
  // A copy cannot alias the stores, so it stays in registers.
  const ContactPass pass = shared_pass;
  LaneTotals totals;
  for (std::size_t seat = 0; seat < blocks.size() * kLanes; seat += kWidth) {
    if (pass.has_friction) {
      solve_lanes<true>(blocks[seat / kLanes], seat, pass, totals);
    } else {
      solve_lanes<false>(blocks[seat / kLanes], seat, pass, totals);
    }
  }
  return {-total(totals.friction_power) * pass.kick,
          total(totals.force_times_distance) * pass.kick};
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(begin_kick_lanes);
HWY_EXPORT(end_kick_lanes);
HWY_EXPORT(solve_blocks);

void begin_kick(const Freedoms& freedoms, double kick) {
  HWY_DYNAMIC_DISPATCH(begin_kick_lanes)(freedoms, kick);
}

double end_kick(const Freedoms& freedoms, double kick, double drift) {
  return HWY_DYNAMIC_DISPATCH(end_kick_lanes)(freedoms, kick, drift);
}

ContactTotals solve_contacts(std::span<ContactBlock> blocks, const ContactPass& pass) {
  return HWY_DYNAMIC_DISPATCH(solve_blocks)(blocks, pass);
}

}  // namespace carom
#endif
