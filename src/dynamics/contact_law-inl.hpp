// The force law of a lasting contact, for vectors of any kind. Like every Highway "-inl" header, it
// is included once for each target.
#if defined(CAROM_DYNAMICS_CONTACT_LAW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_DYNAMICS_CONTACT_LAW_INL
#undef CAROM_DYNAMICS_CONTACT_LAW_INL
#else
#define CAROM_DYNAMICS_CONTACT_LAW_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <limits>

#include "base/lanes-inl.hpp"
#include "dynamics/contact_law.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// With `kInSubsteps`, the unit of time is the substep.
template <typename Tag, bool kInSubsteps>
class ContactLaw {
 public:
  using Scalar = hn::TFromD<Tag>;
  using V = hn::Vec<Tag>;

  /// A position or a velocity.
  struct Freedoms {
    V x, y, rim;
  };

  struct Geometry {
    V normal_x, normal_y, distance;
  };

  /// What a pass did to some contacts.
  struct Outcome {
    Freedoms change;  // In their forces.
    hn::Mask<Tag> struck;
    V friction_power;
    V virial_rate;
  };

  HWY_INLINE explicit ContactLaw(const ContactPass& pass)
      : substep_(every(pass.substep)),
        per_substep_(every(1 / pass.substep)),
        kick_(every(pass.kick)),
        slow_release_(every(pass.slow_release)),
        is_last_(pass.is_last),
        may_bounce_(pass.may_bounce) {}

  /// The normal follows the bodies from substep to substep. Coincident ones get none, and no force.
  /// `x` and `y` are the first bodies' positions less the second ones'.
  template <typename Terms>
  static HWY_INLINE Geometry measure(Terms& terms, std::size_t lane, V x, V y) {
    x = x + hn::LoadU(Tag{}, at(terms.offset_x, lane));
    y = y + hn::LoadU(Tag{}, at(terms.offset_y, lane));
    const V distance = hn::Sqrt(x * x + y * y);
    const V per_distance = every(1) / (distance + every(std::numeric_limits<Scalar>::min()));
    return {x * per_distance, y * per_distance, distance};
  }

  /// Takes up the contacts from `lane` on where the last interval left them, and returns their
  /// forces.
  ///
  /// Only overlap that force made may push back, so that neither a body born inside another nor a
  /// change of stiffness releases energy. In a heap, the rest of it is handed back a little at a
  /// time. In a calm one a contact keeps its force even if it has grown too soft for its overlap.
  template <typename Terms, typename Rest>
  static HWY_INLINE Freedoms resume(Terms& terms, Rest& rest, std::size_t lane,
                                    const Geometry& geometry) {
    constexpr double kRecovery = 0.1;  // Of the excess, in each interval.
    const auto get = [lane](auto& field) HWY_ATTR { return hn::LoadU(Tag{}, at(field, lane)); };
    const auto put = [lane](auto& field, V value)
                         HWY_ATTR { hn::StoreU(value, Tag{}, at(field, lane)); };
    const auto [normal_x, normal_y, distance] = geometry;
    const V zero = every(0);

    const V normal = get(terms.normal_force);
    const V compression =
        hn::IfThenElseZero(normal > zero, greater(get(terms.reach) - get(terms.distance), zero));
    const V keeping_force = distance + compression;
    const V excess = greater(get(rest.touching) - keeping_force, zero);
    const V recovery = lesser(every(kRecovery) * excess, get(rest.most_recovery));
    put(terms.reach,
        lesser(keeping_force + recovery, get(rest.touching) + get(rest.spare) * compression));
    put(terms.distance, distance);

    const V tangent = hn::IfThenElseZero(distance > zero, get(terms.tangent_force));
    const Freedoms force{normal_x * normal - normal_y * tangent,
                         normal_y * normal + normal_x * tangent, tangent};
    put(terms.force_x, force.x);
    put(terms.force_y, force.y);
    put(terms.tangent_force, tangent);
    return force;
  }

