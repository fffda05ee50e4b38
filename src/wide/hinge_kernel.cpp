#include "wide/hinge_kernel.hpp"

#include <array>
#include <cstddef>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wide/hinge_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <limits>

#include "wide/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

// The share of its gap that a hinge closes in a substep. Contacts come after it, so it opens a
// little as their forces grow, and closes as they fall. Mending that quickly would make a heap
// shake.
constexpr double kHingeBaumgarte = 0.005;

// Radians. A hinge that is this near to a limit, on either side, is at it.
constexpr double kAtLimit = 1e-4;
// Radians in a substep. Following a faster turn would not converge, and not doing so loses energy.
constexpr double kMostFollowed = 0.25;
// The arcs depend on the spins that are sought. So they are solved for again until they change by
// less than this share of a radius, or the hinges would make energy.
constexpr double kAimed = 1e-7;
constexpr int kMostSolves = 3;

HWY_INLINE Singles dot(const Freedoms& a, const Freedoms& b) {
  return dot(a.linear, b.linear) + a.rim * b.rim;
}

/// A symmetric matrix: over a body's freedoms, or over a hinge's rows, of which its limit is the
/// third.
struct Symmetric {
  Singles xx, xy, yy, xz, yz, zz;

  [[nodiscard]] HWY_INLINE Symmetric operator+(const Symmetric& other) const {
    return {xx + other.xx, xy + other.xy, yy + other.yy,
            xz + other.xz, yz + other.yz, zz + other.zz};
  }
  [[nodiscard]] HWY_INLINE Freedoms times(const Freedoms& vector) const {
    return {{dot({{xx, xy}, xz}, vector), dot({{xy, yy}, yz}, vector)},
            dot({{xz, yz}, zz}, vector)};
  }
  /// A row that is zero stays so, as do all three of an unused lane.
  [[nodiscard]] HWY_INLINE Symmetric inverse() const {
    const auto inverted = [](Singles value) HWY_ATTR {
      return hn::IfThenElseZero(value > every(0), every(1) / value);
    };
    const Singles scale = inverted(xx * yy - xy * xy);
    const Symmetric plane{yy * scale, hn::Neg(xy * scale), xx * scale, every(0), every(0),
                          every(0)};
    const Points coupling{plane.xx * xz + plane.xy * yz, plane.xy * xz + plane.yy * yz};
    const Singles last = inverted(zz - dot(coupling, Points{xz, yz}));
    const Points scaled = coupling * last;
    return plane + Symmetric{scaled.x * coupling.x, scaled.x * coupling.y, scaled.y * coupling.y,
                             hn::Neg(scaled.x),     hn::Neg(scaled.y),     last};
  }
};

/// A hinge's rows on one body. The first two also take its velocity as it is.
struct Jacobian {
  Points lever;  // The velocity that the hinge's place has from a rim speed of 1.
  Singles spin;  // Likewise, or 0 while no limit holds.

  [[nodiscard]] HWY_INLINE Freedoms times(const Freedoms& body) const {
    return {body.linear + lever * body.rim, spin * body.rim};
  }
};

/// What the impulses of a hinge's rows do to each of a body's freedoms.
struct Response {
  Freedoms x, y, rim;

  HWY_INLINE static Response of(const Symmetric& inverse_mass, const Jacobian& rows) {
    const auto& [xx, xy, yy, xz, yz, zz] = inverse_mass;
    return {rows.times({{xx, xy}, xz}), rows.times({{xy, yy}, yz}), rows.times({{xz, yz}, zz})};
  }
  [[nodiscard]] HWY_INLINE Freedoms to(const Freedoms& impulses) const {
    return {{dot(x, impulses), dot(y, impulses)}, dot(rim, impulses)};
  }
  /// What they do to those rows.
  [[nodiscard]] HWY_INLINE Symmetric of_rows(const Jacobian& rows) const {
    return {x.linear.x + rows.lever.x * rim.linear.x,
            x.linear.y + rows.lever.x * rim.linear.y,
            y.linear.y + rows.lever.y * rim.linear.y,
            rows.spin * rim.linear.x,
            rows.spin * rim.linear.y,
            rows.spin * rim.rim};
  }
  /// The body's inverse mass, once the rows drag something along. `mass` is that of the rows.
  [[nodiscard]] HWY_INLINE Symmetric dragging(const Symmetric& before,
                                              const Symmetric& mass) const {
    const Freedoms by_x = mass.times(x);
    const Freedoms by_y = mass.times(y);
    return {before.xx - dot(by_x, x),   before.xy - dot(by_x, y),
            before.yy - dot(by_y, y),   before.xz - dot(by_x, rim),
            before.yz - dot(by_y, rim), before.zz - dot(mass.times(rim), rim)};
  }
};

