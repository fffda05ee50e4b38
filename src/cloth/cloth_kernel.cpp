#include "cloth/cloth_kernel.hpp"

#include <bit>
#include <cmath>
#include <limits>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cloth/cloth_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cloth/cloth_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

// A tug is only right to first order in the stretch. This keeps it from overshooting by more than
// half, which it does at a stretch of 29%.
constexpr double kMostTug = 1.0 / 6;

/// Returns (1 − length / distance) / 2, to first order.
HWY_INLINE Vector tug(RodBlock& block, std::size_t lane, Vectors span) {
  const Vector size =
      lesser(dot(span, span) * load(&block.tightness[lane]) - all(0.25), all(kMostTug));
  add_to(&block.tugs[lane], size);
  return size;
}

HWY_INLINE void project_evenly(RodBlock& block, double* at_a, double* at_b) {
  HWY_UNROLL(4)
  for (std::size_t lane = 0; lane < kStrips; lane += kWidth) {
    const Vectors a = load_points(at_a + lane);
    const Vectors b = load_points(at_b + lane);
    const Vectors move = (b - a) * tug(block, lane, b - a);
    store_points(a + move, at_a + lane);
    store_points(b - move, at_b + lane);
  }
}

HWY_INLINE void project(RodBlock& block, const UnevenBlock& shares, double* at_a, double* at_b) {
  for (std::size_t lane = 0; lane < kStrips; lane += kWidth) {
    const Vectors a = load_points(at_a + lane);
    const Vectors span = load_points(at_b + lane) - a;
    const Vector size = tug(block, lane, span);
    store_points(a + span * (size * load(&shares.a[lane])), at_a + lane);
    // Read again, since an empty lane of one end may lie on the other.
    store_points(load_points(at_b + lane) - span * (size * load(&shares.b[lane])), at_b + lane);
  }
}

HWY_INLINE void tighten(RodBlock& block, const ByStrip& more) {
  HWY_UNROLL(4)
  for (std::size_t lane = 0; lane < kStrips; lane += kWidth)
    add_to(&block.tightness[lane], load(&more[lane]));
}

template <bool kTightens>
HWY_INLINE void sweep_blocks(RodBlocks& blocks, Way way, double* positions) {
  const BlockEnds* const ends = blocks.ends.data();
  RodBlock* const rods = blocks.rods.data();
  const ByStrip* const tightening = blocks.tightening.data();
  const bool is_forth = way == Way::kForth;
  const std::size_t step = is_forth ? 1 : ~std::size_t{0};
  const std::size_t end = is_forth ? blocks.rods.size() : step;
  std::size_t uneven = is_forth ? 0 : blocks.uneven.size() - 1;
  for (std::size_t at = is_forth ? 0 : blocks.rods.size() - 1;; at += step, uneven += step) {
    const std::size_t stop = uneven < blocks.uneven.size() ? blocks.uneven[uneven].block : end;
    for (; at != stop; at += step) {
      if constexpr (kTightens) tighten(rods[at], tightening[at]);
      project_evenly(rods[at], positions + ends[at].a, positions + ends[at].b);
    }
    if (at == end) return;
    if constexpr (kTightens) tighten(rods[at], tightening[at]);
    project(rods[at], blocks.uneven[uneven], positions + ends[at].a, positions + ends[at].b);
  }
}

void sweep_rods_lanes(RodBlocks& blocks, Way way, double* positions) {
  if (way == Way::kForth && !blocks.tightening.empty()) {
    sweep_blocks<true>(blocks, way, positions);
  } else {
    sweep_blocks<false>(blocks, way, positions);
  }
}

double coast_lanes(std::span<PointGroup> before, const PointGroup* now, const PointGroup* fall) {
  Vector farthest_squared = all(0);
  for (std::size_t group = 0; group < before.size(); ++group) {
    HWY_UNROLL(4)
    for (std::size_t lane = 0; lane < kStrips; lane += kWidth) {
      const Vectors here = load_points(&now[group].x[lane]);
      const Vectors travel = here - load_points(&before[group].x[lane]);
      store_points(here + (travel + load_points(&fall[group].x[lane])), &before[group].x[lane]);
      farthest_squared = greater(dot(travel, travel), farthest_squared);
    }
  }
  return std::sqrt(greatest_of(farthest_squared));
}

double find_strays_lanes(std::span<const PointGroup> positions, const PointGroup* centers,
                         const double* ranges_squared, ArenaList<std::uint32_t>& places) {
  Vector least_room = all(std::numeric_limits<double>::infinity());
  for (std::size_t group = 0; group < positions.size(); ++group) {
    unsigned lanes = 0;
    for (std::size_t lane = 0; lane < kStrips; lane += kWidth) {
      const Vectors offset =
          load_points(&positions[group].x[lane]) - load_points(&centers[group].x[lane]);
      const Vector room = load(ranges_squared + group * kStrips + lane) - dot(offset, offset);
      least_room = lesser(room, least_room);
      lanes |= bits_of(room < all(0)) << lane;
    }
    for (; HWY_UNLIKELY(lanes != 0); lanes &= lanes - 1) {
      places.push_back(static_cast<std::uint32_t>(group * kStrips) +
                       static_cast<std::uint32_t>(std::countr_zero(lanes)));
    }
  }
  return least_of(least_room);
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(sweep_rods_lanes);
HWY_EXPORT(coast_lanes);
HWY_EXPORT(find_strays_lanes);

void sweep_rods(RodBlocks& blocks, Way way, Points& positions) {
  HWY_DYNAMIC_DISPATCH(sweep_rods_lanes)(blocks, way, positions.data());
}

double coast(Points& before, const Points& now, const Points& fall) {
  return HWY_DYNAMIC_DISPATCH(coast_lanes)(before.groups, now.groups.data(), fall.groups.data());
}

double find_strays(const Points& positions, const Points& centers,
                   std::span<const double> ranges_squared, ArenaList<std::uint32_t>& places) {
  return HWY_DYNAMIC_DISPATCH(find_strays_lanes)(positions.groups, centers.groups.data(),
                                                 ranges_squared.data(), places);
}

}  // namespace carom
#endif