  /// Solves the contacts from `lane` on. The velocities already hold their old forces.
  template <typename Terms>
  HWY_INLINE Outcome solve(Terms& terms, std::size_t lane, const Geometry& geometry,
                           const Freedoms& a, const Freedoms& b) const {
    const auto get = [lane](auto& field) HWY_ATTR { return hn::LoadU(Tag{}, at(field, lane)); };
    const auto put = [lane](auto& field, V value)
                         HWY_ATTR { hn::StoreU(value, Tag{}, at(field, lane)); };
    const auto [normal_x, normal_y, distance] = geometry;
    const V zero = every(0);

    // A gap may close in this substep, and no more.
    const V gap = distance - get(terms.reach);
    const V opening = (a.x - b.x) * normal_x + (a.y - b.y) * normal_y;
    const V room = over_substep(greater(gap, gap * every(kPushOut)));
    const V old_normal = get(terms.force_x) * normal_x + get(terms.force_y) * normal_y;
    const V wanted = (old_normal - over_substep(room) - over_substep(opening)) * every(1 - kLeak);

    // Its give is an artefact, so it must not throw things back: it lets go of what parts quickly.
    const V slow = get(terms.slow_parting) + hn::Abs(gap) * slow_release_;
    const auto lets_go =
        hn::And(distance - get(terms.distance) > slow, hn::Or(gap<zero, opening> zero));
    if (is_last_) put(terms.distance, distance);
    V normal = hn::IfThenZeroElse(lets_go, greater(wanted, zero));

    auto struck = hn::MaskFromVec(zero);
    if (may_bounce_) {
      struck = hn::And(hn::And(normal > zero, old_normal == zero),
                       hn::Neg(opening) > get(terms.bounce_speed));
      normal = hn::IfThenZeroElse(struck, normal);
    }

    const V slip = (a.y - b.y) * normal_x - (a.x - b.x) * normal_y - (a.rim + b.rim);
    const V old_tangent = get(terms.tangent_force);
    const V limit = get(terms.friction) * normal;
    const V to_stick = old_tangent - over_substep(get(terms.tangent_share)) * slip;
    const V tangent = lesser(greater(to_stick, hn::Neg(limit)), limit);
    const V slip_left = slip + times_substep(tangent - old_tangent) *
                                   (every(1) + get(terms.rim_share_a) + get(terms.rim_share_b));

    const V force_x = normal_x * normal - normal_y * tangent;
    const V force_y = normal_y * normal + normal_x * tangent;
    const Freedoms change{force_x - get(terms.force_x), force_y - get(terms.force_y),
                          tangent - old_tangent};
    put(terms.force_x, force_x);
    put(terms.force_y, force_y);
    put(terms.normal_force, normal);
    put(terms.tangent_force, tangent);
    const V mass = get(terms.mass);
    return {change, struck, mass * tangent * slip_left, mass * normal * distance};
  }

  /// Lets a force act on the contacts' bodies for the kick.
  template <typename Terms>
  HWY_INLINE void impel(Terms& terms, std::size_t lane, const Freedoms& force, Freedoms& a,
                        Freedoms& b) const {
    const auto get = [lane](auto& field) HWY_ATTR { return hn::LoadU(Tag{}, at(field, lane)); };
    const V x = force.x * kick_;
    const V y = force.y * kick_;
    const V rim = force.rim * kick_;
    a = {a.x + x * get(terms.share_a), a.y + y * get(terms.share_a),
         a.rim - rim * get(terms.rim_share_a)};
    b = {b.x - x * get(terms.share_b), b.y - y * get(terms.share_b),
         b.rim - rim * get(terms.rim_share_b)};
  }

  static HWY_INLINE V every(double value) { return hn::Set(Tag{}, static_cast<Scalar>(value)); }

 private:
  [[nodiscard]] HWY_INLINE V over_substep(V value) const {
    return kInSubsteps ? value : value * per_substep_;
  }
  [[nodiscard]] HWY_INLINE V times_substep(V value) const {
    return kInSubsteps ? value : value * substep_;
  }
  static HWY_INLINE Scalar* at(Scalar& field, std::size_t /*lane*/) { return &field; }
  template <std::size_t kCount>
  static HWY_INLINE Scalar* at(std::array<Scalar, kCount>& field, std::size_t lane) {
    return &field[lane];
  }

  V substep_;
  V per_substep_;
  V kick_;
  V slow_release_;
  bool is_last_;
  bool may_bounce_;
};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