class Hinges : public WidePairs {
 public:
  HWY_INLINE Hinges(HingeBlock& block, std::size_t lane, const WideColumns& columns)
      : WidePairs(block, lane),
        block_(block),
        guess_(columns.guess),
        a_(gather(guess_, block.a)),
        b_(gather(guess_, block.b)) {}

  HWY_INLINE void resume() {
    const Points force = get(block_.force_x, block_.force_y);
    put_moments(get(block_.arm_a_x, block_.arm_a_y), get(block_.arm_b_x, block_.arm_b_y));
    const Singles half = every(0.5);
    impel(a_, b_, force * half, get(block_.on_rim_a) * half, get(block_.on_rim_b) * half);
    scatter(a_, guess_, block_.a);
    scatter(b_, guess_, block_.b);
  }

  /// Turns the arms and the old forces' moments with the bodies, and sets the rows' targets.
  /// Returns which limits are struck.
  HWY_INLINE Choice prepare(const WidePass& pass, const WideColumns& columns) {
    const Freedoms a = gather(columns.position, block_.a);
    const Freedoms b = gather(columns.position, block_.b);
    const Singles angle_a = a.rim * get(block_.per_radius_a);
    const Singles angle_b = b.rim * get(block_.per_radius_b);
    const Points arm_a = rotated(get(block_.arm_a_x, block_.arm_a_y), unit(angle_a));
    const Points arm_b = rotated(get(block_.arm_b_x, block_.arm_b_y), unit(angle_b));
    put(block_.lever_a_x, block_.lever_a_y, perpendicular(arm_a));
    put(block_.lever_b_x, block_.lever_b_y, perpendicular(arm_b));

    const Points gap = a.linear - b.linear + get(block_.offset_x, block_.offset_y) +
                       (arm_a * get(block_.radius_a) - arm_b * get(block_.radius_b));
    put(block_.mending_x, block_.mending_y, gap * every(pass.drifts ? -kHingeBaumgarte : 0));
    put(block_.curve_x, block_.curve_y, pass.drifts ? curve() : Points{every(0), every(0)});
    const Choice struck = choose_limit(
        pass, angle_a - angle_b,
        spin_of(gather(columns.velocity, block_.a), gather(columns.velocity, block_.b)));

    const Singles old_a = get(block_.on_rim_a);
    const Singles old_b = get(block_.on_rim_b);
    put_moments(arm_a, arm_b);
    const Singles duration = every(pass.duration);
    a_.rim += (get(block_.on_rim_a) - old_a) * duration * get(block_.rim_share_a);
    b_.rim -= (get(block_.on_rim_b) - old_b) * duration * get(block_.rim_share_b);
    add(block_.impulse_x, get(block_.force_x) * duration);
    add(block_.impulse_y, get(block_.force_y) * duration);
    add(block_.angular_impulse, get(block_.torque) * duration);
    scatter(a_, guess_, block_.a);
    scatter(b_, guess_, block_.b);
    return struck;
  }

  /// For the spins that were found, which may run into more limits. Returns whether that changes
  /// any target enough to matter.
  [[nodiscard]] HWY_INLINE bool aim_again() const {
    const Points now = curve();
    const Points change = now - get(block_.curve_x, block_.curve_y);
    put(block_.curve_x, block_.curve_y, now);

    const Singles spin = spin_of(a_, b_);
    const Singles allowed = clamped(spin, get(block_.least_spin), get(block_.most_spin));
    const Choice overshoots =
        hn::And(get(block_.holds) == every(0), hn::Abs(spin - allowed) > every(kAtLimit));
    put(block_.holds, choose(overshoots, every(1), get(block_.holds)));
    put(block_.target_spin, choose(overshoots, allowed, get(block_.target_spin)));
    return any(
        hn::Or(overshoots,
               (hn::Abs(change.x) + hn::Abs(change.y)) * get(block_.per_radius_a) > every(kAimed)));
  }

