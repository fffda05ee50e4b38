#include "solve/links/mesh_kernel.hpp"

#include <bit>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/links/mesh_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

HWY_INLINE Vectors load_points(const double* x) { return {load(x), load(x + kStrips)}; }

HWY_INLINE void store_points(Vectors points, double* x) {
  store(points.x, x);
  store(points.y, x + kStrips);
}

void coast_lanes(std::span<PointGroup> before, const PointGroup* now, const PointGroup* fall) {
  for (std::size_t group = 0; group < before.size(); ++group) {
    for (std::size_t lane = 0; lane < kStrips; lane += kWidth) {
      const Vectors here = load_points(&now[group].x[lane]);
      const Vectors travel = here - load_points(&before[group].x[lane]);
      store_points(here + (travel + load_points(&fall[group].x[lane])), &before[group].x[lane]);
    }
  }
}

HWY_INLINE void project(RodBlock& block, std::size_t lane, double* at_a, double* at_b) {
  const Vectors a = load_points(at_a);
  const Vectors span = load_points(at_b) - a;
  const Vector wanted = load(&block.length_squared[lane]);
  // This is 1 − length / distance to first order, with no root, and finite where the ends coincide.
  const Vector strain = (dot(span, span) - wanted) / (dot(span, span) + wanted);
  add_to(&block.strain[lane], strain);
  store_points(a + span * (strain * load(&block.share_a[lane])), at_a);
  // Read again, since an empty lane of one end may lie on the other.
  store_points(load_points(at_b) - span * (strain * load(&block.share_b[lane])), at_b);
}

void sweep_rods_lanes(const BlockEnds* ends, std::span<RodBlock> blocks, Way way,
                      std::span<const ByStrip> growth, double* positions) {
  const std::size_t step = way == Way::kForth ? 1 : ~std::size_t{0};
  for (std::size_t at = way == Way::kForth ? 0 : blocks.size() - 1; at < blocks.size();
       at += step) {
    double* const a = positions + ends[at].a;
    double* const b = positions + ends[at].b;
    for (std::size_t lane = 0; lane < kStrips; lane += kWidth) {
      if (!growth.empty()) add_to(&blocks[at].length_squared[lane], load(&growth[at][lane]));
      project(blocks[at], lane, a + lane, b + lane);
    }
  }
}

void find_strays_lanes(std::span<const PointGroup> positions, const PointGroup* centers,
                       const double* ranges_squared, std::vector<std::uint32_t>& places) {
  for (std::size_t group = 0; group < positions.size(); ++group) {
    unsigned lanes = 0;
    for (std::size_t lane = 0; lane < kStrips; lane += kWidth) {
      const Vectors offset =
          load_points(&positions[group].x[lane]) - load_points(&centers[group].x[lane]);
      lanes |= bits_of(dot(offset, offset) > load(ranges_squared + group * kStrips + lane)) << lane;
    }
    for (; HWY_UNLIKELY(lanes != 0); lanes &= lanes - 1) {
      places.push_back(static_cast<std::uint32_t>(group * kStrips) +
                       static_cast<std::uint32_t>(std::countr_zero(lanes)));
    }
  }
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(coast_lanes);
HWY_EXPORT(sweep_rods_lanes);
HWY_EXPORT(find_strays_lanes);

void coast(Points& before, const Points& now, const Points& fall) {
  HWY_DYNAMIC_DISPATCH(coast_lanes)(before.groups, now.groups.data(), fall.groups.data());
}

void sweep_rods(std::span<const BlockEnds> ends, std::span<RodBlock> blocks, Way way,
                std::span<const ByStrip> growth, Points& positions) {
  HWY_DYNAMIC_DISPATCH(sweep_rods_lanes)
  (ends.data(), blocks, way, growth, positions.groups[0].x.data());
}

void find_strays(const Points& positions, const Points& centers,
                 std::span<const double> ranges_squared, std::vector<std::uint32_t>& places) {
  HWY_DYNAMIC_DISPATCH(find_strays_lanes)
  (positions.groups, centers.groups.data(), ranges_squared.data(), places);
}

}  // namespace carom
#endif
