#include "wide/body_kernel.hpp"

#include <cstddef>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wide/body_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/quads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

void move_wide_lanes(const WideColumns& columns, std::uint32_t begin, std::uint32_t end,
                     float next_kick, float drift, ArenaList<std::uint32_t>& far) {
  constexpr std::size_t kFloats = std::size_t{kBodiesMovedAtOnce} * WideBlock::kFloatsPerQuad;
  const Floats floats;
  const WideColumns at = columns;
  for (std::size_t body = begin; body < end; body += kBodiesMovedAtOnce) {
    bool is_far = false;
    for (std::size_t lane = 0; lane < kFloats; lane += kFloatWidth) {
      const auto lanes = [&](auto* column) { return &column[body].x + lane; };
      const Singles after = hn::LoadU(floats, lanes(at.guess));
      const Singles change = after - hn::LoadU(floats, lanes(at.velocity));
      const Singles position =
          hn::LoadU(floats, lanes(at.position)) + after * hn::Set(floats, drift);
      hn::StoreU(after, floats, lanes(at.velocity));
      hn::StoreU(after + change * hn::Set(floats, next_kick), floats, lanes(at.guess));
      hn::StoreU(position, floats, lanes(at.position));
      is_far |= !hn::AllFalse(floats, hn::Abs(position) > hn::LoadU(floats, lanes(at.range)));
    }
    if (HWY_UNLIKELY(is_far)) far.push_back(static_cast<std::uint32_t>(body));
  }
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(move_wide_lanes);

void move_wide(const WideColumns& columns, std::uint32_t begin, std::uint32_t end, float next_kick,
               float drift, ArenaList<std::uint32_t>& far) {
  HWY_DYNAMIC_DISPATCH(move_wide_lanes)(columns, begin, end, next_kick, drift, far);
}

}  // namespace carom
#endif
