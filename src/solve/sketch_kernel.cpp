#include "solve/sketch_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/sketch_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/quads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

using Words = hn::RebindToUnsigned<Floats>;
static_assert(kRow % kFloatWidth == 0);

/// A Sketch in each lane.
struct Sketches {
  Singles x;
  Singles y;
  Singles radius;
  hn::Vec<Words> travel;

  [[nodiscard]] HWY_INLINE Singles travel_x() const {
    return hn::BitCast(Floats{}, hn::And(travel, hn::Set(Words{}, Sketch::kUpperHalf)));
  }
  [[nodiscard]] HWY_INLINE Singles travel_y() const {
    return hn::BitCast(Floats{}, hn::ShiftLeft<16>(travel));
  }
};

HWY_INLINE Sketches in_all_lanes(const Sketch& sketch) {
  return {hn::Set(Floats{}, sketch.x), hn::Set(Floats{}, sketch.y),
          hn::Set(Floats{}, sketch.radius), hn::Set(Words{}, sketch.travel)};
}

template <typename SketchIn>
HWY_INLINE Sketches gather_sketches(const SketchIn& sketch_in) {
  const Quads quads = gather_quads([&](std::size_t lane) { return &sketch_in(lane).x; });
  return {quads.first, quads.second, quads.third, hn::BitCast(Words{}, quads.fourth)};
}

/// Whether they come within `reach` once the share `elapsed` of the leg is over.
HWY_INLINE hn::Mask<Floats> come_near(const Sketches& a, const Sketches& b, Singles reach,
                                      float elapsed) {
  constexpr float kNoTravel = 0x1p-60F;  // Far less than the padding, and not 0.
  const Floats floats;
  const Singles x = b.x - a.x;
  const Singles y = b.y - a.y;
  const Singles dx = a.travel_x() - b.travel_x();
  const Singles dy = a.travel_y() - b.travel_y();
  const Singles passing = (x * dx + y * dy) / (dx * dx + dy * dy + hn::Set(floats, kNoTravel));
  const Singles nearest = hn::Min(hn::Max(passing, hn::Set(floats, elapsed)), hn::Set(floats, 1));
  const Singles miss_x = x - dx * nearest;
  const Singles miss_y = y - dy * nearest;
  return miss_x * miss_x + miss_y * miss_y < reach * reach;
}

std::size_t screen_sketched_pairs_lanes(const Sketch* sketches, float reach_factor,
                                        std::span<const Pair> pairs, std::uint32_t first_place,
                                        std::uint32_t* places) {
  // Whether a pair passes is a coin toss, so a word of results is gathered before any branch.
  constexpr std::uint32_t kWord = 64;
  std::size_t count = 0;
  std::uint32_t first = 0;
  while (pairs.size() - first >= kRow) {
    const std::size_t tried = std::min<std::size_t>(kWord, (pairs.size() - first) / kRow * kRow);
    std::uint64_t passed = 0;
    for (std::size_t bit = 0; bit < tried; bit += kFloatWidth) {
      const Pair* const group = &pairs[first + bit];
      const Sketches a =
          gather_sketches([&](std::size_t lane) -> auto& { return sketches[group[lane].a]; });
      const Sketches b =
          gather_sketches([&](std::size_t lane) -> auto& { return sketches[group[lane].b]; });
      const Singles reach = (a.radius + b.radius) * hn::Set(Floats{}, reach_factor);
      passed |= bits_in(come_near(a, b, reach, 0)) << bit;
    }
    for (; passed != 0; passed &= passed - 1) {
      places[count++] = first_place + first + std::countr_zero(passed);
    }
    first += static_cast<std::uint32_t>(tried);
  }
  for (; first < pairs.size(); ++first) places[count++] = first_place + first;
  return count;
}

std::uint64_t screen_sketched_neighbours_lanes(const Sketch* sketches,
                                               std::span<const Lookaround> arounds, float elapsed) {
  std::uint64_t passed = 0;
  std::size_t bit = 0;
  for (const Lookaround& around : arounds) {
    const Sketches self = in_all_lanes(sketches[around.mover]);
    for (std::size_t first = 0; first < kRow; first += kFloatWidth, bit += kFloatWidth) {
      const std::uint32_t* const row = around.row + first;
      const Sketches other =
          gather_sketches([&](std::size_t lane) -> auto& { return sketches[row[lane]]; });
      const auto movers = hn::LoadU(Words{}, row);
      const auto is_spared = hn::Or(movers == hn::Set(Words{}, around.mover),
                                    movers == hn::Set(Words{}, around.parting));
      const auto is_near = come_near(self, other, self.radius + other.radius, elapsed);
      passed |= bits_in(hn::AndNot(hn::RebindMask(Floats{}, is_spared), is_near)) << bit;
    }
  }
  return passed;
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(screen_sketched_pairs_lanes);
HWY_EXPORT(screen_sketched_neighbours_lanes);

std::size_t screen_sketched_pairs(const Sketch* sketches, float reach_factor,
                                  std::span<const Pair> pairs, std::uint32_t first_place,
                                  std::uint32_t* places) {
  return HWY_DYNAMIC_DISPATCH(screen_sketched_pairs_lanes)(sketches, reach_factor, pairs,
                                                           first_place, places);
}

std::uint64_t screen_sketched_neighbours(const Sketch* sketches,
                                         std::span<const Lookaround> arounds, float elapsed) {
  return HWY_DYNAMIC_DISPATCH(screen_sketched_neighbours_lanes)(sketches, arounds, elapsed);
}

}  // namespace carom
#endif
