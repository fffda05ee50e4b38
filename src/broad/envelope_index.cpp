#include "broad/envelope_index.hpp"

#include <algorithm>

#include "base/room.hpp"
#include "base/sample.hpp"

namespace carom {
namespace {

/// Roughly how many cells it takes for every member of one grid to look around in another.
double probing_cost(const CellGrid& from, const CellGrid& in) {
  const double cells = square(2 + from.largest_reach() / in.largest_reach());
  return from.count() * std::min<double>(cells, in.count());
}

}  // namespace

void EnvelopeIndex::build(std::span<const Envelope> envelopes, std::span<std::uint32_t> members) {
  group_by_size(envelopes, members);
  grid_count_ = class_ends_.size();
  if (grids_.size() < grid_count_) grids_.resize(grid_count_);

  extent_ = {};
  std::uint32_t begin = 0;
  for (std::size_t grid = 0; grid < grid_count_; ++grid) {
    grids_[grid].build(envelopes, members.subspan(begin, class_ends_[grid] - begin), begin);
    extent_.include(grids_[grid].extent());
    begin = class_ends_[grid];
  }
}

void EnvelopeIndex::group_by_size(std::span<const Envelope> envelopes,
                                  std::span<std::uint32_t> members) {
  class_ends_.clear();
  if (members.empty()) return;
  typical_reach_ = envelopes[members[0]].reach;
  if (members.size() <= CellGrid::kFew) {
    class_ends_.push_back(static_cast<std::uint32_t>(members.size()));
    return;
  }
  typical_reach_ =
      Sample(members.size(), [&](std::size_t at) { return envelopes[members[at]].reach; }).median();

  // Members of the typical class close ranks. The others follow, sorted by class.
  std::uint32_t placed = 0;
  odd_sized_.clear();
  make_room(odd_sized_, 1);
  const double typical = typical_reach_;
  for (const std::uint32_t member : members) {
    const int size = size_class(envelopes[member].reach, typical);
    if (size == 0) {
      members[placed++] = member;
    } else {
      odd_sized_.push_back(std::uint64_t{static_cast<std::uint32_t>(size)} << 32U | member);
    }
  }
  std::sort(odd_sized_.begin(), odd_sized_.end());
  std::uint64_t last_class = 0;
  for (const std::uint64_t entry : odd_sized_) {
    if (entry >> 32U != last_class) class_ends_.push_back(placed);
    last_class = entry >> 32U;
    members[placed++] = static_cast<std::uint32_t>(entry);
  }
  class_ends_.push_back(placed);
}

void EnvelopeIndex::plan_tasks() {
  tasks_.clear();
  for (std::size_t first = 0; first < grid_count_; ++first) {
    for (std::size_t second = first; second < grid_count_; ++second) {
      const CellGrid* from = &grids_[first];
      const CellGrid* in = &grids_[second];
      if (probing_cost(*in, *from) < probing_cost(*from, *in)) std::swap(from, in);
      for (std::uint32_t begin = 0; begin < from->count(); begin += Workers::kChunk) {
        const std::uint32_t end = std::min<std::uint32_t>(begin + Workers::kChunk, from->count());
        tasks_.push_back({from, in, begin, end});
      }
    }
  }
}

void EnvelopeIndex::find_pairs(std::span<const Envelope> sorted, const Wrapping& wrapping,
                               Workers& workers, std::vector<Pair>& pairs) {
  plan_tasks();
  if (meetings_by_task_.size() < tasks_.size()) meetings_by_task_.resize(tasks_.size());
  workers.for_each(tasks_.size(), sorted.size(), [&](std::size_t index) {
    const Task& task = tasks_[index];
    Meetings& meetings = meetings_by_task_[index];
    meetings.clear();
    if (task.from == task.in) {
      task.in->pair_up(task.begin, task.end, meetings);
      return;
    }
    const std::uint32_t first = task.from->first_index();
    for (std::uint32_t owner = first + task.begin; owner < first + task.end; ++owner) {
      task.in->probe(sorted[owner], owner, meetings);
    }
  });

  std::size_t count = 0;
  for (std::size_t task = 0; task < tasks_.size(); ++task) count += meetings_by_task_[task].count;
  refit(pairs, count);
  Pair* next = pairs.data();
  for (std::size_t task = 0; task < tasks_.size(); ++task) {
    next = meetings_by_task_[task].list(next);
  }
  if (wrapping.is_on()) find_pairs_across_edges(sorted, wrapping, pairs);
}

void EnvelopeIndex::find_pairs_across_edges(std::span<const Envelope> sorted,
                                            const Wrapping& wrapping, std::vector<Pair>& pairs) {
  for (std::uint32_t owner = 0; owner < sorted.size(); ++owner) {
    wrapping.for_each_image(extent_, sorted[owner].extent(), [&](Image image) {
      // The partner sees the same pair through the opposite image.
      if (image <= Image{}) return;
      const auto before = static_cast<std::ptrdiff_t>(pairs.size());
      probe(sorted[owner].moved_by(-wrapping.offset(image)), owner, pairs);
      const auto is_itself = [&](const Pair& pair) { return pair.b == owner; };
      pairs.erase(std::remove_if(pairs.begin() + before, pairs.end(), is_itself), pairs.end());
      std::for_each(pairs.begin() + before, pairs.end(), [&](Pair& pair) { pair.image = image; });
    });
  }
}

void EnvelopeIndex::probe(const Envelope& envelope, std::uint32_t owner, std::vector<Pair>& pairs) {
  probed_.clear();
  for (std::size_t grid = 0; grid < grid_count_; ++grid) {
    grids_[grid].probe(envelope, owner, probed_);
  }
  refit(pairs, pairs.size() + probed_.count);
  probed_.list(pairs.data() + pairs.size() - probed_.count);
}

}  // namespace carom
