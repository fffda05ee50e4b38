#include "impacts/cull_kernel.hpp"

#include "broad/adjacency.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "impacts/cull_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

// The widest vector. Working in whole groups of this many keeps the targets in step.
constexpr std::size_t kGroup = 4;

struct Discs {
  Vectors position;
  Vectors velocity;
  Vectors acceleration;
  Vector radius;
};

/// Where `path_in(lane)` is at `time`.
template <typename PathIn>
HWY_INLINE Discs discs_at(double time, const PathIn& path_in) {
  const Vectors acceleration =
      gather_pairs([&](std::size_t lane) { return &path_in(lane).arc.acceleration.x; });
  const Vectors position =
      gather_pairs([&](std::size_t lane) { return &path_in(lane).arc.position.x; });
  const Vectors velocity =
      gather_pairs([&](std::size_t lane) { return &path_in(lane).arc.velocity.x; });

  const auto [since, radius] = gather_pairs([&](std::size_t lane) { return &path_in(lane).since; });
  const Vector elapsed = all(time) - since;
  const Vectors half_gain = acceleration * (elapsed * all(0.5));
  const Vectors mean_velocity = velocity + half_gain;
  return {position + mean_velocity * elapsed, mean_velocity + half_gain, acceleration, radius};
}

struct Verdict {
  hn::Mask<Doubles> come_near;
  hn::Mask<Doubles> may_close;
};

/// Their relative path strays from its chord by at most its sag, so the chord decides.
HWY_INLINE Verdict judge(const Discs& a, const Discs& b, double horizon, Vector reach) {
  const Vectors offset = b.position - a.position;
  const Vectors acceleration = a.acceleration - b.acceleration;
  const Vectors velocity = a.velocity - b.velocity + acceleration * all(horizon / 2);
  const Vector sag = (hn::Abs(acceleration.x) + hn::Abs(acceleration.y)) * all(square(horizon) / 8);
  reach = reach + sag;

  const Vector approach = dot(offset, velocity);
  const Vector speed_squared = dot(velocity, velocity);
  // They are nearest at the end, or as they pass. Products decide that sooner than a division
  // would.
  const Vectors at_end = offset - velocity * all(horizon);
  const Vector sideways = offset.x * velocity.y - offset.y * velocity.x;
  const Vector reach_squared = reach * reach;
  const auto passes = hn::And(approach > all(0), approach < speed_squared * all(horizon));
  const auto passes_near = hn::And(passes, sideways * sideways < reach_squared * speed_squared);
  const auto is_near = hn::Min(dot(offset, offset), dot(at_end, at_end)) < reach_squared;
  return {hn::Or(is_near, passes_near), hn::Or(approach > all(0), sag > all(0))};
}

std::size_t cull_pairs_lanes(const Path* paths, std::span<const Pair> pairs, double horizon,
                             double reach_factor, std::uint32_t* places) {
  std::size_t count = 0;
  std::uint32_t first = 0;
  for (; first < pairs.size() / kGroup * kGroup; first += kWidth) {
    const Pair* const group = &pairs[first];
    const Pair* const widest = &pairs[first / kGroup * kGroup];
    if (widest[0].held && widest[1].held && widest[2].held && widest[3].held) continue;
    const Discs a =
        discs_at(0, [&](std::size_t lane) -> const Path& { return paths[group[lane].a]; });
    const Discs b =
        discs_at(0, [&](std::size_t lane) -> const Path& { return paths[group[lane].b]; });
    const Vector reach = (a.radius + b.radius) * all(reach_factor);
    const unsigned passed = bits_of(judge(a, b, horizon, reach).come_near);
    // Whether a pair passes is a coin toss, so this does not branch on it.
    for (std::uint32_t lane = 0; lane < kWidth; ++lane) {
      places[count] = first + lane;
      count += passed >> lane & 1U;
    }
  }
  for (; first < pairs.size(); ++first) places[count++] = first;
  return count;
}

std::uint32_t cull_neighbours_lanes(const Path* paths, std::uint32_t mover,
                                    const std::uint32_t* neighbours, double horizon,
                                    bool any_shaped) {
  const Path& path = paths[mover];
  const Discs self{all(path.arc.position), all(path.arc.velocity), all(path.arc.acceleration),
                   all(path.radius)};
  std::uint32_t passed = 0;
  // The whole row, since its length is a coin toss too.
  for (std::size_t first = 0; first < Adjacency::kMostPlain; first += kWidth) {
    const auto path_in = [&](std::size_t lane) -> const Path& {
      return paths[neighbours[first + lane]];
    };
    const Discs other = discs_at(path.since, path_in);
    const Verdict verdict = judge(self, other, horizon, self.radius + other.radius);
    passed |=
        bits_of(any_shaped ? verdict.come_near : hn::And(verdict.come_near, verdict.may_close))
        << first;
  }
  return passed;
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(cull_pairs_lanes);
HWY_EXPORT(cull_neighbours_lanes);

std::size_t cull_pairs(const Path* paths, std::span<const Pair> pairs, double horizon,
                       double reach_factor, std::uint32_t* places) {
  return HWY_DYNAMIC_DISPATCH(cull_pairs_lanes)(paths, pairs, horizon, reach_factor, places);
}

std::uint32_t cull_neighbours(const Path* paths, std::uint32_t mover,
                              const std::uint32_t* neighbours, double horizon, bool any_shaped) {
  return HWY_DYNAMIC_DISPATCH(cull_neighbours_lanes)(paths, mover, neighbours, horizon, any_shaped);
}

}  // namespace carom
#endif
