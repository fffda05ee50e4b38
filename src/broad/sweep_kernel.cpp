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

/// Holds copies of all that the loops read, since a vector store could alias the originals.
class Sweeper {
 public:
  HWY_INLINE Sweeper(const CircleTable& table, Meetings& meetings)
      : table_(table), meetings_(meetings), count_(meetings.count) {
    find_room();
  }

  HWY_INLINE void finish() { meetings_.count = count_; }

  /// Circles before `least` are passed over, unless the places run round the end of the table.
  HWY_INLINE void try_places(Circle circle, std::uint32_t owner, std::uint32_t first_place,
                             std::uint32_t places, std::uint32_t least) {
    const std::uint32_t begin = std::max(table_.starts[first_place], least);
    if (HWY_LIKELY(first_place + places <= table_.size)) {
      try_run(circle, owner, begin, table_.starts[first_place + places]);
    } else {
      try_run(circle, owner, begin, table_.starts[table_.size]);
      try_run(circle, owner, 0, table_.starts[first_place + places - table_.size]);
    }
  }

  HWY_INLINE void try_run(Circle circle, std::uint32_t owner, std::uint32_t first,
                          std::uint32_t end) {
    // Trying an empty run too is cheaper than a mispredicted branch.
    do {
      if (HWY_UNLIKELY(count_ >= room_)) find_room();
      try_vector(circle, owner, first, std::min(end - first, kWidth));
      first += kWidth;
    } while (first < end);
  }

 private:
  HWY_INLINE void try_vector(Circle circle, std::uint32_t owner, std::uint32_t first,
                             std::uint32_t count) {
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
    hn::StoreU(lanes + hn::Set(indices, table_.first_index + first), indices, found_ + count_);
    hn::StoreU(hn::Set(indices, owner), indices, owners_ + count_);
    count_ += hwy::PopCount(met);
  }
  HWY_INLINE void find_room() {
    if (meetings_.found.size() <= count_ + kSweepPadding) {
      meetings_.owners.resize(2 * (count_ + kSweepPadding));
      meetings_.found.resize(2 * (count_ + kSweepPadding));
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
  sweeper.try_places(circle, owner, first_place, places, 0);
  sweeper.finish();
}

void sweep_table_lanes(const CircleTable& shared_table, std::uint32_t begin, std::uint32_t end,
                       Meetings& meetings) {
  const CircleTable table = shared_table;
  Sweeper sweeper(table, meetings);
  for (std::uint32_t index = begin; index < end; ++index) {
    const Circle circle{table.x[index], table.y[index], table.reach[index]};
    const std::uint32_t owner = table.first_index + index;
    if (table.size == 1) {
      sweeper.try_run(circle, owner, index + 1, table.starts[1]);
      continue;
    }
    // The rest of its own cell and the next, then three cells below. The other four look at it.
    const std::uint32_t place = table.places[index];
    sweeper.try_places(circle, owner, place, 2, index + 1);
    sweeper.try_places(circle, owner, (place + table.width - 1) & (table.size - 1), 3, 0);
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
