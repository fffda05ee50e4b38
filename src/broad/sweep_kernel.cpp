#include "broad/sweep_kernel.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broad/sweep_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

static std::size_t sweep(CircleColumns circles, std::span<const Sweep> sweeps,
                         std::uint32_t* HWY_RESTRICT owners, std::uint32_t* HWY_RESTRICT found) {
  const hn::CappedTag<float, kSweepPadding> floats;
  const hn::RebindToSigned<decltype(floats)> ints;
  const hn::RebindToUnsigned<decltype(floats)> indices;
  const auto lanes = static_cast<std::uint32_t>(hn::Lanes(floats));
  const auto lane_numbers = hn::Iota(ints, 0);

  std::size_t count = 0;
  for (const Sweep& sweep : sweeps) {
    const auto end = hn::Set(ints, static_cast<std::int32_t>(sweep.end));
    std::uint32_t first = sweep.begin;
    // Most runs fit one vector. Trying the empty ones too is cheaper than a mispredicted branch.
    do {
      const auto dx = hn::LoadU(floats, circles.x + first) - hn::Set(floats, sweep.x);
      const auto dy = hn::LoadU(floats, circles.y + first) - hn::Set(floats, sweep.y);
      const auto reach = hn::LoadU(floats, circles.reach + first) + hn::Set(floats, sweep.reach);
      const auto index = lane_numbers + hn::Set(ints, static_cast<std::int32_t>(first));
      const auto meets = hn::And(hn::RebindMask(indices, dx * dx + dy * dy <= reach * reach),
                                 hn::RebindMask(indices, index < end));
      hn::StoreU(hn::Set(indices, sweep.owner), indices, owners + count);
      count += hn::CompressStore(hn::BitCast(indices, index), meets, indices, found + count);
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
