#include "cloth/simd_layout.hpp"

#include <algorithm>

#include "base/room.hpp"
#include "base/sort.hpp"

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

constexpr std::uint32_t kNoDraft = ~0U;
// A thread looks for its twins among this many blocks, so that a hub takes linear time.
constexpr int kMostDraftsTried = 32;

/// Its place in the order of a sweep.
std::uint64_t key_of(BlockEnds ends) {
  constexpr std::uint64_t kMostPlaces = std::uint64_t{kStrips} << 26U;
  const std::uint32_t group = place_at(ends.a) / kStrips;
  const std::uint32_t other = place_at(ends.b) / kStrips;
  const std::uint32_t stride = std::max(std::max(group, other) - std::min(group, other), 1U);
  // Most rods that cross to a later strip go back in memory. They wrap around, and come last.
  const std::uint64_t reach = (place_at(ends.b) - place_at(ends.a)) % kMostPlaces;
  const std::uint64_t pass = group / kBand * kMostPlaces + reach;
  static_assert(kRun <= 256 && kBand <= 256);
  return (pass << 8U | group % kBand / stride % kRun) << 8U | group % kBand;
}

}  // namespace

void SimdLayout::lay_out(const Interval& interval, std::span<const std::uint32_t> links,
                         std::span<const std::uint32_t> members) {
  scalar_links_.clear();
  pins_.clear();
  refit(threads_, links.size());
  std::size_t count = 0;
  for (const std::uint32_t link : links) {
    const Edge& edge = interval.graph.edge(link);
    if (!edge.is_thread) {
      scalar_links_.push_back(link);
      continue;
    }
    const auto [from, to] = edge.rows;
    threads_[count++] = {link, std::min(from, to), std::max(from, to), 0};
    if (!edge.is_free[0] || !edge.is_free[1]) pins_.push_back(edge.is_free[0] ? to : from);
  }
  threads_.resize(count);
  sort_and_thin(pins_);
  refit(bodies_, members.size() + pins_.size());
  std::ranges::merge(members, pins_, bodies_.begin());
  place_bodies();
  draft_blocks();
  order_blocks();
}

/// Turns the threads' rows into places.
void SimdLayout::place_bodies() {
  const std::uint32_t first_row = bodies_.front();
  const std::size_t spanned = bodies_.back() - first_row + 1;
  const bool keeps_gaps = spanned <= kSparsest * bodies_.size();
  const std::size_t strip = ((keeps_gaps ? spanned : bodies_.size()) + kStrips - 1) / kStrips;
  refit(places_, strip * kStrips);
  for (std::uint32_t lane = 0; lane < kStrips; ++lane) {
    for (std::uint32_t group = 0; group < strip; ++group)
      places_[lane * strip + group] = group * kStrips + lane;
  }
  const auto place_of = [&](std::uint32_t row) {
    return places_[keeps_gaps ? row - first_row
                              : std::ranges::lower_bound(bodies_, row) - bodies_.begin()];
  };

  // A block that crosses strips reads into the group after its own.
  refill(rows_, (strip + 1) * kStrips, Movers::kNone);
  for (const std::uint32_t row : bodies_) rows_[place_of(row)] = row;
  for (Thread& thread : threads_) {
    thread.a = place_of(thread.a);
    thread.b = place_of(thread.b);
  }
}

/// Gathers twins, and leaves each thread's draft as its block.
void SimdLayout::draft_blocks() {
  drafts_.clear();
  make_room(drafts_, threads_.size() / kStrips);
  refill(latest_drafts_, rows_.size() / kStrips, kNoDraft);
  for (Thread& thread : threads_) {
    const std::uint32_t lane = thread.lane();
    const BlockEnds ends{offset_of(thread.a - lane), offset_of(thread.b - lane)};
    std::uint32_t& latest = latest_drafts_[thread.a / kStrips];
    std::uint32_t draft = latest;
    for (int tried = 1; draft != kNoDraft && drafts_[draft].ends.b != ends.b; ++tried)
      draft = tried < kMostDraftsTried ? drafts_[draft].earlier : kNoDraft;
    // Within one group, twins might share a body.
    if (draft == kNoDraft || drafts_[draft].links[lane] != kNoLink ||
        thread.a / kStrips == thread.b / kStrips) {
      draft = static_cast<std::uint32_t>(drafts_.size());
      drafts_.push_back({ends, {kNoLink, kNoLink, kNoLink, kNoLink}, latest});
      latest = draft;
    }
    drafts_[draft].links[lane] = thread.link;
    thread.block = draft;
  }
}

void SimdLayout::order_blocks() {
  refit(order_, drafts_.size());
  for (std::uint32_t at = 0; at < order_.size(); ++at) order_[at] = {key_of(drafts_[at].ends), at};
  radix_sort(order_, spare_order_);

  refit(blocks_, order_.size());
  refit(links_, order_.size());
  refit(blocks_by_draft_, order_.size());
  for (std::uint32_t block = 0; block < order_.size(); ++block) {
    const std::uint32_t draft = order_[block].value;
    blocks_[block] = drafts_[draft].ends;
    links_[block] = drafts_[draft].links;
    blocks_by_draft_[draft] = block;
  }
  for (Thread& thread : threads_) thread.block = blocks_by_draft_[thread.block];
}

}  // namespace carom
