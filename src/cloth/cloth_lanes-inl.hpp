// What the cloth kernels share. Like every Highway "-inl" header, it is included once for each
// target.
#if defined(CAROM_CLOTH_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_CLOTH_LANES_INL
#undef CAROM_CLOTH_LANES_INL
#else
#define CAROM_CLOTH_LANES_INL
#endif

#include <hwy/highway.h>

#include "base/lanes-inl.hpp"
#include "cloth/cloth_points.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

HWY_INLINE Vectors load_points(const double* x) { return {load(x), load(x + kStrips)}; }

HWY_INLINE void store_points(Vectors points, double* x) {
  store(points.x, x);
  store(points.y, x + kStrips);
}

inline double sum_of(const ByStrip& terms) { return terms[0] + terms[1] + terms[2] + terms[3]; }

// These two are the same at any width, if no lane is NaN or -0.
HWY_INLINE double greatest_of(Vector value) {
  return hn::GetLane(hn::MaxOfLanes(Doubles{}, value));
}
HWY_INLINE double least_of(Vector value) { return hn::GetLane(hn::MinOfLanes(Doubles{}, value)); }

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
