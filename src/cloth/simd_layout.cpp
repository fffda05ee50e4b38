#include "cloth/simd_layout.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "state/link_geometry.hpp"

namespace carom {
namespace {

// Bodies that are gone or elsewhere leave gaps, so that a torn cloth stays regular. There are at
// most this many places for each body.
constexpr std::size_t kSparsest = 3;

// Rods that are swept in their order along a line stretch half as much as alternate ones. But each
// must wait for the one before, so lines are cut into runs of this many, which go in step.
constexpr std::uint32_t kRun = 25;
// A sweep finishes with this many groups of nodes before it goes on, so that they are fetched once.
// That leaves eight runs in step, which keep a processor busy.
constexpr std::uint32_t kBand = 8 * kRun;

bool is_thread(const Interval& interval, std::uint32_t row) {
  const auto is_centre = [&](const LinkEnd& given, const End& end) {
    return given.body && arm_of(interval.state.bodies, given) == Vec2{} &&
           (!end.moves() || end.is_free(interval.movers));
  };
  const Link& link = interval.state.links.all[row];
  return link.type == LinkType::kRod && is_centre(link.from, interval.graph[row][0]) &&
         is_centre(link.to, interval.graph[row][1]);
}

/// Equal for twins, and otherwise in the order of a sweep.
std::uint64_t kind_of(const SimdLayout::Thread& thread) {
  constexpr std::uint64_t kMostGroups = 1U << 26U;
  const std::uint32_t group = thread.a / kStrips;
  const std::uint32_t other = thread.b / kStrips;
  const std::uint32_t stride = std::max(std::max(group, other) - std::min(group, other), 1U);
  // Most rods that cross to a later strip go back in memory. They wrap around, and come last.
  const std::uint64_t reach = (thread.b - thread.a) % (kMostGroups * kStrips);
  const std::uint64_t pass = group / kBand * (kMostGroups * kStrips) + reach;
  return (pass * kRun + group % kBand / stride % kRun) * kBand + group % kBand;
}

}  // namespace

void SimdLayout::lay_out(const Interval& interval, std::span<const std::uint32_t> links,
                         std::span<const std::uint32_t> members) {
  threads_.clear();
  scalar_links_.clear();
  bodies_.assign(members.begin(), members.end());
  for (const std::uint32_t link : links) {
    if (!is_thread(interval, link)) {
      scalar_links_.push_back(link);
      continue;
    }
    const auto& [from, to] = interval.graph[link];
    threads_.push_back({link, std::min(from.row, to.row), std::max(from.row, to.row), 0});
    if (!from.moves() || !to.moves()) bodies_.push_back(from.moves() ? to.row : from.row);
  }
  sort_fully(bodies_.begin(), bodies_.end());
  bodies_.erase(std::unique(bodies_.begin(), bodies_.end()), bodies_.end());
  place_bodies();
  fill_blocks();
}

/// Turns the threads' rows into places.
void SimdLayout::place_bodies() {
  const std::size_t spanned = bodies_.back() - bodies_.front() + 1;
  const bool keeps_gaps = spanned <= kSparsest * bodies_.size();
  const std::size_t strip = ((keeps_gaps ? spanned : bodies_.size()) + kStrips - 1) / kStrips;
  const auto place_of = [&](std::uint32_t row) {
    const auto rank = static_cast<std::size_t>(
        keeps_gaps ? row - bodies_.front()
                   : std::lower_bound(bodies_.begin(), bodies_.end(), row) - bodies_.begin());
    return static_cast<std::uint32_t>(rank % strip * kStrips + rank / strip);
  };

  // A block that crosses strips reads into the group after its own.
  rows_.assign((strip + 1) * kStrips, Movers::kNone);
  for (const std::uint32_t row : bodies_) rows_[place_of(row)] = row;
  for (Thread& thread : threads_) {
    thread.a = place_of(thread.a);
    thread.b = place_of(thread.b);
  }
}

void SimdLayout::fill_blocks() {
  order_.resize(threads_.size());
  for (std::uint32_t at = 0; at < order_.size(); ++at) order_[at] = {kind_of(threads_[at]), at};
  sort_fully(order_.begin(), order_.end());

  blocks_.clear();
  links_.clear();
  for (const auto& [kind, at] : order_) {
    Thread& thread = threads_[at];
    const std::uint32_t lane = thread.lane();
    const BlockEnds ends{offset_of(thread.a - lane), offset_of(thread.b - lane)};
    // Within one group, twins might share a body.
    const bool joins_last = !blocks_.empty() && blocks_.back() == ends &&
                            links_.back()[lane] == kNoLink &&
                            thread.a / kStrips != thread.b / kStrips;
    if (!joins_last) {
      blocks_.push_back(ends);
      links_.emplace_back().fill(kNoLink);
    }
    links_.back()[lane] = thread.link;
    thread.block = static_cast<std::uint32_t>(blocks_.size() - 1);
  }
}

}  // namespace carom
