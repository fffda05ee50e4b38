#include "broad/spatial_hash.hpp"

#include <algorithm>
#include <cmath>

#include "base/room.hpp"

namespace carom {
namespace {

struct Cell {
  std::int64_t column;
  std::int64_t row;
};

Cell cell_in(const auto& level, Vec2 point) {
  const Duo cells = within_cells(duo(point - level.origin) * level.cells_per_length);
  return {cell_at(cells[0]), cell_at(cells[1])};
}

std::uint64_t key_of(const auto& level, Cell cell) {
  // Unrelated odd multipliers, so that no two cells that one probe visits share a key.
  return static_cast<std::uint64_t>(cell.column) * 0x9e3779b97f4a7c15U +
         static_cast<std::uint64_t>(cell.row) * 0xc2b2ae3d27d4eb4fU +
         static_cast<std::uint64_t>(level.size_class) * 0x165667b19e3779f9U;
}

}  // namespace

void SpatialHash::reset(std::size_t members, double typical_reach) {
  for (const Entry& entry : entries_) {
    buckets_[bucket_of(entry.cell)] = kNone;
    entry_of_[entry.member] = kNone;
  }
  entries_.clear();
  make_room(entries_, members / 32 + 1);
  levels_.clear();
  extent_ = {};
  typical_reach_ = typical_reach;
  make_room(entry_of_, members);
  entry_of_.resize(members, kNone);
  make_room(buckets_, members / 2 + 1);
  buckets_.resize(members / 2 + 1, kNone);
}

std::size_t SpatialHash::bucket_of(std::uint64_t cell) const {
  return static_cast<std::size_t>((cell >> 32U) * buckets_.size() >> 32U);
}

const SpatialHash::Level& SpatialHash::level_for(const Envelope& envelope) {
  const int size = size_class(envelope.reach, typical_reach_);
  auto level = std::find_if(levels_.begin(), levels_.end(),
                            [&](const Level& each) { return each.size_class == size; });
  if (level == levels_.end()) {
    const double cell = std::ldexp(4 * typical_reach_, 2 * size);
    level = levels_.insert(level, {size, 0, 1 / cell, envelope.center});
  }
  level->largest_reach = std::max(level->largest_reach, envelope.reach);
  return *level;
}

std::size_t SpatialHash::unlink(std::uint32_t entry) {
  std::uint32_t* link = &buckets_[bucket_of(entries_[entry].cell)];
  std::size_t looks = 0;
  for (; *link != entry; ++looks) link = &entries_[*link].next;
  *link = entries_[entry].next;
  return looks;
}

std::size_t SpatialHash::insert(std::uint32_t member, const Envelope& envelope) {
  std::size_t looks = 0;
  if (contains(member)) {
    looks = unlink(entry_of_[member]);
  } else {
    entry_of_[member] = static_cast<std::uint32_t>(entries_.size());
    entries_.emplace_back();
  }
  const Level& level = level_for(envelope);
  const std::uint64_t cell = key_of(level, cell_in(level, envelope.center));
  std::uint32_t& first = buckets_[bucket_of(cell)];
  entries_[entry_of_[member]] = {envelope, cell, member, first};
  first = entry_of_[member];
  extent_.include(envelope.extent());
  return looks;
}

std::size_t SpatialHash::probe(const Envelope& envelope, std::uint32_t owner,
                               std::vector<Pair>& pairs) const {
  const auto consider = [&](const Entry& entry) {
    if (entry.envelope.meets(envelope)) pairs.push_back({owner, entry.member, {}});
  };
  const std::size_t before = pairs.size();
  std::size_t looks = 0;
  for (const Level& level : levels_) {
    const Extent wanted = Extent::around(envelope.center, envelope.reach + level.largest_reach);
    const Cell low = cell_in(level, wanted.low);
    const Cell high = cell_in(level, wanted.high);
    const double cells = static_cast<double>(high.column - low.column + 1) *
                         static_cast<double>(high.row - low.row + 1);
    if (cells > static_cast<double>(entries_.size())) {
      pairs.resize(before);
      std::for_each(entries_.begin(), entries_.end(), consider);
      return looks + entries_.size();
    }
    looks += static_cast<std::size_t>(cells);
    for (std::int64_t row = low.row; row <= high.row; ++row) {
      for (std::int64_t column = low.column; column <= high.column; ++column) {
        const std::uint64_t cell = key_of(level, {column, row});
        for (std::uint32_t at = buckets_[bucket_of(cell)]; at != kNone; at = entries_[at].next) {
          if (entries_[at].cell == cell) consider(entries_[at]);
          ++looks;
        }
      }
    }
  }
  return looks;
}

}  // namespace carom
