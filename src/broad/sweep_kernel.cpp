#include "broad/sweep_kernel.hpp"

#include <algorithm>
#include <array>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broad/sweep_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// For each mask of lanes, the numbers of the lanes that are set. Highway's CompressStore does the
/// same job, but GCC copies its table to the stack at every call.
constexpr auto kLanesInMask = [] {
  std::array<std::array<std::uint8_t, kSweepPadding>, 1U << kSweepPadding> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    std::size_t count = 0;
    for (std::uint8_t lane = 0; lane < kSweepPadding; ++lane) {
      if ((mask >> lane & 1U) != 0) table[mask][count++] = lane;
    }
  }
  return table;
}();

static std::size_t sweep(CircleColumns circles, std::span<const Sweep> sweeps,
                         std::uint32_t* HWY_RESTRICT owners, std::uint32_t* HWY_RESTRICT found) {
  const hn::CappedTag<float, kSweepPadding> floats;

  const hn::RebindToUnsigned<decltype(floats)> indices;
  const hn::Rebind<std::uint8_t, decltype(floats)> bytes;
  const auto lanes = static_cast<std::uint32_t>(hn::Lanes(floats));

  std::size_t count = 0;
  for (const Sweep& sweep : sweeps) {
    std::uint32_t first = sweep.begin;
    // Most runs fit one vector. Trying the empty ones too is cheaper than a mispredicted branch.
    do {
      const auto dx = hn::LoadU(floats, circles.x + first) - hn::Set(floats, sweep.x);
      const auto dy = hn::LoadU(floats, circles.y + first) - hn::Set(floats, sweep.y);
      const auto reach = hn::LoadU(floats, circles.reach + first) + hn::Set(floats, sweep.reach);
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(floats, dx * dx + dy * dy <= reach * reach, bits.data());
      const std::uint32_t met = bits[0] & ((1U << std::min(sweep.end - first, lanes)) - 1);
      const auto lanes_met = hn::PromoteTo(indices, hn::LoadU(bytes, kLanesInMask[met].data()));
      hn::StoreU(lanes_met + hn::Set(indices, first), indices, found + count);
      hn::StoreU(hn::Set(indices, sweep.owner), indices, owners + count);
      count += hwy::PopCount(met);
      first += lanes;
    } while (first < sweep.end);
  }
  return count;
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(sweep);

std::size_t run_sweeps(CircleColumns circles, std::span<const Sweep> sweeps, std::uint32_t* owners,
                       std::uint32_t* found) {
  return HWY_DYNAMIC_DISPATCH(sweep)(circles, sweeps, owners, found);
}

}  // namespace carom
#endif
