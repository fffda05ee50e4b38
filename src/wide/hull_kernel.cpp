#include "wide/hull_kernel.hpp"

#include "dynamics/thresholds.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wide/hull_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "collide/hulls-inl.hpp"
#include "wide/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

// In thicknesses. What a soft contact lets sink in must still slide over a seam.
constexpr double kGrazing = 2 * kNear;

void find_points_of_hulls_lanes(const ManifoldBlock& block, const ManifoldStart& start,
                                const WideColumns& columns, FoundPoints& found) {
  static_assert(static_cast<float>(kNoPoint) == FoundPoints::kNoPoint);
  const Singles zero = every(0);
  for (std::size_t lane = 0; lane < WideBlock::kLanes; lane += kFloatWidth) {
    const WidePairs pairs(block, lane);
    const auto hulls_of = [&](const WideBlock::Places& places, Points center,
                              Singles rim) HWY_ATTR {
      const auto [cosine, sine, radius, rounding] = pairs.records(columns.frame, places);
      std::array<const Hull*, kFloatWidth> hulls{};
      for (std::size_t at = 0; at < kFloatWidth; ++at)
        hulls[at] = columns.hull[places[lane + at] / WideBlock::kFloatsPerQuad];
      return Hulls([&](std::size_t at) -> const Hull& { return *hulls[at]; }, center,
                   rotated({cosine, sine}, unit(rim / radius)), radius, rounding);
    };
    const Freedoms a = pairs.gather(columns.position, block.a);
    const Freedoms b = pairs.gather(columns.position, block.b);
    const Points between =
        a.linear - b.linear + Points{pairs.get(start.offset_x), pairs.get(start.offset_y)};
    // Whatever bears a load keeps it, or a corner would rest and slip by turns.
    const Choice is_loaded =
        pairs.get(block.points[0].force) + pairs.get(block.points[1].force) > zero;
    const Singles slack =
        choose(is_loaded, every(-kNoPoint), pairs.get(start.thickness) * every(kGrazing));
    const auto [normal, points, gaps, separation] =
        collide(hulls_of(block.a, {zero, zero}, a.rim), hulls_of(block.b, -between, b.rim), slack);

    pairs.put(found.normal_x, normal.x);
    pairs.put(found.normal_y, normal.y);
    pairs.put(found.separation, separation);
    for (std::size_t index = 0; index < 2; ++index) {
      FoundPoints::Point& point = found.points[index];
      pairs.put(point.gap, gaps[index]);
      pairs.put(point.lever_a, cross(points[index], normal));
      pairs.put(point.lever_b, cross(points[index] + between, normal));
      pairs.put(point.height_a, dot(points[index], normal));
      pairs.put(point.height_b, dot(points[index] + between, normal));
    }
  }
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(find_points_of_hulls_lanes);

void find_points_of_hulls(const ManifoldBlock& block, const ManifoldStart& start,
                          const WideColumns& columns, FoundPoints& found) {
  HWY_DYNAMIC_DISPATCH(find_points_of_hulls_lanes)(block, start, columns, found);
}

}  // namespace carom
#endif
