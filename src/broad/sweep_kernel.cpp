#include "broad/sweep_kernel.hpp"

#include <algorithm>
#include <array>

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

/// For each mask of lanes, the numbers of the lanes that are set. Highway's CompressStore does the
/// same job, but GCC copies its table to the stack at every call.
constexpr auto kLanesInMask = [] {
  std::array<std::array<std::uint8_t, kSweepPadding>, 1U << kSweepPadding> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    std::size_t count = 0;
    for (std::uint8_t lane = 0; lane < kSweepPadding; ++lane) {
      if ((mask >> lane & 1U) != 0) table[mask][count++] = lane;
    }
  }
  return table;
}();

[[gnu::cold]] HWY_NOINLINE void grow(Meetings& meetings, std::size_t size) {
  meetings.owners.resize(size);
  meetings.found.resize(size);
}

/// Holds copies of all that the loops read, since a vector store could alias the originals.
class Sweeper {
 public:
  HWY_INLINE Sweeper(const CircleTable& table, Meetings& meetings)
      : table_(table), meetings_(meetings), count_(meetings.count) {
    find_room(0);
  }

  HWY_INLINE void finish() { meetings_.count = count_; }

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
    if (HWY_UNLIKELY(count_ + (end - first) >= room_)) find_room(end - first);
    for (; HWY_UNLIKELY(end - first > kWidth); first += kWidth)
      try_vector(circle, owner, first, kWidth);
    // Trying an empty run too is cheaper than a mispredicted branch.
    try_vector(circle, owner, first, end - first);
  }

 private:
  HWY_INLINE void try_vector(Circle circle, std::uint32_t owner, std::size_t first,
                             std::size_t count) {
    const Floats floats;
    const hn::RebindToUnsigned<Floats> indices;
    const auto dx = hn::LoadU(floats, table_.x + first) - hn::Set(floats, circle.x);
    const auto dy = hn::LoadU(floats, table_.y + first) - hn::Set(floats, circle.y);
    const auto reach = hn::LoadU(floats, table_.reach + first) + hn::Set(floats, circle.reach);
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(floats, dx * dx + dy * dy <= reach * reach, bits.data());
    const std::uint32_t met = bits[0] & ((1U << count) - 1);

    const auto lanes = hn::PromoteTo(
        indices, hn::LoadU(hn::Rebind<std::uint8_t, Floats>{}, kLanesInMask[met].data()));
    hn::StoreU(lanes + hn::Set(indices, table_.first_index + static_cast<std::uint32_t>(first)),
               indices, found_ + count_);
    hn::StoreU(hn::Set(indices, owner), indices, owners_ + count_);
    count_ += hwy::PopCount(met);
  }
  HWY_INLINE void find_room(std::size_t more) {
    if (meetings_.found.size() <= count_ + more + kSweepPadding) {
      grow(meetings_, 2 * (count_ + more + kSweepPadding));
    }
    owners_ = meetings_.owners.data();
    found_ = meetings_.found.data();
    room_ = meetings_.found.size() - kSweepPadding;
  }

  CircleTable table_;
  Meetings& meetings_;
  std::size_t count_;
  std::size_t room_ = 0;
  std::uint32_t* owners_ = nullptr;
  std::uint32_t* found_ = nullptr;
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
    // A cell's width to its right, and to either side in the row below. The others look at it.
    for (std::uint32_t index = begin; index < end; ++index) {
      const Circle own = circle(index);
      const std::uint32_t owner = table.first_index + index;
      const std::uint32_t place = table.places[index];
      const std::uint32_t below = (place + table.width - table.strips) & (table.size - 1);
      sweeper.try_places(own, owner, place, table.strips + 1, index + 1);
      sweeper.try_places(own, owner, below, 2 * table.strips + 1, table.starts[below]);
    }
  }
  sweeper.finish();
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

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
