#include "joints/articulations.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/arena_list.hpp"
#include "base/sort.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNone = Movers::kNone;

// A frame has at most this many loops, and a matrix of this many entries for each link, plus some.
constexpr std::size_t kMostLoops = 24;
constexpr std::size_t kEntriesPerLink = 8;
constexpr std::size_t kSpareEntries = 512;

/// The rows of a link's two bodies, lowest first, with kNone for an end that is not free.
std::pair<std::uint32_t, std::uint32_t> free_rows(const Interval& interval, std::uint32_t link) {
  const auto& [from, to] = interval.graph[link];
  const std::uint32_t first = from.is_free(interval.movers) ? from.row : kNone;
  const std::uint32_t second = to.is_free(interval.movers) ? to.row : kNone;
  return std::minmax(first, second);
}

}  // namespace

void Articulations::find(const Interval& interval) {
  if (std::exchange(layout_, interval.graph.layout()) != interval.graph.layout()) rebuild(interval);
  const std::span<const std::uint32_t> movers_by_row = interval.neighbours.movers_by_row();
  for (const Articulation& articulation : articulations_) {
    const bool is_limp = !articulation.shares_impacts();
    for (std::size_t at = 0; at < articulation.rows.size(); ++at) {
      articulation.members[at] = movers_by_row[articulation.rows[at]];
      Mover& body = interval.movers.mover[articulation.members[at]];
      body.articulated = true;
      body.limp = is_limp;
    }
    if (articulation.is_frame())
      sort_fully(articulation.members.begin(), articulation.members.end());
  }
}

void Articulations::rebuild(const Interval& interval) {
  articulations_.clear();
  for (History& history : interval.state.bodies.history) history.leeway = 0;
  if (interval.graph.rods_and_ropes().empty()) return;
  group(interval);
  links_by_row_.clear();
  is_listed_.assign(interval.graph.count(), false);
  first_link_.assign(articulation_of_.size(), kNone);
  ArenaList<Articulation*> woven;
  woven.restart(interval.arena);
  for (Articulation& articulation : articulations_) {
    if (articulation.loops() > kMostLoops || !order_as_frame(interval, articulation))
      woven.push_back(&articulation);
  }

  if (cloths_.size() < woven.size()) cloths_.resize(woven.size());
  for (std::size_t at = 0; at < woven.size(); ++at) {
    woven[at]->cloth = &cloths_[at];
    cloths_[at].lay_out(interval, woven[at]->links, woven[at]->rows);
  }
}

/// A counting sort of the links and the bodies, by articulation.
void Articulations::group(const Interval& interval) {
  const auto rows = static_cast<std::uint32_t>(interval.state.bodies.rows());
  sets_.reset(rows);
  for (const std::uint32_t link : interval.graph.rods_and_ropes()) {
    const auto [first, second] = free_rows(interval, link);
    if (second != kNone) sets_.join(first, second);
  }

  articulation_of_.assign(rows, kNone);
  pending_.clear();  // For each articulation: its count of links, then of members.
  for (const std::uint32_t link : interval.graph.rods_and_ropes()) {
    const std::uint32_t row = free_rows(interval, link).first;
    if (row == kNone) continue;
    std::uint32_t& articulation = articulation_of_[sets_.root(row)];
    if (articulation == kNone) {
      articulation = static_cast<std::uint32_t>(pending_.size() / 2);
      pending_.resize(pending_.size() + 2);
    }
    ++pending_[std::size_t{2} * articulation];
  }
  for (std::uint32_t row = 0; row < rows; ++row) {
    articulation_of_[row] = articulation_of_[sets_.root(row)];
    if (articulation_of_[row] != kNone) ++pending_[std::size_t{2} * articulation_of_[row] + 1];
  }

  links_.resize(interval.graph.rods_and_ropes().size());
  rows_.resize(rows);
  members_.resize(rows);
  for (std::size_t at = 0, link = 0, member = 0; at < pending_.size(); at += 2) {
    articulations_.push_back({std::span(links_).subspan(link, 0),
                              std::span(rows_).subspan(member, 0),
                              std::span(members_).subspan(member, pending_[at + 1])});
    link += pending_[at];
    member += pending_[at + 1];
  }
  const auto append = [](std::span<std::uint32_t>& list, std::uint32_t item) {
    list = {list.data(), list.size() + 1};
    list.back() = item;
  };
  for (const std::uint32_t link : interval.graph.rods_and_ropes()) {
    const auto [first, second] = free_rows(interval, link);
    if (first == kNone) continue;
    Articulation& articulation = articulations_[articulation_of_[first]];
    append(articulation.links, link);
    if (second == kNone) ++articulation.anchors;
  }
  for (std::uint32_t row = 0; row < rows; ++row) {
    if (articulation_of_[row] != kNone) append(articulations_[articulation_of_[row]].rows, row);
  }
}

/// Lists the links depth first, and then reverses them. A row of the matrix reaches back to the
/// first link that shares a body with its own, which in a chain is the one before. Returns false,
/// and changes nothing, if the matrix is too wide.
bool Articulations::order_as_frame(const Interval& interval, Articulation& articulation) {
  const auto for_each_row = [&](std::uint32_t link, const auto& visit) {
    for (const End& end : interval.graph[link]) {
      if (end.is_free(interval.movers)) visit(end.row);
    }
  };
  for (const std::uint32_t link : articulation.links) {
    for_each_row(link, [&](std::uint32_t row) { links_by_row_.add(row, link); });
  }

  ordered_.clear();
  pending_.assign(1, articulation.links[0]);
  is_listed_[articulation.links[0]] = true;
  while (!pending_.empty()) {
    ordered_.push_back(pending_.back());
    pending_.pop_back();
    for_each_row(ordered_.back(), [&](std::uint32_t row) {
      links_by_row_.for_each(row, [&](std::uint32_t link) {
        if (!is_listed_[link]) pending_.push_back(link);
        is_listed_[link] = true;
      });
    });
  }
  std::reverse(ordered_.begin(), ordered_.end());

  std::size_t entries = 0;
  for (std::uint32_t place = 0; place < ordered_.size(); ++place) {
    std::uint32_t first = place;
    for_each_row(ordered_[place], [&](std::uint32_t row) {
      first_link_[row] = std::min(first_link_[row], place);
      first = std::min(first, first_link_[row]);
    });
    entries += place - first + 1;
  }
  if (entries > kEntriesPerLink * ordered_.size() + kSpareEntries) return false;
  std::copy(ordered_.begin(), ordered_.end(), articulation.links.begin());
  return true;
}

}  // namespace carom
