#include "broad/sweep_kernel.hpp"

#include <array>
#include <bit>
#include <cstring>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broad/sweep_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kSweepPadding>;
constexpr auto kWidth = static_cast<std::uint32_t>(hn::MaxLanes(Floats{}));

constexpr std::size_t kLongRun = 32;
constexpr std::size_t kCutRun = 4;

/// Holds copies of all that the loops read, since a store could alias the originals.
class Sweeper {
 public:
  HWY_INLINE Sweeper(const CircleTable& table, Meetings& meetings)
      : table_(table), meetings_(meetings), next_(meetings.trial_count), count_(meetings.count) {
    find_room();
  }

  HWY_INLINE void finish() {
    meetings_.trial_count = next_;
    meetings_.count = count_;
    std::memset(met_ + next_, 0, sizeof(std::uint64_t));
  }

  /// Tries the circles in some places, from circle `first` of the first place on.
  HWY_INLINE void try_places(Circle circle, std::uint32_t owner, std::size_t first_place,
                             std::size_t places, std::size_t first) {
    std::size_t end_place = first_place + places;
    if (HWY_UNLIKELY(end_place > table_.size)) {
      try_run(circle, owner, first, table_.starts[table_.size]);
      first = 0;
      end_place -= table_.size;
    }
    try_run(circle, owner, first, table_.starts[end_place]);
  }

  HWY_INLINE void try_run(Circle circle, std::uint32_t owner, std::size_t first, std::size_t end) {
    for (; HWY_UNLIKELY(end - first > kSweepPadding); first += kSweepPadding) {
      if (HWY_UNLIKELY(end - first > kLongRun && std::max(next_, count_) >= meetings_.most)) {
        meetings_.is_cut = true;
        end = first + kCutRun;
        break;
      }
      try_some(circle, owner, first, kSweepPadding);
    }
    // Trying an empty run too is cheaper than a mispredicted branch.
    try_some(circle, owner, first, end - first);
  }

 private:
  HWY_INLINE void try_some(Circle circle, std::uint32_t owner, std::size_t first,
                           std::size_t count) {
    const Floats floats;
    std::uint64_t met = 0;
    for (std::size_t lane = 0; lane < kSweepPadding; lane += kWidth) {
      const auto dx = hn::Set(floats, circle.x) - hn::LoadU(floats, table_.x + first + lane);
      const auto dy = hn::Set(floats, circle.y) - hn::LoadU(floats, table_.y + first + lane);
      const auto reach =
          hn::Set(floats, circle.reach) + hn::LoadU(floats, table_.reach + first + lane);
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(floats, dx * dx + dy * dy <= reach * reach, bits.data());
      met |= std::uint64_t{bits[0]} << lane;
    }
    met &= (std::uint64_t{1} << count) - 1;

    trials_[next_] = {owner, table_.first_index + static_cast<std::uint32_t>(first)};
    met_[next_] = static_cast<std::uint8_t>(met);
    count_ += hwy::PopCount(met);
    if (HWY_UNLIKELY(++next_ == room_)) find_room();
  }
  HWY_INLINE void find_room() {
    if (next_ == meetings_.trials.size()) meetings_.make_room(2 * next_ + 32);
    trials_ = meetings_.trials.data();
    met_ = meetings_.met.data();
    room_ = meetings_.trials.size();
  }

  CircleTable table_;
  Meetings& meetings_;
  std::size_t next_;
  std::size_t count_;
  std::size_t room_ = 0;
  Meetings::Trial* trials_ = nullptr;
  std::uint8_t* met_ = nullptr;
};

void sweep_places_lanes(const CircleTable& table, Circle circle, std::uint32_t owner,
                        std::uint32_t first_place, std::uint32_t places, Meetings& meetings) {
  Sweeper sweeper(table, meetings);
  sweeper.try_places(circle, owner, first_place, places, table.starts[first_place]);
  sweeper.finish();
}

void sweep_table_lanes(const CircleTable& shared_table, std::uint32_t begin, std::uint32_t end,
                       Meetings& meetings) {
  const CircleTable table = shared_table;
  Sweeper sweeper(table, meetings);
  const auto circle = [&](std::size_t index) {
    return Circle{table.x[index], table.y[index], table.reach[index]};
  };
  if (table.size == 1) {
    for (std::uint32_t index = begin; index < end; ++index) {
      sweeper.try_run(circle(index), table.first_index + index, index + 1, table.starts[1]);
    }
  } else {
    // A cell's width to its right, and to either side in the next row. The others look at it.
    for (std::uint32_t index = begin; index < end; ++index) {
      const Circle own = circle(index);
      const std::uint32_t owner = table.first_index + index;
      const std::uint32_t place = table.places[index];
      const std::uint32_t next = (place + table.width - table.strips) & (table.size - 1);
      sweeper.try_places(own, owner, place, table.strips + 1, index + 1);
      sweeper.try_places(own, owner, next, 2 * table.strips + 1, table.starts[next]);
    }
  }
  sweeper.finish();
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

[[gnu::noinline]] void Meetings::make_room(std::size_t count_of_trials) {
  trials.resize(count_of_trials);
  met.resize(count_of_trials + sizeof(std::uint64_t));
}

Pair* Meetings::list(Pair* to) const {
  static_assert(std::endian::native == std::endian::little);
  for (std::size_t first = 0; first < trial_count; first += sizeof(std::uint64_t)) {
    const Trial* const group = &trials[first];
    std::uint64_t word = 0;
    std::memcpy(&word, &met[first], sizeof word);
    for (; word != 0; word &= word - 1) {
      const auto bit = static_cast<std::uint32_t>(std::countr_zero(word));
      const Trial& trial = group[bit / kSweepPadding];
      *to++ = {trial.owner, trial.first + static_cast<std::uint32_t>(bit % kSweepPadding)};
    }
  }
  return to;
}

HWY_EXPORT(sweep_places_lanes);
HWY_EXPORT(sweep_table_lanes);

void sweep_places(const CircleTable& table, Circle circle, std::uint32_t owner,
                  std::uint32_t first_place, std::uint32_t places, Meetings& meetings) {
  HWY_DYNAMIC_DISPATCH(sweep_places_lanes)(table, circle, owner, first_place, places, meetings);
}

void sweep_table(const CircleTable& table, std::uint32_t begin, std::uint32_t end,
                 Meetings& meetings) {
  HWY_DYNAMIC_DISPATCH(sweep_table_lanes)(table, begin, end, meetings);
}

}  // namespace carom
#endif
