#include "impacts/hull_cull_kernel.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/prefetch.hpp"
#include "dynamics/thresholds.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "impacts/hull_cull_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "collide/hulls-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

// A share of the two radii, which is far more than single precision loses.
constexpr double kRounding = 1e-4;

/// Pairs, in units of the interval and of the sum of their radii.
class HullPairs {
 public:
  [[nodiscard]] bool is_full() const { return count_ == kFloatWidth; }

  /// `place` is where to mark it if it is culled.
  HWY_INLINE void add(const Interval& interval, const Pair& pair, std::uint32_t& place) {
    const Movers& movers = interval.movers;
    const double scale = 1 / (movers.path[pair.a].radius + movers.path[pair.b].radius);
    const double duration = interval.duration;
    const Arc arc = interval.relative_arc(pair, 0);
    // What is of second order in time: twice the most that it can come to.
    double bend = taxicab_length(arc.acceleration) * square(duration);
    for (std::size_t side = 0; side < 2; ++side) {
      const std::uint32_t mover = side == 0 ? pair.a : pair.b;
      const MovingFrame frame = movers.transform_at(mover, 0);
      const double radius = movers.path[mover].radius;
      const double gain = std::abs(frame.angular_acceleration) * square(duration);
      bend += (square(std::abs(frame.spin) * duration + gain) + gain) * radius;
      Side& it = sides_[side];
      it.hull[count_] = movers.hull_of(mover);
      prefetch_all(it.hull[count_]);
      put(it.cosine, frame.turn.x);
      put(it.sine, frame.turn.y);
      put(it.radius, radius * scale);
      put(it.turn, frame.spin * duration);
    }
    const double near = kNear * std::min(movers.thickness(pair.a), movers.thickness(pair.b));
    put(offset_x_, arc.position.x * scale);
    put(offset_y_, arc.position.y * scale);
    put(travel_x_, arc.velocity.x * duration * scale);
    put(travel_y_, arc.velocity.y * duration * scale);
    put(margin_,
        (near + bend + kRounding * taxicab_length(arc.velocity) * duration) * scale + kRounding);
    places_[count_++] = &place;
  }

  void flush(std::uint32_t mark) {
    if (count_ == 0) return;
    const Points origin{every(0), every(0)};
    const Points offset{get(offset_x_), get(offset_y_)};
    const Hulls a = hulls_of(sides_[0], origin);
    const Hulls b = hulls_of(sides_[1], -offset);
    const Axes of_a = a.best_axis(b);
    const Axes of_b = b.best_axis(a);
    const Points axis =
        choose(of_a.separation > of_b.separation, -of_a.edge.normal, of_b.edge.normal);

    // To first order each corner goes along a line, so the gap is least at one end of the interval.
    const auto reach = [&](const Hulls& hulls, Points center, Points direction, Singles turn)
                           HWY_ATTR {
                             const Points later = direction - perpendicular(direction) * turn;
                             Singles most = every(std::numeric_limits<float>::lowest());
                             for (std::uint32_t at = 0; at < hulls.count(); ++at)
                               most = greater(most, dot(hulls.corner(at) - center, later));
                             return most;
                           };
    const Singles at_end = dot(offset + Points{get(travel_x_), get(travel_y_)}, axis) -
                           reach(a, origin, -axis, get(sides_[0].turn)) -
                           reach(b, -offset, axis, get(sides_[1].turn));
    const Singles least = lesser(greater(of_a.separation, of_b.separation), at_end);
    const std::uint64_t culled = bits_of(Floats{}, least > get(margin_) + a.rounding + b.rounding);
    for (std::size_t lane = 0; lane < count_; ++lane) {
      if ((culled >> lane & 1U) != 0) *places_[lane] = mark;
    }
    count_ = 0;
  }

 private:
  using Column = std::array<float, kFloatWidth>;

  struct Side {
    Side() { hull.fill(&kHullOfDisc); }

    std::array<const Hull*, kFloatWidth> hull{};
    Column cosine{}, sine{}, radius{}, turn{};
  };

  HWY_INLINE static Singles get(const Column& column) { return hn::LoadU(Floats{}, column.data()); }
  // Nothing that is out of range is culled.
  HWY_INLINE void put(Column& column, double value) const {
    column[count_] = static_cast<float>(std::clamp(value, -1e15, 1e15));
  }

  HWY_INLINE static Hulls hulls_of(const Side& side, Points center) {
    Column rounding;
    for (std::size_t lane = 0; lane < kFloatWidth; ++lane)
      rounding[lane] = side.hull[lane]->rounding;
    return {[&](std::size_t lane) -> const Hull& { return *side.hull[lane]; },
            center,
            {get(side.cosine), get(side.sine)},
            get(side.radius),
            get(rounding) * get(side.radius)};
  }

  std::size_t count_ = 0;
  std::array<Side, 2> sides_;
  Column offset_x_{}, offset_y_{}, travel_x_{}, travel_y_{}, margin_{};
  std::array<std::uint32_t*, kFloatWidth> places_{};
};

std::size_t cull_hulls_lanes(const Interval& interval, std::span<std::uint32_t> places) {
  constexpr std::uint32_t kCulled = ~0U;
  const Movers& movers = interval.movers;
  // The forces on a tethered body may turn within the interval.
  const auto has_hull = [&](std::uint32_t mover) {
    return movers.hull_of(mover) != nullptr && !movers.mover[mover].tethered;
  };
  HullPairs batch;
  for (std::uint32_t& place : places) {
    const Pair& pair = interval.neighbours.body_pairs()[place];
    if (pair.held || !(movers.is_shaped(pair.a) || movers.is_shaped(pair.b)) || !has_hull(pair.a) ||
        !has_hull(pair.b))
      continue;
    batch.add(interval, pair, place);
    if (batch.is_full()) batch.flush(kCulled);
  }
  batch.flush(kCulled);
  return places.size() - std::ranges::remove(places, kCulled).size();
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(cull_hulls_lanes);

std::size_t cull_hulls(const Interval& interval, std::span<std::uint32_t> places) {
  return HWY_DYNAMIC_DISPATCH(cull_hulls_lanes)(interval, places);
}

}  // namespace carom
#endif
