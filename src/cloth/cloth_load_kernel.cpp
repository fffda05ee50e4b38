#include "cloth/cloth_load_kernel.hpp"

#include <array>
#include <cstddef>
#include <limits>

#include "joints/link_load.hpp"
#include "joints/reel.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cloth/cloth_load_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cloth/cloth_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

// In each step. One blow would otherwise keep a whole cloth finely substepped for many seconds.
constexpr double kClothPeakKept = 0.96;
// The length of the rod in an empty lane, which therefore asks for nothing.
constexpr double kEndless = std::numeric_limits<double>::infinity();

/// The loads of the threads in some lanes of a block. Their fields are read and written in pairs.
class Loads {
 public:
  HWY_INLINE Loads(const std::uint32_t* links, LinkLoad* loads, LinkLoad& of_empty_lanes) {
    for (std::size_t lane = 0; lane < kWidth; ++lane) {
      loads_[lane] = links[lane] == kNoLink ? &of_empty_lanes : loads + links[lane];
    }
  }
  /// A field, and the one after it.
  HWY_INLINE Vectors read(double LinkLoad::* first) const {
    return gather_pairs([&](std::size_t lane) { return &(loads_[lane]->*first); });
  }
  HWY_INLINE void write(double LinkLoad::* first, Vectors pairs) const {
    scatter_pairs(pairs, [&](std::size_t lane) { return &(loads_[lane]->*first); });
  }
  [[nodiscard]] HWY_INLINE unsigned are_reeled_in() const {
    unsigned are = 1;
    for (const LinkLoad* const load : loads_) are &= static_cast<unsigned>(load->is_reeled_in);
    return are;
  }

 private:
  static_assert(offsetof(LinkLoad, force) == offsetof(LinkLoad, tension) + sizeof(double) &&
                offsetof(LinkLoad, reeled) == offsetof(LinkLoad, peak) + sizeof(double) &&
                offsetof(LinkLoad, substep) == offsetof(LinkLoad, slack) + sizeof(double));

  std::array<LinkLoad*, kWidth> loads_{};
};

HWY_INLINE Vectors difference(const double* points, BlockEnds ends, std::size_t lane) {
  return load_points(points + ends.b + lane) - load_points(points + ends.a + lane);
}

/// Of the first end in x, and of the second in y.
HWY_INLINE Vectors inverse_masses(const Threading& threading, BlockEnds ends, std::size_t lane) {
  return {load(threading.inverse_masses + place_at(ends.a) + lane),
          load(threading.inverse_masses + place_at(ends.b) + lane)};
}

void share_out(const Threading& threading, std::size_t block, RodBlocks& blocks) {
  const BlockEnds ends = blocks.ends[block];
  UnevenBlock& shares = blocks.uneven.emplace_back();
  shares.block = block;
  for (std::size_t lane = 0; lane < kStrips; ++lane) {
    if (threading.links[block][lane] == kNoLink) continue;
    const double a = threading.inverse_masses[place_at(ends.a) + lane];
    const double b = threading.inverse_masses[place_at(ends.b) + lane];
    shares.a[lane] = 2 * a / (a + b);
    shares.b[lane] = 2 - shares.a[lane];
  }
}

