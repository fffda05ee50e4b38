#include "broad/cell_kernel.hpp"

#include <algorithm>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broad/cell_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

struct Envelopes {
  Vectors center;
  Vector reach;
};

HWY_INLINE Envelopes gather_envelopes(const Envelope* envelopes, const Group& member) {
  return {gather_pairs([&](std::size_t lane) { return &envelopes[member[lane]].center.x; }),
          gather_pairs([&](std::size_t lane) { return &envelopes[member[lane]].center.y; }).y};
}

Spread spread_of_lanes(const Envelope* envelopes, std::span<const std::uint32_t> members) {
  Vectors low = all(Extent{}.low);
  Vectors high = all(Extent{}.high);
  Vector largest = all(0);
  for_each_group(members, [&](std::size_t, const Group& member) HWY_ATTR {
    const auto [center, reach] = gather_envelopes(envelopes, member);
    low = {hn::Min(low.x, center.x), hn::Min(low.y, center.y)};
    high = {hn::Max(high.x, center.x), hn::Max(high.y, center.y)};
    largest = hn::Max(largest, reach);
  });
  const auto least = [](Vector v) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(Doubles{}, v)); };
  const auto most = [](Vector v) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(Doubles{}, v)); };
  return {{{least(low.x), least(low.y)}, {most(high.x), most(high.y)}}, most(largest)};
}

HWY_INLINE Vector clamped(Vector cells) {
  return hn::Min(hn::Max(cells, all(-kMostCells)), all(kMostCells));
}

using Words = hn::RebindToUnsigned<Doubles>;

/// cell_at(), modulo `size`. Adding 2^52 leaves a whole number in the low bits.
HWY_INLINE hn::Vec<Words> index_at(Vector cells, std::uint32_t size) {
  return hn::And(hn::BitCast(Words{}, hn::Floor(cells + all(kMostCells)) + all(0x1p52)),
                 hn::Set(Words{}, size - 1));
}

/// The reverse, for an index below 2^52.
HWY_INLINE Vector to_double(hn::Vec<Words> index) {
  return hn::Or(hn::BitCast(Doubles{}, index), all(0x1p52)) - all(0x1p52);
}

HWY_INLINE void store_single(Vector value, float* to) {
  const hn::Rebind<float, Doubles> singles;
  hn::StoreU(hn::DemoteTo(singles, value), singles, to);
}

void locate_lanes(const CellLayout layout, const Envelope* envelopes,
                  std::span<const std::uint32_t> members, const Located& located) {
  static_assert(kWidth <= Located::kPadding);
  for_each_group(members, [&](std::size_t at, const Group& member) HWY_ATTR {
    const auto [center, reach] = gather_envelopes(envelopes, member);
    const Vectors cells =
        Vectors{center.x - all(layout.origin.x), all(layout.origin.y) - center.y} *
        all(layout.cells_per_length);
    const Vector x = clamped(cells.x);
    const Vector y = clamped(cells.y);
    const Vector radius =
        hn::Min(reach * all(layout.cells_per_length), all(CellLayout::kLongestReach));
    store_single(x, &located.x[at]);
    store_single(y, &located.y[at]);
    store_single(radius + (radius + hn::Abs(x) + hn::Abs(y)) * all(CellLayout::kRounding),
                 &located.reach[at]);

    const Vector row_start = to_double(index_at(y, layout.size)) * all(layout.width);
    const auto place = hn::BitCast(Words{}, row_start + all(0x1p52)) +
                       index_at(clamped(x * all(layout.strips)), layout.size);
    hn::StoreU(hn::And(place, hn::Set(Words{}, layout.size - 1)), Words{}, &located.places[at]);
  });
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(spread_of_lanes);
HWY_EXPORT(locate_lanes);

Spread spread_of(std::span<const Envelope> envelopes, std::span<const std::uint32_t> members) {
  return HWY_DYNAMIC_DISPATCH(spread_of_lanes)(envelopes.data(), members);
}

void locate(const CellLayout& layout, std::span<const Envelope> envelopes,
            std::span<const std::uint32_t> members, const Located& located) {
  HWY_DYNAMIC_DISPATCH(locate_lanes)(layout, envelopes.data(), members, located);
}

}  // namespace carom
#endif