  HWY_INLINE void hand_inward(Quad* linear, Quad* angular) {
    const auto inverse_mass = [&](const WideBlock::Places& places, const WideBlock::Lanes& is_first,
                                  Singles own, Singles own_rim) HWY_ATTR -> Symmetric {
      const Freedoms plane = gather(linear, places);
      const Freedoms rim = gather(angular, places);
      const Choice is_bare = get(is_first) > every(0);
      return {
          choose(is_bare, own, plane.linear.x),      hn::IfThenZeroElse(is_bare, plane.linear.y),
          choose(is_bare, own, plane.rim),           hn::IfThenZeroElse(is_bare, rim.linear.x),
          hn::IfThenZeroElse(is_bare, rim.linear.y), choose(is_bare, own_rim, rim.rim)};
    };
    const Response child = Response::of(
        inverse_mass(block_.a, block_.is_first_of_a, get(block_.share_a), get(block_.rim_share_a)),
        rows_of_a());
    const Symmetric before =
        inverse_mass(block_.b, block_.is_first_of_b, get(block_.share_b), get(block_.rim_share_b));
    const Response parent = Response::of(before, rows_of_b());
    const Symmetric mass = (child.of_rows(rows_of_a()) + parent.of_rows(rows_of_b())).inverse();
    const Freedoms change = parent.to(mass.times(shortfall()));
    scatter({b_.linear - change.linear, b_.rim - change.rim}, guess_, block_.b);

    const Symmetric after = parent.dragging(before, mass);
    scatter({{after.xx, after.xy}, after.yy}, linear, block_.b);
    scatter({{after.xz, after.yz}, after.zz}, angular, block_.b);
    put_three(block_.response[0], child.x);
    put_three(block_.response[1], child.y);
    put_three(block_.response[2], child.rim);
  }

  /// The parent's velocity is final.
  HWY_INLINE void hand_outward(const WidePass& pass) {
    const Response child{three(block_.response[0]), three(block_.response[1]),
                         three(block_.response[2])};
    const Freedoms impulses = child.of_rows(rows_of_a()).inverse().times(shortfall());
    const Freedoms change = child.to(impulses);
    scatter({a_.linear + change.linear, a_.rim + change.rim}, guess_, block_.a);

    const Singles per_duration = every(1 / pass.duration);
    const Points force = impulses.linear * per_duration;
    const Singles torque = impulses.rim * per_duration;
    add(block_.force_x, force.x);
    add(block_.force_y, force.y);
    add(block_.torque, torque);
    add(block_.on_rim_a, dot(rows_of_a().lever, force) + torque * get(block_.per_radius_a));
    add(block_.on_rim_b, dot(rows_of_b().lever, force) + torque * get(block_.per_radius_b));
    add(block_.impulse_x, impulses.linear.x);
    add(block_.impulse_y, impulses.linear.y);
    add(block_.angular_impulse, impulses.rim);
  }

 private:
  using Three = std::array<WideBlock::Lanes, 3>;

  [[nodiscard]] HWY_INLINE Freedoms three(const Three& fields) const {
    return {get(fields[0], fields[1]), get(fields[2])};
  }
  HWY_INLINE void put_three(Three& fields, const Freedoms& values) const {
    put(fields[0], fields[1], values.linear);
    put(fields[2], values.rim);
  }

  [[nodiscard]] HWY_INLINE Jacobian rows_of_a() const {
    return {get(block_.lever_a_x, block_.lever_a_y), get(block_.holds) * get(block_.per_radius_a)};
  }
  [[nodiscard]] HWY_INLINE Jacobian rows_of_b() const {
    return {get(block_.lever_b_x, block_.lever_b_y), get(block_.holds) * get(block_.per_radius_b)};
  }

  [[nodiscard]] HWY_INLINE Freedoms shortfall() const {
    const Freedoms a = rows_of_a().times(a_);
    const Freedoms b = rows_of_b().times(b_);
    return {get(block_.mending_x, block_.mending_y) + get(block_.curve_x, block_.curve_y) -
                (a.linear - b.linear),
            get(block_.target_spin) - (a.rim - b.rim)};
  }

  HWY_INLINE void put_moments(Points arm_a, Points arm_b) const {
    const Points force = get(block_.force_x, block_.force_y);
    put(block_.on_rim_a, cross(arm_a, force) + get(block_.torque) * get(block_.per_radius_a));
    put(block_.on_rim_b, cross(arm_b, force) + get(block_.torque) * get(block_.per_radius_b));
  }

  [[nodiscard]] HWY_INLINE Singles spin_of(const Freedoms& a, const Freedoms& b) const {
    return a.rim * get(block_.per_radius_a) - b.rim * get(block_.per_radius_b);
  }

  /// Each end goes round an arc, and this is how far they would part along its tangent (RATTLE).
  [[nodiscard]] HWY_INLINE Points curve() const {
    const auto of_end = [](Points lever, Singles rim, Singles radius, Singles per_radius) HWY_ATTR {
      const Singles turn = clamped(rim * per_radius, every(-kMostFollowed), every(kMostFollowed));
      const Singles half_square = turn * turn * every(0.5);
      const Singles behind = half_square * turn * every(1. / 3);
      const Singles inward = half_square - half_square * half_square * every(1. / 6);
      return (lever * behind - perpendicular(lever) * inward) * radius;
    };
    return of_end(rows_of_a().lever, a_.rim, get(block_.radius_a), get(block_.per_radius_a)) -
           of_end(rows_of_b().lever, b_.rim, get(block_.radius_b), get(block_.per_radius_b));
  }

