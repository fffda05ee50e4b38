#include "broad/envelope_index.hpp"

#include <algorithm>

#include "base/room.hpp"
#include "base/sample.hpp"
#include "base/sort.hpp"

namespace carom {
namespace {

// The pairs that may be listed between two grids: some in all, and some for each member of either.
constexpr double kSparePairs = 4e6;
constexpr double kPairsPerMember = 32;
constexpr std::size_t kUsualTrials = 3;  // For a member.

/// Roughly how many cells it takes for every member of one grid to look around in another.
double probing_cost(const CellGrid& from, const CellGrid& in) {
  const double cells = square(2 + from.largest_reach() / in.largest_reach());
  return from.count() * std::min<double>(cells, in.count());
}

}  // namespace

void EnvelopeIndex::build(std::span<const Envelope> envelopes, std::span<std::uint32_t> members) {
  arena_.reset();
  restart_all(arena_, grids_, class_ends_, odd_sized_, tasks_, meetings_by_task_);
  probed_.restart(arena_);
  group_by_size(envelopes, members);

  extent_ = {};
  std::uint32_t begin = 0;
  for (const std::uint32_t end : class_ends_) {
    grids_.emplace_back(envelopes, members.subspan(begin, end - begin), begin, arena_);
    extent_.include(grids_.back().extent());
    begin = end;
  }
}

void EnvelopeIndex::group_by_size(std::span<const Envelope> envelopes,
                                  std::span<std::uint32_t> members) {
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
  const double typical = typical_reach_;
  for (const std::uint32_t member : members) {
    const int size = size_class(envelopes[member].reach, typical);
    if (size == 0) {
      members[placed++] = member;
    } else {
      odd_sized_.push_back(std::uint64_t{static_cast<std::uint32_t>(size)} << 32U | member);
    }
  }
  sort_fully(odd_sized_.begin(), odd_sized_.end());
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
  for (std::size_t first = 0; first < grids_.size(); ++first) {
    for (std::size_t second = first; second < grids_.size(); ++second) {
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

void EnvelopeIndex::run(const Task& task, std::span<const Envelope> sorted, std::size_t most,
                        Meetings& meetings) {
  meetings.clear(most);
  if (task.from == task.in) {
    task.in->pair_up(task.begin, task.end, meetings);
    return;
  }
  const std::uint32_t first = task.from->first_index();
  for (std::uint32_t owner = first + task.begin; owner < first + task.end; ++owner) {
    task.in->probe(sorted[owner], owner, meetings);
  }
}

bool EnvelopeIndex::find_pairs(std::span<const Envelope> sorted, const Wrapping& wrapping,
                               Workers& workers, std::vector<Pair>& pairs) {
  plan_tasks();
  meetings_by_task_.resize(tasks_.size());
  workers.for_each(tasks_.size(), sorted.size(), [&](std::size_t index) {
    const Task& task = tasks_[index];
    Meetings& meetings = meetings_by_task_[index];
    meetings.restart(arena_);
    meetings.make_room(kUsualTrials * (task.end - task.begin));
    const double most = kSparePairs + kPairsPerMember * (task.from->count() + task.in->count());
    run(task, sorted, static_cast<std::size_t>(most * (task.end - task.begin) / task.from->count()),
        meetings);
    // Otherwise the first few would have thousands of pairs each, and the rest none.
    if (meetings.is_cut) run(task, sorted, 0, meetings);
  });

  bool is_complete = true;
  std::size_t count = 0;
  for (std::size_t task = 0; task < tasks_.size(); ++task) count += meetings_by_task_[task].count;
  refit(pairs, count);
  Pair* next = pairs.data();
  for (std::size_t task = 0; task < tasks_.size(); ++task) {
    next = meetings_by_task_[task].list(next);
    is_complete = is_complete && !meetings_by_task_[task].is_cut;
  }
  return (!wrapping.is_on() || find_pairs_across_edges(sorted, wrapping, pairs)) && is_complete;
}

bool EnvelopeIndex::find_pairs_across_edges(std::span<const Envelope> sorted,
                                            const Wrapping& wrapping, std::vector<Pair>& pairs) {
  auto spare =
      static_cast<std::size_t>(kSparePairs + kPairsPerMember * static_cast<double>(sorted.size()));
  bool is_complete = true;
  for (std::uint32_t owner = 0; owner < sorted.size(); ++owner) {
    wrapping.for_each_image(extent_, sorted[owner].extent(), [&](Image image) {
      // The partner sees the same pair through the opposite image.
      if (image <= Image{}) return;
      const auto before = static_cast<std::ptrdiff_t>(pairs.size());
      probed_.clear(spare);
      gather(sorted[owner].moved_by(-wrapping.offset(image)), owner, pairs);
      spare -= std::min(spare, std::max(probed_.count, probed_.trial_count));
      is_complete = is_complete && !probed_.is_cut;
      const auto is_itself = [&](const Pair& pair) { return pair.b == owner; };
      pairs.erase(std::remove_if(pairs.begin() + before, pairs.end(), is_itself), pairs.end());
      std::for_each(pairs.begin() + before, pairs.end(), [&](Pair& pair) { pair.image = image; });
    });
  }
  return is_complete;
}

std::size_t EnvelopeIndex::probe(const Envelope& envelope, std::uint32_t owner,
                                 std::vector<Pair>& pairs) {
  probed_.clear();
  gather(envelope, owner, pairs);
  return grids_.size() + probed_.trial_count + probed_.count;
}

void EnvelopeIndex::gather(const Envelope& envelope, std::uint32_t owner,
                           std::vector<Pair>& pairs) {
  for (const CellGrid& grid : grids_) grid.probe(envelope, owner, probed_);
  refit(pairs, pairs.size() + probed_.count);
  probed_.list(pairs.data() + pairs.size() - probed_.count);
}

}  // namespace carom
