// Arithmetic on vectors of floats. Like every Highway "-inl" header, it is included once for each
// target.
#if defined(CAROM_BASE_SINGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BASE_SINGLES_INL
#undef CAROM_BASE_SINGLES_INL
#else
#define CAROM_BASE_SINGLES_INL
#endif

#include <hwy/highway.h>

#include <limits>
#include <numbers>

#include "base/lanes-inl.hpp"
#include "base/quads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

using Choice = hn::Mask<Floats>;

HWY_INLINE Singles every(double value) { return hn::Set(Floats{}, static_cast<float>(value)); }

HWY_INLINE void add_to(float* sum, Singles value) {
  hn::StoreU(hn::LoadU(Floats{}, sum) + value, Floats{}, sum);
}

HWY_INLINE Singles clamped(Singles value, Singles least, Singles most) {
  return lesser(greater(value, least), most);
}

/// Of what is not negative. That of 0 is only very large.
HWY_INLINE Singles reciprocal(Singles value) {
  return every(1) / (value + every(std::numeric_limits<float>::min()));
}

HWY_INLINE bool any(Choice choice) { return !hn::AllFalse(Floats{}, choice); }

/// A Vec2 in each lane.
struct Points {
  Singles x;
  Singles y;
};

HWY_INLINE Points operator+(Points a, Points b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Points operator-(Points a, Points b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Points operator-(Points a) { return {hn::Neg(a.x), hn::Neg(a.y)}; }
HWY_INLINE Points operator*(Points a, Singles factor) { return {a.x * factor, a.y * factor}; }
HWY_INLINE Singles dot(Points a, Points b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Singles cross(Points a, Points b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE Points perpendicular(Points a) { return {hn::Neg(a.y), a.x}; }
HWY_INLINE Points rotated(Points a, Points turn) {
  return {a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

HWY_INLINE Singles choose(Choice choice, Singles yes, Singles no) {
  return hn::IfThenElse(choice, yes, no);
}
HWY_INLINE Points choose(Choice choice, Points yes, Points no) {
  return {choose(choice, yes.x, no.x), choose(choice, yes.y, no.y)};
}

/// The cosine and the sine: Taylor's series for a quarter of the angle, which is then doubled
/// twice.
HWY_INLINE Points unit(Singles angle) {
  constexpr double kTurn = 2 * std::numbers::pi;
  const Singles quarter =
      (angle - hn::Round(angle * every(1 / kTurn)) * every(kTurn)) * every(0.25);
  const Singles x = quarter * quarter;
  const Singles sine =
      quarter - quarter * x * (every(1. / 6) - x * (every(1. / 120) - x * every(1. / 5040)));
  const Singles versine =
      x * (every(1. / 2) - x * (every(1. / 24) - x * (every(1. / 720) - x * every(1. / 40320))));
  // As a sine and 1 - cosine, which keeps the digits of a small angle.
  const auto doubled = [](Points half) HWY_ATTR -> Points {
    const Singles twice = half.y + half.y;
    return {twice * half.y, twice - twice * half.x};
  };
  const Points whole = doubled(doubled({versine, sine}));
  return {every(1) - whole.x, whole.y};
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