ThreadSurvey survey_threads_lanes(const Threading threading, const double* velocities,
                                  double least_load, double substep, RodBlocks& blocks,
                                  double* pulls) {
  const std::span<const BlockEnds> all_ends = blocks.ends;
  RodBlock* const rods = blocks.rods.data();
  LinkLoad blank{.reeled = kEndless, .substep = substep, .is_reeled_in = true};
  Vector strain = all(0);
  Vector blow = all(0);
  Vector most_per_length = all(0);
  auto is_unsettled = hn::FirstN(Doubles{}, 0);
  unsigned are_reeled_in = 1;
  for (std::size_t block = 0; block < all_ends.size(); ++block) {
    const BlockEnds ends = all_ends[block];
    bool is_even = true;
    for (std::size_t lane = 0; lane < kStrips; lane += kWidth) {
      const Loads loads(&threading.links[block][lane], threading.loads, blank);
      const auto [peak, length] = loads.read(&LinkLoad::peak);
      const auto [slack, its_substep] = loads.read(&LinkLoad::slack);
      const Vectors span = difference(threading.positions, ends, lane);
      const Vector distance = hn::Sqrt(dot(span, span));
      are_reeled_in &= loads.are_reeled_in();
      is_unsettled = hn::Or(hn::Or(is_unsettled, slack != all(0)),
                            hn::Or(its_substep != all(substep),
                                   hn::Abs(distance - length) > all(Reel::kLagging) * length));

      const auto [a, b] = inverse_masses(threading, ends, lane);
      const Vector per_length = all(1) / length;
      const Vectors velocity = difference(velocities, ends, lane);
      const Vector opening = dot(span, velocity) * per_length;
      const Vector pull = greater(peak, all(least_load)) * (a + b);
      strain = greater(greater(pull, dot(velocity, velocity) * per_length) * per_length, strain);
      blow = greater(opening * opening * (a + b), blow);
      most_per_length = greater(per_length, most_per_length);

      is_even &= hn::AllTrue(Doubles{}, hn::And(a == b, length < all(kEndless)));
      store(per_length * per_length * all(tightness_of(1)), &rods[block].tightness[lane]);
      store(all(0), &rods[block].tugs[lane]);

      const Vectors force =
          span * hn::IfThenElseZero(distance > all(0), loads.read(&LinkLoad::tension).y / distance);
      store_points(load_points(pulls + ends.a + lane) + force, pulls + ends.a + lane);
      store_points(load_points(pulls + ends.b + lane) - force, pulls + ends.b + lane);
    }
    if (HWY_UNLIKELY(!is_even)) share_out(threading, block, blocks);
  }
  return {greatest_of(strain), greatest_of(blow), 1 / greatest_of(most_per_length),
          are_reeled_in != 0, are_reeled_in != 0 && hn::AllFalse(Doubles{}, is_unsettled)};
}

ThreadTotals store_threads_lanes(const Threading threading, std::span<const BlockEnds> all_ends,
                                 const RodBlock* rods, const ByStrip* earlier_tugs,
                                 const IntervalRates rates, double hung_load) {
  LinkLoad blank{.reeled = kEndless};
  ByStrip virial{};
  ByStrip sag{};
  for (std::size_t block = 0; block < all_ends.size(); ++block) {
    const BlockEnds ends = all_ends[block];
    for (std::size_t lane = 0; lane < kStrips; lane += kWidth) {
      const Loads loads(&threading.links[block][lane], threading.loads, blank);
      const Vector tension = loads.read(&LinkLoad::tension).x;
      const auto [peak, length] = loads.read(&LinkLoad::peak);
      const Vectors span = difference(threading.positions, ends, lane);
      const auto [a, b] = inverse_masses(threading, ends, lane);
      const Vector distance = hn::Sqrt(dot(span, span));
      const Vector impulse_per_tug = distance * all(2 * rates.per_substep) / (a + b);
      const Vector tugs = load(&rods[block].tugs[lane]);
      const Vector impulse = tugs * impulse_per_tug;
      const Vector force =
          (tugs - load(&earlier_tugs[block][lane])) * impulse_per_tug * all(rates.per_substep);
      const Vector largest = greater(hn::Abs(force), hn::Abs(impulse) * all(rates.per_interval));
      loads.write(&LinkLoad::tension, {tension + impulse * all(rates.per_step), force});
      loads.write(&LinkLoad::peak, {greater(largest, peak * all(kClothPeakKept)), length});

      const auto is_inner = hn::And(lesser(a, b) > all(0), length < all(kEndless));
      add_to(&virial[lane], hn::IfThenElseZero(is_inner, impulse * length));
      if (hung_load == 0) continue;
      const Vector share = all(hung_load) / greater(hn::Abs(force), all(hung_load));
      const Vector work = share * share * force * (distance - length);
      add_to(&sag[lane], hn::IfThenElseZero(hn::And(work > all(0), length < all(kEndless)), work));
    }
  }
  return {-sum_of(virial) / 2, sum_of(sag)};
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(survey_threads_lanes);
HWY_EXPORT(store_threads_lanes);

ThreadSurvey survey_threads(const Threading& threading, const Points& velocities, double least_load,
                            double substep, RodBlocks& blocks, Points& pulls) {
  return HWY_DYNAMIC_DISPATCH(survey_threads_lanes)(threading, velocities.data(), least_load,
                                                    substep, blocks, pulls.data());
}

ThreadTotals store_threads(const Threading& threading, const RodBlocks& blocks,
                           std::span<const ByStrip> earlier_tugs, const IntervalRates& rates,
                           double hung_load) {
  return HWY_DYNAMIC_DISPATCH(store_threads_lanes)(threading, blocks.ends, blocks.rods.data(),
                                                   earlier_tugs.data(), rates, hung_load);
}

}  // namespace carom
#endif