  /// A limit that holds does so both ways for the kick, and lets go in the next if it pulled. So
  /// that this makes no energy, it never asks for more than the `spin` of the last substep. The
  /// guess at the next is far off after a jerk, and so only counts for a hinge that is at its
  /// limit.
  HWY_INLINE Choice choose_limit(const WidePass& pass, Singles turn, Singles spin) const {
    const Singles zero = every(0);
    const Singles below = get(block_.room_below) + turn;
    const Singles above = get(block_.room_above) - turn;
    // From here on, toward the limit that it would be nearer to.
    const Singles side = choose(below + spin < above - spin, every(-1), every(1));
    const Singles room = choose(side < zero, below, above);
    const Singles closing = spin * side;
    const Singles torque = get(block_.torque);
    const Singles allowed = greater(room, room * every(pass.drifts ? kHingeBaumgarte : 0));

    const Singles pressing = spin_of(a_, b_) * side +
                             greater(hn::Neg(torque * side), zero) * get(block_.inverse_inertia);
    const Choice is_pressed =
        hn::And(hn::And(room < every(kAtLimit), torque * side <= zero), pressing > allowed);
    const Choice is_reached = closing > allowed;
    const Choice is_struck = hn::And(hn::And(is_reached, closing > get(block_.bounce_spin)),
                                     hn::And(torque == zero, room > every(-kAtLimit)));
    const Choice holds = hn::AndNot(is_struck, hn::Or(is_reached, is_pressed));
    put(block_.holds, hn::IfThenElseZero(holds, every(1)));
    put(block_.target_spin,
        hn::IfThenElseZero(holds, lesser(allowed, greater(closing, zero)) * side));
    put(block_.torque, hn::IfThenElseZero(holds, torque));
    const Singles any_spin = every(std::numeric_limits<float>::max());
    put(block_.least_spin, hn::Neg(choose(is_struck, any_spin, greater(below, zero))));
    put(block_.most_spin, choose(is_struck, any_spin, greater(above, zero)));
    return is_struck;
  }

  HingeBlock& block_;
  Quad* guess_;
  Freedoms a_;
  Freedoms b_;
};

template <typename Work>
HWY_INLINE void for_each_vector(std::span<HingeBlock> blocks, const WideColumns& columns,
                                const Work& work) {
  for (HingeBlock& block : blocks) {
    for (std::size_t lane = 0; lane < WideBlock::kLanes; lane += kFloatWidth)
      work(Hinges(block, lane, columns), block);
  }
}

void resume_hinges_lanes(std::span<HingeBlock> blocks, const WideColumns& columns) {
  for_each_vector(blocks, columns, [](Hinges hinges, HingeBlock&) HWY_ATTR { hinges.resume(); });
}

void solve_hinges_lanes(std::span<HingeBlock> blocks, const WidePass& pass,
                        const WideColumns& columns, Quad* linear, Quad* angular,
                        ArenaList<std::uint32_t>& struck) {
  const WideColumns at = columns;
  for_each_vector(blocks, at, [&](Hinges hinges, HingeBlock& block) HWY_ATTR {
    const Choice are_struck = hinges.prepare(pass, at);
    if (pass.drifts) hinges.list(are_struck, &block - blocks.data(), struck);
  });
  for (int solves = 1;; ++solves) {
    for_each_vector(blocks, at, [&](Hinges hinges, HingeBlock&) HWY_ATTR {
      hinges.hand_inward(linear, angular);
    });
    for (std::size_t index = blocks.size(); index-- > 0;) {
      for_each_vector(blocks.subspan(index, 1), at,
                      [&](Hinges hinges, HingeBlock&) HWY_ATTR { hinges.hand_outward(pass); });
    }
    if (!pass.drifts || solves == kMostSolves) return;
    bool any_missed = false;
    for_each_vector(blocks, at, [&](const Hinges& hinges, HingeBlock&) HWY_ATTR {
      any_missed |= hinges.aim_again();
    });
    if (!any_missed) return;
  }
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(resume_hinges_lanes);
HWY_EXPORT(solve_hinges_lanes);

void resume_hinges(std::span<HingeBlock> blocks, const WideColumns& columns) {
  HWY_DYNAMIC_DISPATCH(resume_hinges_lanes)(blocks, columns);
}

void solve_hinges(std::span<HingeBlock> blocks, const WidePass& pass, const WideColumns& columns,
                  Quad* linear, Quad* angular, ArenaList<std::uint32_t>& struck) {
  HWY_DYNAMIC_DISPATCH(solve_hinges_lanes)(blocks, pass, columns, linear, angular, struck);
}

}  // namespace carom
#endif
