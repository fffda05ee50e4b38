#include "solve/links/mesh_kernel.hpp"

#include <numeric>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/links/mesh_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

constexpr double kNoDistance = 1e-200;

/// Returns the stretch that it corrected.
HWY_INLINE Vector project_lanes(const RodBlock& block, std::size_t lane, Vector progress,
                                double* ahead) {
  const Vectors a = gather_pairs(ahead, &block.a[lane]);
  const Vectors b = gather_pairs(ahead, &block.b[lane]);
  const Vectors span = b - a;
  const Vector distance = hn::Sqrt(dot(span, span));
  const Vector stretch =
      distance - (load(&block.length[lane]) + load(&block.growth[lane]) * progress);
  // Coincident ends have no direction, and wait for something else to part them.
  const Vectors correction = span * (stretch / (distance + all(kNoDistance)));
  const Vectors to_a = correction * load(&block.share_a[lane]);
  scatter_pairs(a + to_a, ahead, &block.a[lane]);
  scatter_pairs(b - (correction - to_a), ahead, &block.b[lane]);
  return stretch;
}

HWY_INLINE Vector unpulled(const MeshColumns& at, std::size_t first) {
  return load(at.velocity + first) - load(at.pull + first);
}

void sweep_forth_lanes(std::span<RodBlock> blocks, const MeshColumns& columns, double slice,
                       double progress) {
  const MeshColumns at = columns;
  for (std::size_t first = 0; first < at.count; first += kWidth) {
    store(load(at.position + first) + unpulled(at, first) * all(slice), at.ahead + first);
  }
  for (RodBlock& block : blocks) {
    for (std::size_t lane = 0; lane < kLanes; lane += kWidth) {
      store(project_lanes(block, lane, all(progress), at.ahead), &block.stretch[lane]);
    }
  }
}

void sweep_back_lanes(std::span<RodBlock> blocks, const MeshColumns& columns, double slice,
                      double progress, double kick) {
  const MeshColumns at = columns;
  for (std::size_t place = blocks.size(); place-- > 0;) {
    RodBlock& block = blocks[place];
    for (std::size_t lane = 0; lane < kLanes; lane += kWidth) {
      add_to(&block.stretch[lane], project_lanes(block, lane, all(progress), at.ahead));
      add_to(&block.total_stretch[lane], load(&block.stretch[lane]));
    }
  }
  const Vector not_held = all(1 - kick / slice);
  for (std::size_t first = 0; first < at.count; first += kWidth) {
    const Vector velocity = unpulled(at, first);
    const Vector pull =
        (load(at.ahead + first) - (load(at.position + first) + velocity * all(slice))) *
        all(1 / slice);
    const Vector impulse = pull - load(at.pull + first) * not_held;
    store(impulse, at.impulse + first);
    store(impulse * all(slice / kick), at.pull + first);
    store(velocity + pull, at.velocity + first);
  }
}

double mesh_work_lanes(const MeshColumns& columns) {
  const MeshColumns at = columns;
  LaneValues work{};
  for (std::size_t first = 0; first < at.count; first += kWidth) {
    add_to(&work[first % kLanes],
           load(at.inertia + first) * load(at.impulse + first) *
               (load(at.velocity_before + first) + load(at.velocity + first)));
  }
  return std::accumulate(work.begin(), work.end(), 0.0) / 2;
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(sweep_forth_lanes);
HWY_EXPORT(sweep_back_lanes);
HWY_EXPORT(mesh_work_lanes);

void sweep_forth(std::span<RodBlock> blocks, const MeshColumns& columns, double slice,
                 double progress) {
  HWY_DYNAMIC_DISPATCH(sweep_forth_lanes)(blocks, columns, slice, progress);
}

void sweep_back(std::span<RodBlock> blocks, const MeshColumns& columns, double slice,
                double progress, double kick) {
  HWY_DYNAMIC_DISPATCH(sweep_back_lanes)(blocks, columns, slice, progress, kick);
}

double mesh_work(const MeshColumns& columns) {
  return HWY_DYNAMIC_DISPATCH(mesh_work_lanes)(columns);
}

}  // namespace carom
#endif
