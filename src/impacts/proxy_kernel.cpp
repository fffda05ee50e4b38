#include "impacts/proxy_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "impacts/proxy_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/quads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

using Words = hn::RebindToUnsigned<Floats>;
static_assert(kRow % kFloatWidth == 0);

/// A Proxy in each lane.
struct Proxies {
  Singles x;
  Singles y;
  Singles radius;
  hn::Vec<Words> travel;

  [[nodiscard]] HWY_INLINE Singles travel_x() const {
    return hn::BitCast(Floats{}, hn::And(travel, hn::Set(Words{}, Proxy::kUpperHalf)));
  }
  [[nodiscard]] HWY_INLINE Singles travel_y() const {
    return hn::BitCast(Floats{}, hn::ShiftLeft<16>(travel));
  }
};

HWY_INLINE Proxies in_all_lanes(const Proxy& proxy) {
  return {hn::Set(Floats{}, proxy.x), hn::Set(Floats{}, proxy.y), hn::Set(Floats{}, proxy.radius),
          hn::Set(Words{}, proxy.travel)};
}

template <typename ProxyIn>
HWY_INLINE Proxies gather_proxies(const ProxyIn& proxy_in) {
  const Quads quads = gather_quads([&](std::size_t lane) { return &proxy_in(lane).x; });
  return {quads.first, quads.second, quads.third, hn::BitCast(Words{}, quads.fourth)};
}

/// Whether they come within `reach` once the share `elapsed` of the interval is over.
HWY_INLINE hn::Mask<Floats> come_near(const Proxies& a, const Proxies& b, Singles reach,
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

std::size_t screen_proxy_pairs_lanes(const Proxy* proxies, float reach_factor,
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
      const Proxies a =
          gather_proxies([&](std::size_t lane) -> auto& { return proxies[group[lane].a]; });
      const Proxies b =
          gather_proxies([&](std::size_t lane) -> auto& { return proxies[group[lane].b]; });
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

std::uint64_t screen_proxy_neighbours_lanes(const Proxy* proxies,
                                            std::span<const Lookaround> arounds, float elapsed) {
  std::uint64_t passed = 0;
  std::size_t bit = 0;
  for (const Lookaround& around : arounds) {
    const Proxies self = in_all_lanes(proxies[around.mover]);
    for (std::size_t first = 0; first < kRow; first += kFloatWidth, bit += kFloatWidth) {
      const std::uint32_t* const row = around.row + first;
      const Proxies other =
          gather_proxies([&](std::size_t lane) -> auto& { return proxies[row[lane]]; });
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

HWY_EXPORT(screen_proxy_pairs_lanes);
HWY_EXPORT(screen_proxy_neighbours_lanes);

std::size_t screen_proxy_pairs(const Proxy* proxies, float reach_factor,
                               std::span<const Pair> pairs, std::uint32_t first_place,
                               std::uint32_t* places) {
  return HWY_DYNAMIC_DISPATCH(screen_proxy_pairs_lanes)(proxies, reach_factor, pairs, first_place,
                                                        places);
}

std::uint64_t screen_proxy_neighbours(const Proxy* proxies, std::span<const Lookaround> arounds,
                                      float elapsed) {
  return HWY_DYNAMIC_DISPATCH(screen_proxy_neighbours_lanes)(proxies, arounds, elapsed);
}

}  // namespace carom
#endif
