#include "solve/links/mesh_kernel.hpp"

#include <numeric>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/links/mesh_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solve/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

constexpr double kNoDistance = 1e-200;

HWY_INLINE void project_lanes(RodBlock& block, std::size_t lane, Vector progress, double* ahead) {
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
  store(stretch, &block.stretch[lane]);
  add_to(&block.total_stretch[lane], stretch);
}

void solve_mesh_lanes(std::span<RodBlock> blocks, const MeshColumns& columns, double slice,
                      double kick, double progress) {
  const MeshColumns at = columns;
  const auto unpulled = [&](std::size_t first)
                            HWY_ATTR { return load(at.velocity + first) - load(at.pull + first); };
  for (std::size_t first = 0; first < at.count; first += kWidth) {
    store(load(at.position + first) + unpulled(first) * all(slice), at.ahead + first);
  }
  for (std::size_t seat = 0; seat < blocks.size() * kLanes; seat += kWidth) {
    project_lanes(blocks[seat / kLanes], seat % kLanes, all(progress), at.ahead);
  }
  const Vector not_held = all(1 - kick / slice);
  for (std::size_t first = 0; first < at.count; first += kWidth) {
    const Vector velocity = unpulled(first);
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

HWY_EXPORT(solve_mesh_lanes);
HWY_EXPORT(mesh_work_lanes);

void solve_mesh(std::span<RodBlock> blocks, const MeshColumns& columns, double slice, double kick,
                double progress) {
  HWY_DYNAMIC_DISPATCH(solve_mesh_lanes)(blocks, columns, slice, kick, progress);
}

double mesh_work(const MeshColumns& columns) {
  return HWY_DYNAMIC_DISPATCH(mesh_work_lanes)(columns);
}

}  // namespace carom
#endif
