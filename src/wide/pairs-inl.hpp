// How kernels read and write a WideBlock. Like every Highway "-inl" header, it is included once for
// each target.
#if defined(CAROM_WIDE_PAIRS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_WIDE_PAIRS_INL
#undef CAROM_WIDE_PAIRS_INL
#else
#define CAROM_WIDE_PAIRS_INL
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <numeric>

#include "base/arena_list.hpp"
#include "base/singles-inl.hpp"
#include "wide/wide_block.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

// Of a column of records of four.
HWY_INLINE float* floats_of(Quad* column) { return reinterpret_cast<float*>(column); }
template <typename Record>
HWY_INLINE const float* floats_of(const Record* column) {
  return reinterpret_cast<const float*>(column);
}

/// A Quad in each lane.
struct Freedoms {
  Points linear;
  Singles rim;
};

/// As many of a block's pairs as a vector holds, from a lane on.
class WidePairs {
 public:
  HWY_INLINE WidePairs(const WideBlock& block, std::size_t lane) : pairs_(block), lane_(lane) {}

  [[nodiscard]] HWY_INLINE Singles get(const WideBlock::Lanes& field) const {
    return hn::LoadU(Floats{}, &field[lane_]);
  }
  HWY_INLINE void put(WideBlock::Lanes& field, Singles value) const {
    hn::StoreU(value, Floats{}, &field[lane_]);
  }
  [[nodiscard]] HWY_INLINE Points get(const WideBlock::Lanes& x, const WideBlock::Lanes& y) const {
    return {get(x), get(y)};
  }
  HWY_INLINE void put(WideBlock::Lanes& x, WideBlock::Lanes& y, Points value) const {
    put(x, value.x);
    put(y, value.y);
  }
  HWY_INLINE void add(WideBlock::Lanes& sums, Singles value) const { add_to(&sums[lane_], value); }

  [[nodiscard]] HWY_INLINE Quads records(const auto* column,
                                         const WideBlock::Places& places) const {
    return gather_quads([&](std::size_t at) { return floats_of(column) + places[lane_ + at]; });
  }
  [[nodiscard]] HWY_INLINE Freedoms gather(const Quad* column,
                                           const WideBlock::Places& places) const {
    const Quads quads = records(column, places);
    return {{quads.first, quads.second}, quads.third};
  }
  /// Of the first body from the second.
  [[nodiscard]] HWY_INLINE Points gather_offset(const Quad* column) const {
    const Quads apart = gather_differences(
        [&](std::size_t at) { return floats_of(column) + pairs_.a[lane_ + at]; },
        [&](std::size_t at) { return floats_of(column) + pairs_.b[lane_ + at]; });
    return {apart.first, apart.second};
  }
  HWY_INLINE void scatter(const Freedoms& bodies, Quad* column,
                          const WideBlock::Places& places) const {
    scatter_quads({bodies.linear.x, bodies.linear.y, bodies.rim, bodies.rim},
                  [&](std::size_t at) { return floats_of(column) + places[lane_ + at]; });
  }

  /// An impulse on the first body, with its moments about each. The second gets the opposite.
  HWY_INLINE void impel(Freedoms& a, Freedoms& b, Points impulse, Singles on_rim_a,
                        Singles on_rim_b) const {
    a = {a.linear + impulse * get(pairs_.share_a), a.rim + on_rim_a * get(pairs_.rim_share_a)};
    b = {b.linear - impulse * get(pairs_.share_b), b.rim - on_rim_b * get(pairs_.rim_share_b)};
  }

  /// Lists their seats, which are block × kLanes + lane.
  HWY_INLINE void list(Choice chosen, std::size_t block, ArenaList<std::uint32_t>& seats) const {
    if (HWY_UNLIKELY(any(chosen)))
      list_bits(bits_of(Floats{}, chosen), block * WideBlock::kLanes + lane_, seats);
  }

 private:
  [[gnu::cold]] HWY_NOINLINE static void list_bits(std::uint64_t bits, std::size_t first,
                                                   ArenaList<std::uint32_t>& seats) {
    for (std::size_t lane = 0; lane < kFloatWidth; ++lane) {
      if ((bits >> lane & 1U) != 0) seats.push_back(static_cast<std::uint32_t>(first + lane));
    }
  }

  const WideBlock& pairs_;
  std::size_t lane_;
};

HWY_INLINE double sum_of(const WideBlock::Lanes& sums) {
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
