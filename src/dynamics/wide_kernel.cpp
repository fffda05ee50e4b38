#include "dynamics/wide_kernel.hpp"

#include <numeric>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/wide_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/quads-inl.hpp"
#include "dynamics/contact_law-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

using Law = ContactLaw<Floats, true>;
using LaneSums = std::array<float, WideBlock::kLanes>;

HWY_INLINE Law::Freedoms gather_bodies(const Quad* column, const std::uint32_t* at) {
  const Quads quads = gather_quads([&](std::size_t lane) { return &column->x + at[lane]; });
  return {quads.first, quads.second, quads.third};
}

HWY_INLINE void scatter_bodies(const Law::Freedoms& bodies, Quad* column, const std::uint32_t* at) {
  scatter_quads({bodies.x, bodies.y, bodies.rim, bodies.rim},
                [&](std::size_t lane) { return &column->x + at[lane]; });
}

HWY_INLINE void add_to(float* sum, Singles value) {
  hn::StoreU(hn::LoadU(Floats{}, sum) + value, Floats{}, sum);
}

[[gnu::cold]] HWY_NOINLINE void list_lanes(std::uint64_t lanes, std::size_t first_seat,
                                           ArenaList<std::uint32_t>& seats) {
  for (std::size_t lane = 0; lane < kFloatWidth; ++lane) {
    if ((lanes >> lane & 1U) != 0) seats.push_back(static_cast<std::uint32_t>(first_seat + lane));
  }
}

HWY_INLINE Law::Geometry measure(WideBlock& block, std::size_t lane, const float* position) {
  const Quads apart =
      gather_differences([&](std::size_t at) { return position + block.a[lane + at]; },
                         [&](std::size_t at) { return position + block.b[lane + at]; });
  return Law::measure(block.terms, lane, apart.first, apart.second);
}

void resume_wide_lanes(std::span<WideBlock> blocks, WideRest* rests, const WideColumns& columns) {
  const Law law(
      {.substep = 1, .kick = 0.5, .slow_release = 0, .is_last = false, .may_bounce = false});
  const float* const position = &columns.position->x;
  Quad* const guess = columns.guess;
  for (WideBlock& block : blocks) {
    WideRest& rest = *rests++;
    block.terms.bounce_speed = rest.bounce_speed;
    for (std::size_t lane = 0; lane < WideBlock::kLanes; lane += kFloatWidth) {
      const Law::Freedoms force =
          Law::resume(block.terms, rest.terms, lane, measure(block, lane, position));
      Law::Freedoms a = gather_bodies(guess, &block.a[lane]);
      Law::Freedoms b = gather_bodies(guess, &block.b[lane]);
      law.impel(block.terms, lane, force, a, b);
      scatter_bodies(a, guess, &block.a[lane]);
      scatter_bodies(b, guess, &block.b[lane]);
    }
  }
}

ContactTotals solve_wide_lanes(std::span<WideBlock> blocks, const ContactPass& pass,
                               const WideColumns& columns, ArenaList<std::uint32_t>& struck) {
  const Law law(pass);
  const float* const position = &columns.position->x;
  Quad* const guess = columns.guess;
  LaneSums friction_power{};
  LaneSums virial_rate{};
  for (WideBlock& block : blocks) {
    for (std::size_t lane = 0; lane < WideBlock::kLanes; lane += kFloatWidth) {
      const Law::Geometry geometry = measure(block, lane, position);
      Law::Freedoms a = gather_bodies(guess, &block.a[lane]);
      Law::Freedoms b = gather_bodies(guess, &block.b[lane]);
      const Law::Outcome outcome = law.solve(block.terms, lane, geometry, a, b);
      law.impel(block.terms, lane, outcome.change, a, b);
      scatter_bodies(a, guess, &block.a[lane]);
      scatter_bodies(b, guess, &block.b[lane]);
      add_to(&friction_power[lane], outcome.friction_power);
      add_to(&virial_rate[lane], outcome.virial_rate);
      if (HWY_UNLIKELY(!hn::AllFalse(Floats{}, outcome.struck))) {
        list_lanes(bits_in(outcome.struck), (&block - blocks.data()) * WideBlock::kLanes + lane,
                   struck);
      }
    }
  }
  const auto over_kick = [&](const LaneSums& sums) {
    return std::accumulate(sums.begin(), sums.end(), 0.0) * pass.kick;
  };
  return {-over_kick(friction_power), over_kick(virial_rate)};
}

void move_wide_lanes(const WideColumns& columns, std::uint32_t begin, std::uint32_t end,
                     float next_kick, float drift, ArenaList<std::uint32_t>& far) {
  const Floats floats;
  const WideColumns at = columns;
  for (std::size_t body = begin; body < end; body += 2) {
    bool is_far = false;
    for (std::size_t lane = 0; lane < 8; lane += kFloatWidth) {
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

HWY_EXPORT(resume_wide_lanes);
HWY_EXPORT(solve_wide_lanes);
HWY_EXPORT(move_wide_lanes);

void resume_wide(std::span<WideBlock> blocks, WideRest* rests, const WideColumns& columns) {
  HWY_DYNAMIC_DISPATCH(resume_wide_lanes)(blocks, rests, columns);
}

ContactTotals solve_wide(std::span<WideBlock> blocks, const ContactPass& pass,
                         const WideColumns& columns, ArenaList<std::uint32_t>& struck) {
  return HWY_DYNAMIC_DISPATCH(solve_wide_lanes)(blocks, pass, columns, struck);
}

void move_wide(const WideColumns& columns, std::uint32_t begin, std::uint32_t end, float next_kick,
               float drift, ArenaList<std::uint32_t>& far) {
  HWY_DYNAMIC_DISPATCH(move_wide_lanes)(columns, begin, end, next_kick, drift, far);
}

}  // namespace carom
#endif
